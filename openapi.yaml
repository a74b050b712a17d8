openapi: 3.1.0
info:
  description: 'A hyperspace companion for Star Wars tabletop games, under fan homebrew rules (Saga and
    D6).


    Send `Authorization: Bearer TOKEN`. A campaign''s token identifies the campaign. Game time is whole
    seconds from the campaign''s start. Errors are RFC 9457 problems; a 4xx changes nothing, and after
    a 503 or no answer a POST can be repeated with the same `Idempotency-Key`. A later release may add
    fields to a reply, and values to a field, so ignore those that you do not know.'
  title: Astrogate
  version: 0.3.0
security:
- token: []
paths:
  /v1/agenda:
    post:
      operationId: schedule
      tags:
      - Agenda
      summary: Put a note, a deadline, a jump or a voyage on the agenda
      description: An order is given at its time, with the rights of whoever scheduled it, and is rolled
        then. Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaAgendaEntry'
              - $ref: '#/components/schemas/D6AgendaEntry'
            example:
              at: Day 30
              note: Jabba's spice is due
              ship: Falcon
              place: Tatooine
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgendaItem'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_agenda
      tags:
      - Agenda
      summary: List what is coming, the soonest first
      description: The entries that this token may see are merged with its ships' planned arrivals, repairs
        and surveys, and with the days on which their supplies run out. Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: ship
        description: Only this ship's.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: entries_only
        description: Leave out the arrivals, repairs, surveys and supplies.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgendaItemList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/agenda/{id}:
    get:
      operationId: get_entry
      tags:
      - Agenda
      summary: One entry of the agenda
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgendaItem'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    patch:
      operationId: edit_entry
      tags:
      - Agenda
      summary: Change some of an entry's fields
      description: A player may change only its own. A `jump` or a `voyage` is replaced whole. Takes a
        GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaAgendaEntry'
              - $ref: '#/components/schemas/D6AgendaEntry'
            example:
              at: Day 35
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgendaItem'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: cancel_entry
      tags:
      - Agenda
      summary: Take an entry off the agenda, with all of its repeats
      description: The GM can do so even in the middle of a long advance. Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgendaItem'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/restocks:
    post:
      operationId: restock
      tags:
      - Agenda
      summary: Fill a ship's supplies, at a system of the map or aboard a carrier
      description: Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Restock'
            example:
              ship: Falcon
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ship'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/recap:
    get:
      operationId: get_recap
      tags:
      - Agenda
      summary: A dated ship's log of what this token knows, in Markdown
      description: 'It is the crews'' own story, short enough to read out: far traffic is left out, and
        what repeats is told once. Nothing that was undone is in it. Takes a GM''s or a player''s token.'
      parameters:
      - in: query
        name: since
        description: 'Read on from then, a page at a time. Default: the latest news.'
        schema:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
        required: false
      - in: query
        name: until
        description: Where to stop. Without `since`, it reads from the campaign's start.
        schema:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
        required: false
      - in: query
        name: ship
        description: Only this ship's log.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: audience
        description: 'For the GM: tell only what the party knows.'
        schema:
          type: string
          maxLength: 200
          enum:
          - players
        required: false
      - in: query
        name: limit
        description: The most things to tell. Default 40.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recap'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/interdictions:
    post:
      operationId: raise_field
      tags:
      - Ambushes
      summary: Raise an interdiction field, which pulls out the jumps that come into its square
      description: The reply says when it will strike the jumps that are under way, and which targets
        it misses. Takes the GM's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InterdictionOrder'
            example:
              ship: Grappler
              targets:
              - Falcon
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Interdiction'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_fields
      tags:
      - Ambushes
      summary: The fields that are up, the oldest first
      description: Takes the GM's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InterdictionList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/interdictions/{id}:
    delete:
      operationId: lower_field
      tags:
      - Ambushes
      summary: Lower a field
      description: Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Interdiction'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/beacons:
    post:
      operationId: plant_beacon
      tags:
      - Ambushes
      summary: Plant a homing beacon, which tells the tracker each place where the quarry comes out
      description: Takes the GM's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BeaconOrder'
            example:
              ship: Slave I
              quarry: Falcon
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Beacon'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_beacons
      tags:
      - Ambushes
      summary: The beacons that this token's ships are tracking, the oldest first
      description: Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BeaconList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/beacons/{id}:
    delete:
      operationId: remove_beacon
      tags:
      - Ambushes
      summary: Remove a beacon
      description: Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Beacon'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/campaign/export:
    get:
      operationId: export_campaign
      tags:
      - Archives
      summary: The whole campaign at one moment, as one file
      description: It holds all that the GM knows, the seed of the dice included, and no token. Without
        its history it still has the ships, the map, the clock, the rules and all that is under way. Takes
        the GM's token.
      parameters:
      - in: query
        name: history
        description: '`false` leaves out the feed, undo and all that has ended. Default true.'
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                description: A whole campaign, as one file.
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/campaigns/import:
    post:
      operationId: import_campaign
      tags:
      - Archives
      summary: Make a campaign from an export
      description: It plays on as the original would have, with new tokens and with its clock paused.
        A damaged or edited file is refused whole. Takes the admin token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: A whole campaign, as one file.
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportedCampaign'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/campaigns:
    post:
      operationId: create_campaign
      tags:
      - Campaigns
      summary: Make a campaign
      description: Its tokens are shown only this once. Takes the admin token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/NewSagaCampaign'
              - $ref: '#/components/schemas/NewD6Campaign'
            example:
              name: Smugglers of the Rim
              rules: saga
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewCampaign'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_campaigns
      tags:
      - Campaigns
      summary: List the campaigns
      description: Takes the admin token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListedCampaignList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/campaigns/{id}:
    delete:
      operationId: delete_campaign
      tags:
      - Campaigns
      summary: Delete a campaign and all that it holds
      description: Takes the admin token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '204':
          description: No Content
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/campaign:
    get:
      operationId: get_campaign
      tags:
      - Campaigns
      summary: The token's campaign
      description: Takes a GM's or a player's token.
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    patch:
      operationId: edit_campaign
      tags:
      - Campaigns
      summary: Rename the campaign, or change house rules
      description: Takes the GM's token.
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaCampaignEdit'
              - $ref: '#/components/schemas/D6CampaignEdit'
            example:
              house_rules:
                days_per_week: 5
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/cards/claims:
    post:
      operationId: claim_cards
      tags:
      - Card claims
      summary: Claim cards before posting them, so that no other client posts them too
      description: A claim lasts for a day, and holds against every token of the campaign. Takes the GM's
        token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CardClaim'
            example:
              chat: roll20 7
              cards:
              - 5f1c0a9e3b7d2c48 players
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClaimedCards'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/catalog:
    get:
      operationId: get_catalog
      tags:
      - Catalog
      summary: The rule sets with their fields, the types of event and the kinds of activity
      description: ''
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Catalog'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/charts:
    get:
      operationId: list_charts
      tags:
      - Charts
      summary: List the crew's charts by name, or for the GM every crew's
      description: A hidden system that a ship has been to, or that is a stop on one of its lanes, is
        among them. Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: ship
        description: Only this ship's.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChartList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    post:
      operationId: give_charts
      tags:
      - Charts
      summary: Give a ship charts. A crew copies its own to a ship beside it, and the GM grants any
      description: Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChartOrder'
            example:
              ship: Falcon
              charts:
              - Hoth
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ship'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/charts/{name}:
    delete:
      operationId: take_chart
      tags:
      - Charts
      summary: Take a chart away. The ship forgets the way there, even if it has been there
      description: Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - in: query
        name: ship
        description: The ship that loses it.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ship'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/cached-jumps:
    post:
      operationId: cache_jump
      tags:
      - Charts
      summary: Work a jump out ahead, under the D6 rules
      description: It takes the usual calculation time, beside whatever else the ship does. From then
        on, that jump takes a minute to load. Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CacheOrder'
            example:
              ship: Falcon
              to: Corellia
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CachedJump'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_cached_jumps
      tags:
      - Charts
      summary: List cached jumps, the oldest first
      description: Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: ship
        description: Only this ship's.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CachedJumpList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/cached-jumps/{id}:
    delete:
      operationId: forget_cached_jump
      tags:
      - Charts
      summary: Forget a cached jump, to make room for another
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CachedJump'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/commands:
    post:
      operationId: run_command
      tags:
      - Chat
      summary: Carry out a chat command, and answer with cards
      description: 'Several lines are carried out together or not at all, and get one card. A refusal
        has the status that its route would give, and its card in `messages`. The reply to a repeated
        `Idempotency-Key` has the header `Idempotent-Replayed: true`. Takes a GM''s or a player''s token.'
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Command'
            example:
              text: jump Falcon to Tatooine unposted
              format: text
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CommandReply'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/RefusedCommand'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/RefusedCommand'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/RefusedCommand'
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/RefusedCommand'
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/RefusedCommand'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_commands
      tags:
      - Chat
      summary: The commands that this token may give, with their slots and options under its rules
      description: Takes a GM's or a player's token.
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CommandList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/completions:
    get:
      operationId: list_completions
      tags:
      - Chat
      summary: Ways to go on from a part of a command, the likeliest first
      description: They name only what this token may see. Takes a GM's or a player's token.
      parameters:
      - in: query
        name: text
        description: The line so far. A space at its end asks for the next word.
        schema:
          type: string
          maxLength: 500
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CompletionList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/cards:
    get:
      operationId: list_cards
      tags:
      - Chat
      summary: The event feed as chat cards
      description: It is read like `/v1/events`. Each thing that happens gives at most one card for each
        audience, and a page with many gives a digest. Undone events and the clock's give none. Takes
        a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: wait
        description: Seconds to wait when there is nothing new. Default 0.
        schema:
          type: number
          minimum: 0
          maximum: 30
        required: false
      - in: query
        name: last
        description: 'In place of `after`: start with this many of the latest events.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
        required: false
      - in: query
        name: format
        description: The chat that the cards are written for. Default `text`.
        schema:
          type: string
          maxLength: 200
          enum:
          - text
          - foundry
          - roll20
          - discord
        required: false
      - in: query
        name: until
        description: The id of the last event to read, from any token's feed.
        schema:
          type: string
          maxLength: 200
        required: false
      - in: query
        name: digests
        description: False for every card, however many. Default true.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CardList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/cards/{id}:
    get:
      operationId: get_cards
      tags:
      - Chat
      summary: One event's cards
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - in: query
        name: format
        description: The chat that the cards are written for. Default `text`.
        schema:
          type: string
          maxLength: 200
          enum:
          - text
          - foundry
          - roll20
          - discord
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventCards'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/clock:
    get:
      operationId: get_clock
      tags:
      - Clock
      summary: The game time, and the rate at which it runs
      description: Takes a GM's or a player's token.
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Clock'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    patch:
      operationId: set_clock
      tags:
      - Clock
      summary: Run or pause the clock
      description: Takes the GM's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClockEdit'
            example:
              rate: 60
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Clock'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/clock/advance:
    post:
      operationId: advance_clock
      tags:
      - Clock
      summary: Let game time pass
      description: The workers run all that falls due. If they are not done in time the reply is 202,
        and the advance still happens. Takes the GM's token.
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for the workers. Default 5.
        schema:
          type: number
          minimum: 0
          maximum: 30
        required: false
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Advance'
            example:
              next: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Advanced'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Advanced'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/undo:
    post:
      operationId: undo_last
      tags:
      - Clock
      summary: Take back the latest order, edit or advance
      description: All that followed from it goes too, dice included, and the clock is paused. Its events
        stay in the feed, marked `undone`. Tokens and webhooks are not touched. Takes the GM's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Undone'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/dockings:
    post:
      operationId: order_docking
      tags:
      - Dockings
      summary: Dock a ship in a carrier, or launch it. It takes the crew of both
      description: Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DockingOrder'
            example:
              ship: TIE Alpha
              carrier: Relentless
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ship'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/events:
    get:
      operationId: list_events
      tags:
      - Events
      summary: What has happened, in order
      description: Pass each reply's `next` as `after`, with a `wait`, to follow the game as it goes.
        Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: wait
        description: Seconds to wait when there is nothing new. Default 0.
        schema:
          type: number
          minimum: 0
          maximum: 30
        required: false
      - in: query
        name: last
        description: 'In place of `after`: start with this many of the latest events.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/groups:
    get:
      operationId: list_groups
      tags:
      - Groups
      summary: List the groups, by name
      description: Takes the GM's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/groups/{name}:
    put:
      operationId: put_group
      tags:
      - Groups
      summary: Make a group, or replace its list of ships
      description: In the GM's requests its name then stands for its ships, in any list of ships. Takes
        the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GroupFields'
            example:
              ships:
              - Falcon
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupStatus'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupStatus'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: get_group
      tags:
      - Groups
      summary: One group, with who has arrived and who is overdue
      description: Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupStatus'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: delete_group
      tags:
      - Groups
      summary: Delete a group. Its ships stay
      description: Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '204':
          description: No Content
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/groups/{name}/ships:
    patch:
      operationId: edit_group_ships
      tags:
      - Groups
      summary: Change some fields of every ship of a group, as one step
      description: Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaGroupEdit'
              - $ref: '#/components/schemas/D6GroupEdit'
            example:
              hidden: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupStatus'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/groups/{name}/jumps:
    post:
      operationId: jump_group
      tags:
      - Groups
      summary: Send a group to a place in one jump
      description: The ships at each place go as a convoy behind the one with the best chance. Wrecks,
        and ships that are there already, stay. If any other cannot go, none does. Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaGroupJump'
              - $ref: '#/components/schemas/D6GroupJump'
            example:
              to: Corellia
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupStatus'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/groups/{name}/voyages:
    post:
      operationId: scatter_group
      tags:
      - Groups
      summary: Send each ship of a group to a place on a voyage of its own
      description: Wrecks, and ships that are there already, stay. If any other cannot go, none does.
        Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaScattering'
              - $ref: '#/components/schemas/D6Scattering'
            example:
              to: Corellia
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupStatus'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/jumps:
    post:
      operationId: order_jump
      tags:
      - Jumps
      summary: Order a jump
      description: The dice are thrown now. The GM sees the outcome at once, and players see each roll
        and what comes of it only when it happens. Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaJumpOrder'
              - $ref: '#/components/schemas/D6JumpOrder'
            example:
              ship: Falcon
              to: Corellia
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Jump'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_jumps
      tags:
      - Jumps
      summary: List each jump, the oldest first
      description: Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: ship
        description: Only this ship's.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: active
        description: Only those that are not over.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JumpList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/quotes:
    post:
      operationId: quote_jump
      tags:
      - Jumps
      summary: A jump's figures and exact odds, without ordering it
      description: Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaQuoteOrder'
              - $ref: '#/components/schemas/D6QuoteOrder'
            example:
              ship: Falcon
              to: Corellia
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Quote'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/resolutions:
    post:
      operationId: resolve_jump
      tags:
      - Jumps
      summary: Resolve a whole jump in one call, storing nothing
      description: It uses the campaign's map and house rules, but not its ships or its dice. Takes a
        GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaResolution'
              - $ref: '#/components/schemas/D6Resolution'
            example:
              from: Coruscant
              to: Tatooine
              hyperdrive: 2
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResolvedJump'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/jumps/{id}:
    get:
      operationId: get_jump
      tags:
      - Jumps
      summary: One jump
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Jump'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    patch:
      operationId: amend_jump
      tags:
      - Jumps
      summary: Change a jump in flight
      description: Only the GM hears of it, and the DC and the distance stay as plotted. With `correct`,
        it is plotted again and changes for everyone. New `rolls` stand for the astrogation check and
        for rolls that have not yet had their moment. Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaAmendment'
              - $ref: '#/components/schemas/D6Amendment'
            example:
              rolls:
                astrogation: 20
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Jump'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: void_jump
      tags:
      - Jumps
      summary: Void a jump that has not ended
      description: The ship is back as it was, and the trace is gone. Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Jump'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/jumps/{id}/interruption:
    post:
      operationId: interrupt_jump
      tags:
      - Jumps
      summary: Pull the ship out of hyperspace, or shut its drive off
      description: While the ship is still calculating, this calls the jump off. Takes a GM's or a player's
        token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaInterruption'
              - $ref: '#/components/schemas/D6Interruption'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Jump'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/checks:
    post:
      operationId: answer_check
      tags:
      - Jumps
      summary: Answer the roll that a ship is waiting for
      description: The reply is the jump or the repair that was waiting. Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckAnswer'
            example:
              ship: Falcon
              roll: 17
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Jump'
                - $ref: '#/components/schemas/Repair'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/lanes:
    get:
      operationId: list_lanes
      tags:
      - Map lanes
      summary: List the lanes, by name
      description: Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LaneList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/lanes/{name}:
    get:
      operationId: get_lane
      tags:
      - Map lanes
      summary: One lane
      description: Takes a GM's or a player's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lane'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    put:
      operationId: put_lane
      tags:
      - Map lanes
      summary: Add a lane, or change one
      description: Fields left out stay as they are. In D6, a jump with both ends on a lane is by trade
        route. Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LaneFields'
            example:
              systems:
              - Nal Hutta
              - Rodia
              - Tatooine
              discount: 10
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lane'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lane'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: delete_lane
      tags:
      - Map lanes
      summary: Delete a lane. Its systems stay
      description: Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      responses:
        '204':
          description: No Content
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/sectors:
    get:
      operationId: list_sectors
      tags:
      - Map sectors
      summary: List the sectors and their borders, by name
      description: Players see those in which they can find a world. Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SectorList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/sectors/{name}:
    get:
      operationId: get_sector
      tags:
      - Map sectors
      summary: One sector's borders
      description: Takes a GM's or a player's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sector'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    put:
      operationId: put_sector
      tags:
      - Map sectors
      summary: Say which sectors one borders
      description: A border runs both ways, and lasts while either side names it. In D6, where borders
        join the ends of a jump they give its distance, in place of the estimate from the grid. Takes
        the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SectorFields'
            example:
              adjacent:
              - Savareen
              - Gaulus
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sector'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sector'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: delete_sector
      tags:
      - Map sectors
      summary: Delete all of a sector's borders, whichever side named them. Its systems stay
      description: Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      responses:
        '204':
          description: No Content
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/systems:
    get:
      operationId: list_systems
      tags:
      - Map systems
      summary: Search the systems, or list them by name
      description: With `q` the best match comes first, typos are forgiven, and there are at most 1,000.
        Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: q
        description: A name, its beginning, or something like either.
        schema:
          type: string
          maxLength: 200
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SystemList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/systems/{name}:
    get:
      operationId: get_system
      tags:
      - Map systems
      summary: One system
      description: Takes a GM's or a player's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/System'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    put:
      operationId: put_system
      tags:
      - Map systems
      summary: Add a system, or change one
      description: Fields left out stay as they are, and null clears one. A new system without a `region`
        gets that of its sector's other systems, if they agree. Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SystemFields'
            example:
              grid: T-14
              sector: Galov
              region: Outer Rim
              hidden: true
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/System'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/System'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: delete_system
      tags:
      - Map systems
      summary: Take a system off the map and its lanes. Ships there, or on their way, are not disturbed
      description: Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      responses:
        '204':
          description: No Content
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/galaxy:
    put:
      operationId: import_galaxy
      tags:
      - Maps
      summary: Replace the map with a file, or add the file to it
      description: The body is the file's bytes, whatever the `Content-Type`. A file of lanes or borders
        alone keeps the systems. What is secret stays so unless the file says otherwise, and ships keep
        their places and their jumps. Of a workbook, only the map's sheets are read. Where it is unclear
        how to read the file, the 422 has `tables`, and `columns` or `sheets` can say. Takes the GM's
        token.
      parameters:
      - in: query
        name: merge
        description: Add to the map, and do not replace it.
        schema:
          type: boolean
        required: false
      - in: query
        name: preview
        description: Say what the import would do, and change nothing.
        schema:
          type: boolean
        required: false
      - in: query
        name: columns
        description: Which column holds what, by its heading or by `Sheet!Heading`.
        schema:
          type: string
          maxLength: 8000
          examples:
          - '{"Body": "name", "Moons": "unread"}'
        required: false
      - in: query
        name: sheets
        description: Which sheets to read. Without it, those that are plainly the map.
        schema:
          type: string
          maxLength: 8000
          examples:
          - Planets,Moons
        required: false
      - in: query
        name: far_squares
        description: Keep squares that lie far outside the rest of the map.
        schema:
          type: boolean
        required: false
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
              description: CSV, TSV, xlsx, JSON or GeoJSON.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportedMap'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: export_galaxy
      tags:
      - Maps
      summary: The map as a CSV file
      description: It holds the secrets and the GM's notes about systems too, and imports back to the
        same map. No cell is a formula. Takes the GM's token.
      parameters: []
      responses:
        '200':
          description: OK
          content:
            text/csv:
              schema:
                type: string
                description: Systems, then lanes, then borders.
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/galaxy/drawing:
    get:
      operationId: draw_galaxy
      tags:
      - Maps
      summary: Every system and lane that the caller may see, compactly
      description: Takes a GM's or a player's token.
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Drawing'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/notes:
    post:
      operationId: add_note
      tags:
      - Notes and tables
      summary: Add a note about a system, a sector, a region, a ship or hyperspace
      description: It shows as `note.shown` when a crew comes out there, or half way through a crew's
        jump. Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NoteFields'
            example:
              about:
                system: Tatooine
              text: '[[2d6]] Jawas meet the ship.'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Note'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_notes
      tags:
      - Notes and tables
      summary: List notes, the oldest first. Nothing is rolled
      description: Players get their crew's and the shared ones, about the things that they may see. Several
        filters give the notes of each. Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: system
        description: Only those about this system.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: sector
        description: Only those about this sector.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: region
        description: Only those about this region.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: ship
        description: Only those about this ship.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: hyperspace
        description: Only those about hyperspace.
        schema:
          type: boolean
        required: false
      - in: query
        name: at
        description: 'Only those that show at this place: its own, its sector''s and its region''s.'
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NoteList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/notes/{id}:
    get:
      operationId: get_note
      tags:
      - Notes and tables
      summary: One note
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Note'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    patch:
      operationId: edit_note
      tags:
      - Notes and tables
      summary: Change some of a note's fields. A player may change only its crew's notes
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NoteFields'
            example:
              once: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Note'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: delete_note
      tags:
      - Notes and tables
      summary: Delete a note
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Note'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/tables:
    get:
      operationId: list_tables
      tags:
      - Notes and tables
      summary: List the tables by name, without their rows
      description: Takes the GM's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableInBriefList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/tables/{name}:
    put:
      operationId: put_table
      tags:
      - Notes and tables
      summary: Add a table, or replace it
      description: The body may also be Foundry's export of a roll table, as it is. Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TableFields'
            example:
              rows:
              - text: pirates
              - text: nothing
                weight: 3
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Table'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Table'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: get_table
      tags:
      - Notes and tables
      summary: One table, with its rows
      description: Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Table'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: delete_table
      tags:
      - Notes and tables
      summary: Delete a table that no note, reminder or other table rolls
      description: Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '204':
          description: No Content
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/rolls:
    post:
      operationId: make_roll
      tags:
      - Notes and tables
      summary: Roll dice, or for the GM a table. Its audience gets `roll.made`
      description: Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RollOrder'
            example:
              roll: 2d6
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MadeRoll'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /healthz:
    get:
      operationId: liveness
      tags:
      - Operations
      summary: Whether the process is alive, with or without Redis
      description: ''
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /readyz:
    get:
      operationId: readiness
      tags:
      - Operations
      summary: Whether the process can reach Redis, and is not stopping
      description: ''
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /metrics:
    get:
      operationId: metrics
      tags:
      - Operations
      summary: Metrics for Prometheus, summed over the server's processes
      description: They show what every table is doing, secrets included. To scrape them with no token,
        give the server a `--metrics-port`. Takes the admin token.
      parameters: []
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
                description: Prometheus's text format.
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /openapi.yaml:
    get:
      operationId: get_openapi
      tags:
      - Operations
      summary: This document
      description: ''
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/yaml:
              schema:
                type: object
                description: This document.
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/overview:
    get:
      operationId: get_overview
      tags:
      - Overview
      summary: What a page shows of the campaign, as of one moment
      description: Pass the reply's `version` with a `wait` to be answered as soon as anything in it changes,
        edits that make no event included. A change that the token may not see does not end the wait.
        Takes a GM's or a player's token.
      parameters:
      - in: query
        name: ship
        description: 'The ship to give `details` of. Default: the first that is listed.'
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: q
        description: Only names that begin with this.
        schema:
          type: string
          maxLength: 200
        required: false
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: version
        description: That of the overview which the caller has.
        schema:
          type: string
          maxLength: 200
        required: false
      - in: query
        name: wait
        description: Seconds to wait for another `version`. Default 0.
        schema:
          type: number
          minimum: 0
          maximum: 30
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Overview'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/plans:
    post:
      operationId: plan_trip
      tags:
      - Plans and voyages
      summary: Find the best way to a place, without ordering it
      description: Under Saga that is the fewest jumps that reach `min_chance`, and under D6 the least
        time. When nothing reaches it, the plan is the safest. Post each leg's `order` to /v1/jumps in
        turn, or send the same body to /v1/voyages. Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaPlanOrder'
              - $ref: '#/components/schemas/D6PlanOrder'
            example:
              ship: Falcon
              to: Tatooine
              min_chance: 0.9
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Plan'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/voyages:
    post:
      operationId: order_voyage
      tags:
      - Plans and voyages
      summary: Order a ship to fly the best plan, leg after leg
      description: The first leg is ordered at once, with any `rolls`, and the workers fly the rest. After
        a failure the crew repairs the drive and plans again. Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaVoyageOrder'
              - $ref: '#/components/schemas/D6VoyageOrder'
            example:
              ship: Falcon
              to: Tatooine
              min_chance: 0.9
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Voyage'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_voyages
      tags:
      - Plans and voyages
      summary: List each voyage, the oldest first
      description: Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: ship
        description: Only this ship's.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: active
        description: Only those that are not over.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VoyageList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/voyages/{id}:
    get:
      operationId: get_voyage
      tags:
      - Plans and voyages
      summary: One voyage
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Voyage'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: call_off_voyage
      tags:
      - Plans and voyages
      summary: Call a voyage off. A leg in hyperspace is flown to its end; one not begun is void
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Voyage'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/repairs:
    post:
      operationId: order_repair
      tags:
      - Repairs and surveys
      summary: Repair a drive, check by check as time passes
      description: Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaRepairOrder'
              - $ref: '#/components/schemas/D6RepairOrder'
            example:
              ship: Falcon
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Repair'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_repairs
      tags:
      - Repairs and surveys
      summary: List each repair, the oldest first
      description: Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: ship
        description: Only this ship's.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: active
        description: Only those that are not over.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RepairList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/repair-quotes:
    post:
      operationId: quote_repair
      tags:
      - Repairs and surveys
      summary: A repair's DC, time and odds, without ordering it
      description: Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaRepairOrder'
              - $ref: '#/components/schemas/D6RepairOrder'
            example:
              ship: Falcon
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RepairQuote'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/surveys:
    post:
      operationId: order_survey
      tags:
      - Repairs and surveys
      summary: Chart where a ship is, under the D6 rules
      description: Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SurveyOrder'
            example:
              ship: Falcon
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Survey'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_surveys
      tags:
      - Repairs and surveys
      summary: List each survey, the oldest first
      description: Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: ship
        description: Only this ship's.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: active
        description: Only those that are not over.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SurveyList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/repairs/{id}:
    get:
      operationId: get_repair
      tags:
      - Repairs and surveys
      summary: One repair
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Repair'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: call_off_repair
      tags:
      - Repairs and surveys
      summary: Call a repair off. Its successes are kept
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Repair'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/surveys/{id}:
    get:
      operationId: get_survey
      tags:
      - Repairs and surveys
      summary: One survey
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Survey'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: call_off_survey
      tags:
      - Repairs and surveys
      summary: Call a survey off
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Survey'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/ships:
    get:
      operationId: list_ships
      tags:
      - Ships
      summary: List the ships, by name
      description: A player sees its own, and the name and place of others that are beside them. Takes
        a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: q
        description: Only names that begin with this.
        schema:
          type: string
          maxLength: 200
        required: false
      - in: query
        name: party
        description: Only the party's ships, or for a player those that it crews.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShipList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    post:
      operationId: add_ships
      tags:
      - Ships
      summary: Add several ships of one kind
      description: They are numbered from 1, passing over names that are taken, and are one step to undo.
        Takes the GM's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaSeveralShips'
              - $ref: '#/components/schemas/D6SeveralShips'
            example:
              name: Red
              count: 4
              like: X-wing
              location: Coruscant
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShipList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/ships/{name}:
    put:
      operationId: put_ship
      tags:
      - Ships
      summary: Add a ship, or replace its sheet
      description: Fields left out take their defaults. An existing ship keeps its place, drive states,
        damage, `party` and `hidden` unless they are given. A ship that is named after a stock model,
        as `X-wing 3` is, takes that model's fields as its defaults. Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaShipFields'
              - $ref: '#/components/schemas/D6ShipFields'
            example:
              location: Coruscant
              hyperdrive: x1
              astrogation: 8
              party: true
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ship'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ship'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: get_ship
      tags:
      - Ships
      summary: One ship
      description: Takes a GM's or a player's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ship'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    patch:
      operationId: edit_ship
      tags:
      - Ships
      summary: Change some of a ship's fields
      description: Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaShipFields'
              - $ref: '#/components/schemas/D6ShipFields'
            example:
              location: Tatooine
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ship'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: delete_ship
      tags:
      - Ships
      summary: Delete a ship
      description: A jump under way is voided, and pursuits by it or of it end. Its finished jumps stay.
        If that takes anything off the agenda, the reply is 200 and lists it. Takes the GM's token.
      parameters:
      - name: name
        in: path
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '204':
          description: No Content
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Removed'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/models:
    get:
      operationId: list_models
      tags:
      - Ships
      summary: List the stock ships. They are all on one page
      description: Takes a GM's or a player's token.
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ModelList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/sublight:
    post:
      operationId: order_sublight
      tags:
      - Sublight
      summary: 'Fly at sublight: in to port, out from it, or to another ship in the system'
      description: It takes no check, and no hyperdrive. Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SublightOrder'
            example:
              ship: Falcon
              hours: 6
              to: the belt
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sublight'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_sublight
      tags:
      - Sublight
      summary: List each flight at sublight, the oldest first
      description: Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: ship
        description: Only this ship's.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: active
        description: Only those that are not over.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SublightList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/sublight/{id}:
    get:
      operationId: get_sublight
      tags:
      - Sublight
      summary: One flight at sublight
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sublight'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: call_off_sublight
      tags:
      - Sublight
      summary: Stop on the way, at the hours that are left
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sublight'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /clients/foundry/module.json:
    get:
      operationId: get_foundry_manifest
      tags:
      - Tabletops
      summary: The Foundry module's manifest
      description: Paste this URL into Foundry's Install Module.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                description: A manifest.
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /clients/foundry/astrogate.zip:
    get:
      operationId: get_foundry_module
      tags:
      - Tabletops
      summary: The Foundry module, which Foundry downloads by itself
      description: ''
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/zip:
              schema:
                type: string
                format: binary
                description: An archive.
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /clients/foundry/macro.js:
    get:
      operationId: get_foundry_macro
      tags:
      - Tabletops
      summary: A Foundry macro that works without the module
      description: ''
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
                description: A script.
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /clients/roll20/astrogate.user.js:
    get:
      operationId: get_roll20_bridge
      tags:
      - Tabletops
      summary: The Roll20 bridge
      description: Open this URL in a browser that has a userscript manager.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            text/javascript:
              schema:
                type: string
                description: A script.
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /clients/roll20/macros.txt:
    get:
      operationId: get_roll20_macros
      tags:
      - Tabletops
      summary: Ready macros for Roll20
      description: ''
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
                description: Macros.
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/tokens:
    post:
      operationId: create_token
      tags:
      - Tokens
      summary: Make a token
      description: Takes the GM's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewToken'
            example:
              role: player
              ships:
              - Falcon
              label: The pilot
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GrantedToken'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_tokens
      tags:
      - Tokens
      summary: List the tokens, without their secrets
      description: Takes the GM's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListedTokenList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/campaigns/{id}/tokens:
    post:
      operationId: recover_token
      tags:
      - Tokens
      summary: Make a token for a GM who has lost theirs
      description: Takes the admin token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RecoveryToken'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GrantedToken'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/pairing-codes:
    post:
      operationId: create_pairing_code
      tags:
      - Tokens
      summary: Make a code that a client, such as the Discord bot, can trade for a GM's token
      description: It works once, within ten minutes, and only while the token that made it does. Takes
        the GM's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PairingCode'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/pairings:
    post:
      operationId: pair
      tags:
      - Tokens
      summary: Trade a pairing code for a GM's token. A repeat gets 404, whatever its key
      description: ''
      security: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Pairing'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GrantedToken'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/tokens/{id}:
    delete:
      operationId: revoke_token
      tags:
      - Tokens
      summary: Revoke a token
      description: Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '204':
          description: No Content
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/traces:
    get:
      operationId: list_traces
      tags:
      - Traces and pursuits
      summary: List departures, the oldest first
      description: A player sees posted courses, and those departures that one of its ships saw. Takes
        a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: from
        description: Only those from this place.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: ship
        description: Only this ship's.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: last
        description: 'In place of paging: only this many of the latest.'
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TraceList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/traces/{id}:
    get:
      operationId: get_trace
      tags:
      - Traces and pursuits
      summary: One trace
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Trace'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    patch:
      operationId: name_witnesses
      tags:
      - Traces and pursuits
      summary: Say which further ships saw a departure
      description: Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Witnesses'
            example:
              witnesses:
              - Falcon
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Trace'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/pursuits:
    post:
      operationId: order_pursuit
      tags:
      - Traces and pursuits
      summary: Order a ship to follow another, leg after leg
      description: The first leg is ordered at once, and the workers fly the rest. `posted`, `drive`,
        `blind` and `sure` hold for every leg; the other circumstances and `rolls` are the first leg's.
        Takes a GM's or a player's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SagaPursuitOrder'
              - $ref: '#/components/schemas/D6PursuitOrder'
            example:
              ship: Slave I
              quarry: Falcon
              posted: false
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pursuit'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_pursuits
      tags:
      - Traces and pursuits
      summary: List each pursuit, the oldest first
      description: Takes a GM's or a player's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: ship
        description: Only this ship's.
        schema:
          type: string
          minLength: 1
          maxLength: 80
        required: false
      - in: query
        name: active
        description: Only those that are not over.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PursuitList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/pursuits/{id}:
    patch:
      operationId: edit_pursuit
      tags:
      - Traces and pursuits
      summary: Change the risk that a pursuit takes, or whether it tails
      description: 'One that waits as `too_risky` looks again at once. With `tail: false`, one that is
        `tailing` catches its quarry, and the GM''s call also reveals a hidden pursuer. Takes a GM''s
        or a player''s token.'
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PursuitEdit'
            example:
              accept_risk: 0.5
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pursuit'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: get_pursuit
      tags:
      - Traces and pursuits
      summary: One pursuit
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pursuit'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: call_off_pursuit
      tags:
      - Traces and pursuits
      summary: Call a pursuit off. A leg under way is flown to its end
      description: Takes a GM's or a player's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pursuit'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/webhooks:
    post:
      operationId: create_webhook
      tags:
      - Webhooks
      summary: Have events posted to a URL, from now on
      description: Takes the GM's token.
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhook'
            example:
              url: https://discord.com/api/webhooks/ID/TOKEN
              events:
              - jump.*
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookWithSecret'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    get:
      operationId: list_webhooks
      tags:
      - Webhooks
      summary: List the webhooks, without their secrets
      description: Takes the GM's token.
      parameters:
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/webhooks/{id}:
    get:
      operationId: get_webhook
      tags:
      - Webhooks
      summary: A webhook, and how it is doing
      description: Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    patch:
      operationId: edit_webhook
      tags:
      - Webhooks
      summary: Change, disable or enable a webhook
      description: It goes on at once from where it had got to. A `url` also enables one that the GM did
        not switch off, and gives an imported one its new `secret`. Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookEdit'
            example:
              enabled: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Webhook'
                - $ref: '#/components/schemas/WebhookWithSecret'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
    delete:
      operationId: delete_webhook
      tags:
      - Webhooks
      summary: Delete a webhook and its log
      description: Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      responses:
        '204':
          description: No Content
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/webhooks/{id}/secret:
    post:
      operationId: rotate_webhook_secret
      tags:
      - Webhooks
      summary: Make a new signing secret
      description: For 24 hours, deliveries are signed with the old one too. Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NoWebhookFields'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookWithSecret'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/webhooks/{id}/replay:
    post:
      operationId: replay_webhook
      tags:
      - Webhooks
      summary: Send everything again from an event on
      description: Earlier events that are still unsent go first. With `passed_over`, only the events
        that the subscriber rejected are sent again. Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Replay'
            example:
              after: '0'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/webhooks/{id}/test:
    post:
      operationId: test_webhook
      tags:
      - Webhooks
      summary: Send a `webhook.test` now, once, and say how it went
      description: If it gets through, whatever was waiting is sent at once. If not, the webhook shows
        as failing. Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NoWebhookFields'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
  /v1/webhooks/{id}/deliveries:
    get:
      operationId: list_deliveries
      tags:
      - Webhooks
      summary: A webhook's last 100 attempts, the latest first
      description: Takes the GM's token.
      parameters:
      - name: id
        in: path
        schema:
          type: string
        required: true
      - in: query
        name: after
        description: The `next` of the page before.
        schema:
          type: string
          maxLength: 2000
        required: false
      - in: query
        name: limit
        description: Default 100.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeliveryList'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
components:
  schemas:
    Action:
      type: object
      properties:
        label:
          description: Plain text, not escaped for any chat.
          type: string
        text:
          description: The command to send, with the token of whoever clicks.
          type: string
      required:
      - label
      - text
    ActivityDescription:
      type: object
      properties:
        name:
          description: What a sentence calls one.
          type: string
        path:
          description: Where they are listed. Add an id to read or end one.
          type: string
        ship_statuses:
          type: array
          items:
            type: string
      required:
      - name
      - path
      - ship_statuses
    Advanced:
      type: object
      properties:
        date:
          description: The same in the campaign's calendar.
          type: string
        events:
          description: 'What happened meanwhile: the first page of it.'
          type: array
          items:
            $ref: '#/components/schemas/Event'
        next:
          description: Where the feed has more, the cursor to read on from.
          anyOf:
          - type: string
          - type: 'null'
        now:
          description: 'With a 202: how far it has got.'
          type: integer
        rolled:
          description: For a request that gave dice as a length of time. Each has its unit as its name.
          type: array
          items:
            $ref: '#/components/schemas/Roll'
      required:
      - date
      - events
      - next
      - now
    AgendaItem:
      description: The optional fields are those of an entry.
      type: object
      properties:
        abridged:
          description: 'In `agenda.failed`: the order''s longest fields are left out.'
          type: boolean
        accept_risk:
          description: Null leaves it to the house rule `confirm_above`.
          anyOf:
          - type: number
          - type: 'null'
        at:
          description: When it is next due.
          type: integer
        audience:
          description: Of the players, only its crew sees a crewed ship's entry.
          anyOf:
          - type: string
            description: 'Today one of: gm, players.'
            x-extensible-enum:
            - gm
            - players
          - $ref: '#/components/schemas/OneCrew'
        by:
          description: 'For the GM: the label of the player''s token that made it.'
          anyOf:
          - type: string
          - type: 'null'
        date:
          type: string
        editable:
          description: Whether this token may change it.
          type: boolean
        every:
          description: In seconds.
          anyOf:
          - type: integer
          - type: 'null'
        id:
          description: An entry's. Null for the rest.
          anyOf:
          - type: string
          - type: 'null'
        jump:
          anyOf:
          - type: object
          - type: 'null'
        kind:
          description: 'The first four are entries. The rest follow from what ships do. Today one of:
            arrival, deadline, jump, note, repair, sublight, supplies, survey, voyage.'
          type: string
          x-extensible-enum:
          - arrival
          - deadline
          - jump
          - note
          - repair
          - sublight
          - supplies
          - survey
          - voyage
        met:
          description: 'In `agenda.due`: whether a deadline''s ship is at its place.'
          type: boolean
        note:
          anyOf:
          - type: string
          - type: 'null'
        place:
          anyOf:
          - type: string
          - type: 'null'
        reason:
          description: 'In `agenda.failed`: why.'
          type: string
        risk:
          description: 'In `agenda.failed`, if it was too risky: the chance of a loss.'
          type: number
        rolled:
          description: For a request that gave dice as a length of time. Each has its unit as its name.
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        ship:
          anyOf:
          - type: string
          - type: 'null'
        summary:
          description: To read aloud.
          type: string
        until:
          anyOf:
          - type: integer
          - type: 'null'
        voyage:
          anyOf:
          - type: object
          - type: 'null'
      required:
      - at
      - date
      - id
      - kind
      - ship
      - summary
    Alternative:
      type: object
      properties:
        chance:
          description: That every leg's check succeeds.
          type: number
        deadlines:
          description: Those at the places where the trip calls.
          type: array
          items:
            $ref: '#/components/schemas/Deadline'
        legs:
          type: array
          items:
            $ref: '#/components/schemas/Leg'
        meets_min_chance:
          type: boolean
        missed_elsewhere:
          description: The ids of other deadlines that pass meanwhile.
          type: array
          items:
            type: string
        needs_confirmation:
          description: It may well cost a crew its ship, so ask the user before ordering it.
          type: boolean
        odds:
          description: Up to the first leg that fails, but `destroyed` is an estimate for the whole voyage.
          $ref: '#/components/schemas/Odds'
        summary:
          description: To read aloud.
          type: string
        supplies_spare_seconds:
          description: 'With consumables: what is left at the end. Negative if they run out.'
          type: integer
        timing:
          description: The date of arrival and the above in words, as in `summary`.
          type: string
        timing_notes:
          description: What `timing` says besides the date and deadlines.
          type: array
          items:
            type: string
        total_seconds:
          description: Calculation and travel.
          type: integer
        voyage:
          description: The body for POST /v1/voyages that flies this plan.
          type: object
      required:
      - chance
      - deadlines
      - legs
      - meets_min_chance
      - missed_elsewhere
      - needs_confirmation
      - odds
      - summary
      - timing
      - timing_notes
      - total_seconds
      - voyage
    AwaitedRoll:
      type: object
      properties:
        dc:
          type: integer
        may_shut_off:
          description: Interrupting the jump in place of the roll ends the danger.
          type: boolean
        roll:
          type: string
      required:
      - dc
      - may_shut_off
      - roll
    Beacon:
      type: object
      properties:
        id:
          type: string
        location:
          description: Where the latest signal came from.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        quarry:
          type: string
        ship:
          description: The tracker.
          type: string
        signal_at:
          description: The game time of that signal.
          anyOf:
          - type: integer
          - type: 'null'
        summary:
          description: To read aloud.
          type: string
      required:
      - id
      - location
      - quarry
      - ship
      - signal_at
      - summary
    CachedJump:
      type: object
      properties:
        from:
          $ref: '#/components/schemas/Place'
        id:
          type: string
        ready:
          type: boolean
        ready_at:
          type: integer
        ship:
          type: string
        summary:
          description: To read aloud.
          type: string
        to:
          $ref: '#/components/schemas/Place'
      required:
      - from
      - id
      - ready
      - ready_at
      - ship
      - summary
      - to
    Campaign:
      type: object
      properties:
        bytes:
          description: 'For the GM: how much of its quota the campaign uses.'
          type: integer
        house_rules:
          description: All of them, with durations in seconds.
          type: object
        id:
          type: string
        name:
          type: string
        quota_bytes:
          description: 'For the GM: the quota, or 0 if there is none.'
          type: integer
        role:
          description: 'The role of the token that asked. Today one of: gm, player.'
          type: string
          x-extensible-enum:
          - gm
          - player
        rules:
          type: string
          description: 'Today one of: d6, saga.'
          x-extensible-enum:
          - d6
          - saga
        seed:
          description: For the GM.
          type: string
        warning:
          description: For the GM, once 80% of the quota is used.
          type: string
      required:
      - house_rules
      - id
      - name
      - role
      - rules
    CardList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Message'
        next:
          description: Always the place to resume.
          type: string
      required:
      - items
      - next
    Catalog:
      type: object
      properties:
        activities:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/ActivityDescription'
        developments:
          type: array
          items:
            type: string
        event_types:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/EventTypeDescription'
        rule_sets:
          description: The default is first.
          type: object
          additionalProperties:
            $ref: '#/components/schemas/RuleSetDescription'
      required:
      - activities
      - developments
      - event_types
      - rule_sets
    Chart:
      type: object
      properties:
        kind:
          description: 'A `place` is off the map. Today one of: lane, place, system.'
          type: string
          x-extensible-enum:
          - lane
          - place
          - system
        name:
          type: string
        secret:
          description: It is not on the public map.
          type: boolean
        ships:
          description: Those that hold it.
          type: array
          items:
            type: string
      required:
      - kind
      - name
      - secret
      - ships
    ChartsGained:
      type: object
      properties:
        charts:
          type: array
          items:
            type: string
        given_by:
          description: The ship that they were copied from, if it is seen.
          anyOf:
          - type: string
          - type: 'null'
        ship:
          type: string
      required:
      - charts
      - given_by
      - ship
    Check:
      type: object
      properties:
        roll:
          type: integer
        success:
          type: boolean
        total:
          type: integer
      required:
      - roll
      - success
      - total
    Choice:
      type: object
      properties:
        label:
          type: string
        value:
          anyOf:
          - type: string
          - type: integer
          - type: boolean
      required:
      - label
      - value
    ClaimedCards:
      type: object
      properties:
        cards:
          description: Those that nobody had claimed. Post only these.
          type: array
          items:
            type: string
      required:
      - cards
    ClockChange:
      type: object
      properties:
        now:
          type: integer
        rate:
          type: number
      required:
      - now
      - rate
    Clock:
      type: object
      properties:
        date:
          description: The same in the campaign's calendar.
          type: string
        now:
          description: Seconds from the campaign's start.
          type: integer
        rate:
          description: Game seconds a real second.
          type: number
        undo:
          description: 'For the GM: what undo would take back.'
          anyOf:
          - type: string
          - type: 'null'
        undo_warning:
          description: 'For the GM: the time that undo would rewind too.'
          type: string
      required:
      - date
      - now
      - rate
    CommandList:
      type: object
      properties:
        commands:
          type: array
          items:
            $ref: '#/components/schemas/Verb'
      required:
      - commands
    CommandReply:
      type: object
      properties:
        data:
          description: 'The route''s reply: never post it.'
          type: object
        messages:
          type: array
          items:
            $ref: '#/components/schemas/Message'
      required:
      - data
      - messages
    CompletionList:
      type: object
      properties:
        items:
          description: At most 25.
          type: array
          items:
            $ref: '#/components/schemas/Completion'
      required:
      - items
    Completion:
      type: object
      properties:
        label:
          description: What it adds, to show in a list.
          type: string
        text:
          description: The whole line. It may still need more words.
          type: string
      required:
      - label
      - text
    D6End:
      type: object
      properties:
        charted:
          type: boolean
        development:
          type: string
          description: 'Today one of: charted_only, developing, fringe, industrial, uncharted.'
          x-extensible-enum:
          - charted_only
          - developing
          - fringe
          - industrial
          - uncharted
        region:
          type: string
          description: 'Today one of: colonies, core, expansion_region, inner_core, inner_rim, mid_rim,
            outer_rim, unknown_space.'
          x-extensible-enum:
          - colonies
          - core
          - expansion_region
          - inner_core
          - inner_rim
          - mid_rim
          - outer_rim
          - unknown_space
      required:
      - charted
      - development
      - region
    D6Hit:
      type: object
      properties:
        crew_damage:
          description: The damage roll against everyone aboard.
          type: integer
        drive:
          description: 'The hyperdrive that was hit. Today one of: backup, main.'
          type: string
          x-extensible-enum:
          - backup
          - main
        result:
          type: string
          description: 'Today one of: none, ionized, light, heavy, severe, destroyed.'
          x-extensible-enum:
          - none
          - ionized
          - light
          - heavy
          - severe
          - destroyed
        system_hit:
          description: The system die, for the GM to read.
          type: integer
      required:
      - result
    D6Mishap:
      type: object
      properties:
        name:
          type: string
          description: 'Today one of: missed_jump, hyperdrive_burnout, off_course, hyperspace_turbulence,
            hyperspace_resonance, badly_off_course, truncated_jump, mass_shadow_near_miss, mass_shadow_near_miss_near_destination,
            hyperdrive_overload, mass_shadow_collision, mass_shadow_collision_near_destination, mass_shadow_direct_impact.'
          x-extensible-enum:
          - missed_jump
          - hyperdrive_burnout
          - off_course
          - hyperspace_turbulence
          - hyperspace_resonance
          - badly_off_course
          - truncated_jump
          - mass_shadow_near_miss
          - mass_shadow_near_miss_near_destination
          - hyperdrive_overload
          - mass_shadow_collision
          - mass_shadow_collision_near_destination
          - mass_shadow_direct_impact
        row:
          description: For the GM. 26 stands for 26 or more.
          type: integer
      required:
      - name
    D6Surroundings:
      type: object
      properties:
        bounty:
          description: Credits for a scan.
          type: integer
        charted:
          description: Whether the hazard is on the charts.
          type: boolean
        diameter_km:
          type: integer
        drift_speed:
          description: The space speed at which it moves off.
          type: integer
        has_planets:
          description: Whether anything circles the brown dwarf.
          type: boolean
        in_orbit:
          type: boolean
        kind:
          type: string
          description: 'Today one of: small_black_hole, brown_dwarf, interstellar_debris, stellar_debris,
            stellar_body, deep_space, uncharted_dwarf_planet, mid_system, planet, moon, other_ship, open_space,
            celestial_object.'
          x-extensible-enum:
          - small_black_hole
          - brown_dwarf
          - interstellar_debris
          - stellar_debris
          - stellar_body
          - deep_space
          - uncharted_dwarf_planet
          - mid_system
          - planet
          - moon
          - other_ship
          - open_space
          - celestial_object
        lost:
          description: The ship is lost in deep space.
          type: boolean
        near:
          description: 'The end it is by. Today one of: destination, origin.'
          type: string
          x-extensible-enum:
          - destination
          - origin
        planets:
          description: Sublight hours to each.
          type: array
          items:
            type: integer
        radiation:
          type: string
          description: 'Today one of: dangerous, none, possible.'
          x-extensible-enum:
          - dangerous
          - none
          - possible
        sublight_hours:
          description: From `near`, or else from what is there.
          type: integer
        system_hours:
          description: Sublight hours to the dwarf planet's star.
          type: integer
        system_status:
          type: string
          description: 'Today one of: unknown, uncharted, uninhabited, inhabited.'
          x-extensible-enum:
          - unknown
          - uncharted
          - uninhabited
          - inhabited
      required:
      - kind
    D6TravelTime:
      type: object
      properties:
        base_hours:
          description: The hours for the proximity.
          type: number
        destination:
          description: The factor for the destination's development.
          type: number
        hours_added:
          description: Added after the factors. Negative is a cut.
          type: number
        hyperdrive:
          type: number
        origin:
          description: The factor for the origin's development.
          type: number
        region:
          description: The worse region's factor, off a trade route.
          type: number
        trade_route:
          description: The factor for a trade route.
          type: number
      required:
      - base_hours
      - destination
      - hours_added
      - hyperdrive
      - origin
    Day:
      type: object
      properties:
        date:
          type: string
        lines:
          description: The same, one thing at a time.
          type: array
          items:
            type: string
        text:
          description: Plain text.
          type: string
      required:
      - date
      - lines
      - text
    Deadline:
      type: object
      properties:
        at:
          type: integer
        id:
          type: string
        note:
          type: string
        spare_seconds:
          description: Negative when the ship is late.
          type: integer
      required:
      - at
      - id
      - note
      - spare_seconds
    Delivery:
      type: object
      properties:
        attempt:
          description: 1 for the first at that event.
          type: integer
        duration_ms:
          type: integer
        error:
          anyOf:
          - type: string
          - type: 'null'
        event:
          description: The event's id, or the first one's.
          type: string
        events:
          description: How many the message held. Only Discord gets more than one.
          type: integer
        outcome:
          description: 'What has `failed` is tried again only by a replay. Today one of: delivered, disabled,
            failed, retrying.'
          type: string
          x-extensible-enum:
          - delivered
          - disabled
          - failed
          - retrying
        status:
          description: The subscriber's HTTP status.
          anyOf:
          - type: integer
          - type: 'null'
        timestamp:
          type: string
        type:
          type: string
          description: 'Today one of: jump.ordered, jump.departed, jump.mishap, check.needed, check.passed,
            jump.arrived, jump.dropped_out, jump.voided, jump.amended, jump.off_map, ship.engine_stressed,
            ship.damaged, ship.destroyed, ship.moved, ship.docked, ship.launched, interdiction.raised,
            interdiction.lowered, gravity_well.lifted, beacon.planted, beacon.signal, beacon.removed,
            ship.supplies_low, ship.supplies_out, ship.restocked, repair.started, repair.checked, repair.completed,
            repair.called_off, survey.started, survey.completed, survey.called_off, chart.gained, cached_jump.started,
            cached_jump.ready, cached_jump.deleted, sublight.started, sublight.completed, sublight.called_off,
            pursuit.started, pursuit.waiting, pursuit.tailing, pursuit.caught, pursuit.lost, pursuit.called_off,
            voyage.completed, voyage.halted, voyage.called_off, agenda.due, agenda.failed, note.shown,
            roll.made, clock.changed, campaign.undone, campaign.nearly_full, campaign.full, webhook.test.'
          x-extensible-enum:
          - jump.ordered
          - jump.departed
          - jump.mishap
          - check.needed
          - check.passed
          - jump.arrived
          - jump.dropped_out
          - jump.voided
          - jump.amended
          - jump.off_map
          - ship.engine_stressed
          - ship.damaged
          - ship.destroyed
          - ship.moved
          - ship.docked
          - ship.launched
          - interdiction.raised
          - interdiction.lowered
          - gravity_well.lifted
          - beacon.planted
          - beacon.signal
          - beacon.removed
          - ship.supplies_low
          - ship.supplies_out
          - ship.restocked
          - repair.started
          - repair.checked
          - repair.completed
          - repair.called_off
          - survey.started
          - survey.completed
          - survey.called_off
          - chart.gained
          - cached_jump.started
          - cached_jump.ready
          - cached_jump.deleted
          - sublight.started
          - sublight.completed
          - sublight.called_off
          - pursuit.started
          - pursuit.waiting
          - pursuit.tailing
          - pursuit.caught
          - pursuit.lost
          - pursuit.called_off
          - voyage.completed
          - voyage.halted
          - voyage.called_off
          - agenda.due
          - agenda.failed
          - note.shown
          - roll.made
          - clock.changed
          - campaign.undone
          - campaign.nearly_full
          - campaign.full
          - webhook.test
      required:
      - attempt
      - duration_ms
      - error
      - event
      - events
      - outcome
      - status
      - timestamp
      - type
    Die:
      type: object
      properties:
        face:
          type: integer
        sides:
          type: integer
      required:
      - face
      - sides
    Docking:
      type: object
      properties:
        carrier:
          description: Null while it is hidden.
          anyOf:
          - type: string
          - type: 'null'
        ship:
          type: string
      required:
      - carrier
      - ship
    Drawing:
      type: object
      properties:
        grids:
          description: One for each of `names`.
          type: array
          items:
            anyOf:
            - type: string
            - type: 'null'
        hidden:
          description: The names that players cannot find.
          type: array
          items:
            type: string
        lanes:
          type: array
          items:
            $ref: '#/components/schemas/Lane'
        names:
          description: Every system, in order of name.
          type: array
          items:
            type: string
        regions:
          description: One for each of `names`.
          type: array
          items:
            anyOf:
            - type: string
            - type: 'null'
        sectors:
          description: One for each of `names`.
          type: array
          items:
            anyOf:
            - type: string
            - type: 'null'
      required:
      - grids
      - hidden
      - lanes
      - names
      - regions
      - sectors
    Drives:
      type: object
      properties:
        backup:
          anyOf:
          - type: string
            description: 'Today one of: burnt_out, disabled, heavy_damage, light_damage, ok, overloaded,
              stressed.'
            x-extensible-enum:
            - burnt_out
            - disabled
            - heavy_damage
            - light_damage
            - ok
            - overloaded
            - stressed
          - type: 'null'
        main:
          type: string
          description: 'Today one of: burnt_out, disabled, heavy_damage, light_damage, ok, overloaded,
            stressed.'
          x-extensible-enum:
          - burnt_out
          - disabled
          - heavy_damage
          - light_damage
          - ok
          - overloaded
          - stressed
      required:
      - backup
      - main
    EventCards:
      type: object
      properties:
        messages:
          type: array
          items:
            $ref: '#/components/schemas/Message'
      required:
      - messages
    EventList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        next:
          description: Always the place to resume.
          type: string
      required:
      - items
      - next
    EventTypeDescription:
      type: object
      properties:
        routine:
          type: boolean
        title:
          type: string
        tone:
          type: string
          description: 'Today one of: bad, good, neutral, quiet, warning.'
          x-extensible-enum:
          - bad
          - good
          - neutral
          - quiet
          - warning
      required:
      - routine
      - title
      - tone
    Event:
      type: object
      properties:
        at:
          description: The game time at which it was due.
          type: integer
        data:
          description: 'The jump, repair, survey, pursuit or voyage as it stood, or the clock. Of another
            crew''s jump: its trace, or only `ship` and `location`.'
          anyOf:
          - $ref: '#/components/schemas/JumpAtEvent'
          - $ref: '#/components/schemas/Repair'
          - $ref: '#/components/schemas/Voyage'
          - $ref: '#/components/schemas/Pursuit'
          - $ref: '#/components/schemas/Sublight'
          - $ref: '#/components/schemas/Interdiction'
          - $ref: '#/components/schemas/Survey'
          - $ref: '#/components/schemas/Trace'
          - $ref: '#/components/schemas/CachedJump'
          - $ref: '#/components/schemas/AgendaItem'
          - $ref: '#/components/schemas/Beacon'
          - $ref: '#/components/schemas/Table'
          - $ref: '#/components/schemas/MadeRoll'
          - $ref: '#/components/schemas/JumpNotice'
          - $ref: '#/components/schemas/ShownNote'
          - $ref: '#/components/schemas/ChartsGained'
          - $ref: '#/components/schemas/MemberHarmed'
          - $ref: '#/components/schemas/SeenArrival'
          - $ref: '#/components/schemas/Supplies'
          - $ref: '#/components/schemas/ClockChange'
          - $ref: '#/components/schemas/Docking'
          - $ref: '#/components/schemas/Moved'
          - $ref: '#/components/schemas/QuotaUse'
          - $ref: '#/components/schemas/SeenVoiding'
          - $ref: '#/components/schemas/Ship'
          - $ref: '#/components/schemas/GravityWell'
          - type: object
            description: The data of a type that is added later.
        date:
          description: The same in the campaign's calendar.
          type: string
        id:
          description: Also the cursor to read on from.
          type: string
        ship:
          anyOf:
          - type: string
          - type: 'null'
        summary:
          description: To read aloud.
          type: string
        timestamp:
          description: The real time at which it was committed.
          type: string
        type:
          type: string
          description: 'Today one of: jump.ordered, jump.departed, jump.mishap, check.needed, check.passed,
            jump.arrived, jump.dropped_out, jump.voided, jump.amended, jump.off_map, ship.engine_stressed,
            ship.damaged, ship.destroyed, ship.moved, ship.docked, ship.launched, interdiction.raised,
            interdiction.lowered, gravity_well.lifted, beacon.planted, beacon.signal, beacon.removed,
            ship.supplies_low, ship.supplies_out, ship.restocked, repair.started, repair.checked, repair.completed,
            repair.called_off, survey.started, survey.completed, survey.called_off, chart.gained, cached_jump.started,
            cached_jump.ready, cached_jump.deleted, sublight.started, sublight.completed, sublight.called_off,
            pursuit.started, pursuit.waiting, pursuit.tailing, pursuit.caught, pursuit.lost, pursuit.called_off,
            voyage.completed, voyage.halted, voyage.called_off, agenda.due, agenda.failed, note.shown,
            roll.made, clock.changed, campaign.undone, campaign.nearly_full, campaign.full.'
          x-extensible-enum:
          - jump.ordered
          - jump.departed
          - jump.mishap
          - check.needed
          - check.passed
          - jump.arrived
          - jump.dropped_out
          - jump.voided
          - jump.amended
          - jump.off_map
          - ship.engine_stressed
          - ship.damaged
          - ship.destroyed
          - ship.moved
          - ship.docked
          - ship.launched
          - interdiction.raised
          - interdiction.lowered
          - gravity_well.lifted
          - beacon.planted
          - beacon.signal
          - beacon.removed
          - ship.supplies_low
          - ship.supplies_out
          - ship.restocked
          - repair.started
          - repair.checked
          - repair.completed
          - repair.called_off
          - survey.started
          - survey.completed
          - survey.called_off
          - chart.gained
          - cached_jump.started
          - cached_jump.ready
          - cached_jump.deleted
          - sublight.started
          - sublight.completed
          - sublight.called_off
          - pursuit.started
          - pursuit.waiting
          - pursuit.tailing
          - pursuit.caught
          - pursuit.lost
          - pursuit.called_off
          - voyage.completed
          - voyage.halted
          - voyage.called_off
          - agenda.due
          - agenda.failed
          - note.shown
          - roll.made
          - clock.changed
          - campaign.undone
          - campaign.nearly_full
          - campaign.full
        undone:
          description: True once undo has taken it back.
          type: boolean
      required:
      - at
      - data
      - date
      - id
      - ship
      - summary
      - timestamp
      - type
    FieldError:
      type: object
      properties:
        detail:
          type: string
        pointer:
          type: string
      required:
      - detail
      - pointer
    FileColumn:
      type: object
      properties:
        guessed:
          description: Its heading is not a usual one for that role.
          type: boolean
        heading:
          description: What to call it in `columns`.
          type: string
        in_doubt:
          description: It may mark secrets, and `columns` must give it a role.
          type: boolean
        role:
          type: string
          description: 'Today one of: name, planet, system, grid, sector, region, development, charted,
            uncharted, hidden, visible, lane, stops, from, to, order, discount, adjacent, distances, surroundings,
            notes, player_notes, unread.'
          x-extensible-enum:
          - name
          - planet
          - system
          - grid
          - sector
          - region
          - development
          - charted
          - uncharted
          - hidden
          - visible
          - lane
          - stops
          - from
          - to
          - order
          - discount
          - adjacent
          - distances
          - surroundings
          - notes
          - player_notes
          - unread
      required:
      - guessed
      - heading
      - in_doubt
      - role
    FileRow:
      type: object
      properties:
        cells:
          type: array
          items:
            type: string
        row:
          description: As a spreadsheet numbers it, or the position in a JSON list.
          type: integer
      required:
      - cells
      - row
    FileTable:
      type: object
      properties:
        columns:
          type: array
          items:
            $ref: '#/components/schemas/FileColumn'
        read:
          description: If not, `sheets` can ask for it.
          type: boolean
        rows:
          description: The first few, and a few more that have accents.
          type: array
          items:
            $ref: '#/components/schemas/FileRow'
        sheet:
          anyOf:
          - description: The sheet, or the JSON key, that it is under.
            type: string
          - type: 'null'
      required:
      - columns
      - read
      - rows
      - sheet
    GrantedToken:
      type: object
      properties:
        id:
          type: string
        label:
          anyOf:
          - type: string
          - type: 'null'
        role:
          type: string
          description: 'Today one of: gm, player.'
          x-extensible-enum:
          - gm
          - player
        ships:
          type: array
          items:
            type: string
        spectator:
          description: True if it crews no ship.
          type: boolean
        token:
          description: Shown only this once.
          type: string
      required:
      - id
      - label
      - role
      - ships
      - token
    GravityWell:
      type: object
      properties:
        location:
          $ref: '#/components/schemas/Place'
      required:
      - location
    GroupMember:
      type: object
      properties:
        due_at:
          description: The order's `arrive_by`, or else its plotted arrival.
          anyOf:
          - type: integer
          - type: 'null'
        hidden:
          type: boolean
        location:
          description: Null in hyperspace.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        overdue:
          type: boolean
        ship:
          type: string
        status:
          description: 'How it stands with regard to the group''s `to`. Today one of: arrived, destroyed,
            left_again, not_sent, stopped, under_way.'
          type: string
          x-extensible-enum:
          - arrived
          - destroyed
          - left_again
          - not_sent
          - stopped
          - under_way
        summary:
          description: To read aloud.
          type: string
      required:
      - due_at
      - hidden
      - location
      - overdue
      - ship
      - status
      - summary
    GroupStatus:
      type: object
      properties:
        members:
          type: array
          items:
            $ref: '#/components/schemas/GroupMember'
        name:
          type: string
        ships:
          type: array
          items:
            type: string
        summary:
          description: To read aloud.
          type: string
        to:
          description: Where it was last sent.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
      required:
      - members
      - name
      - ships
      - summary
      - to
    Group:
      type: object
      properties:
        name:
          type: string
        ships:
          type: array
          items:
            type: string
        to:
          description: Where it was last sent.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
      required:
      - name
      - ships
      - to
    Health:
      type: object
      properties:
        status:
          type: string
      required:
      - status
    ImportedCampaign:
      type: object
      properties:
        gm_token:
          type: string
        id:
          type: string
        name:
          type: string
        notes:
          description: What is not as it was.
          type: array
          items:
            type: string
        player_token:
          type: string
        rules:
          type: string
          description: 'Today one of: d6, saga.'
          x-extensible-enum:
          - d6
          - saga
      required:
      - gm_token
      - id
      - name
      - notes
      - player_token
      - rules
    ImportedMap:
      type: object
      properties:
        added:
          description: Systems, lanes and sectors together. `changes` names them.
          type: integer
        changed:
          description: Systems, lanes and sectors together. `changes` names them.
          type: integer
        changes:
          type: array
          items:
            $ref: '#/components/schemas/MapChange'
        lanes:
          description: How many the map has afterwards.
          type: integer
        made_hidden:
          description: Every system and lane that becomes a secret.
          type: array
          items:
            type: string
        made_public:
          description: Every secret system and lane that players then see.
          type: array
          items:
            type: string
        notes:
          description: Every guess, and rows not used just as written.
          type: array
          items:
            $ref: '#/components/schemas/RowRemark'
        notes_added:
          description: Notes about worlds, from a column such as `Notes`.
          type: integer
        notes_removed:
          description: Those of an earlier import that the file replaces.
          type: integer
        preview:
          description: Nothing was changed.
          type: boolean
        removed:
          description: Systems, lanes and sectors together. `changes` names them.
          type: integer
        rows:
          description: Of the sheets that are read. Each was used or is in `skipped`.
          type: integer
        sectors:
          description: How many have borders of their own afterwards.
          type: integer
        skipped:
          type: array
          items:
            $ref: '#/components/schemas/RowRemark'
        summary:
          type: string
        systems:
          description: How many the map has afterwards.
          type: integer
        tables:
          description: How the map's file was read.
          type: array
          items:
            $ref: '#/components/schemas/FileTable'
        unread_columns:
          description: Headings of the columns that were not used.
          type: array
          items:
            type: string
        unread_sheets:
          description: The sheets that were passed over.
          type: array
          items:
            type: string
      required:
      - added
      - changed
      - changes
      - lanes
      - made_hidden
      - made_public
      - notes
      - notes_added
      - notes_removed
      - preview
      - removed
      - rows
      - sectors
      - skipped
      - summary
      - systems
      - tables
      - unread_columns
      - unread_sheets
    Interdiction:
      type: object
      properties:
        grid:
          type: string
        id:
          type: string
        location:
          $ref: '#/components/schemas/Place'
        misses:
          description: Its targets under way that it will not take.
          type: array
          items:
            $ref: '#/components/schemas/Miss'
        ship:
          type: string
        spares:
          type: array
          items:
            type: string
        strikes:
          description: The jumps under way that it will end.
          type: array
          items:
            $ref: '#/components/schemas/Strike'
        summary:
          description: To read aloud.
          type: string
        targets:
          description: With none, it takes every ship but its `spares`.
          type: array
          items:
            type: string
      required:
      - grid
      - id
      - location
      - misses
      - ship
      - spares
      - strikes
      - summary
      - targets
    JumpAtEvent:
      description: A jump as it stood at an event, for its crew and the GM.
      type: object
      properties:
        also_here:
          description: 'In the event of its arrival: the ships that it finds.'
          type: array
          items:
            type: string
        arrives_at:
          description: Always the planned time.
          anyOf:
          - type: integer
          - type: 'null'
        calculation_seconds:
          type: integer
        check:
          description: Null for players until its moment.
          anyOf:
          - $ref: '#/components/schemas/Check'
          - type: 'null'
        claims:
          description: 'For the GM: the fields for which a player''s word was taken.'
          type: object
        dc:
          anyOf:
          - type: integer
          - type: 'null'
        departs_at:
          type: integer
        drive:
          type: string
          description: 'Today one of: backup, main.'
          x-extensible-enum:
          - backup
          - main
        eta:
          description: '`arrives_at` in real time, while the clock runs.'
          anyOf:
          - type: string
          - type: 'null'
        following:
          description: The quarry.
          anyOf:
          - type: string
          - type: 'null'
        from:
          $ref: '#/components/schemas/Place'
        id:
          type: string
        modifiers:
          type: array
          items:
            $ref: '#/components/schemas/Modifier'
        outcome:
          description: Null for players until the jump ends.
          anyOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
        position:
          description: 'In flight, its square now: the real one for the GM, else as plotted.'
          anyOf:
          - type: string
          - type: 'null'
        posted:
          type: boolean
        rolls:
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        ship:
          type: string
        status:
          type: string
          description: 'Today one of: calculating, ended, in_hyperspace, void, waiting.'
          x-extensible-enum:
          - calculating
          - ended
          - in_hyperspace
          - void
          - waiting
        summary:
          description: To read aloud.
          type: string
        to:
          description: Null while the crew does not know where it leads.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        towards:
          description: Where a shorter hop is heading.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        travel_seconds:
          anyOf:
          - type: integer
          - type: 'null'
        waiting_for:
          anyOf:
          - $ref: '#/components/schemas/AwaitedRoll'
          - type: 'null'
        with:
          description: The rest of its convoy.
          type: array
          items:
            type: string
        working:
          description: How the figures come about, in sentences.
          type: array
          items:
            type: string
        assumed:
          description: What nothing gave.
          anyOf:
          - type: array
            items:
              type: string
              description: 'Today one of: proximity, origin_region, origin_development, destination_region,
                destination_development.'
              x-extensible-enum:
              - proximity
              - origin_region
              - origin_development
              - destination_region
              - destination_development
          - type: 'null'
        calculation:
          description: 'How the course is worked out. Today one of: cached, nav_computer, by_hand, nav_computer_uncharted,
            by_hand_uncharted.'
          type: string
          x-extensible-enum:
          - cached
          - nav_computer
          - by_hand
          - nav_computer_uncharted
          - by_hand_uncharted
        destination:
          anyOf:
          - $ref: '#/components/schemas/D6End'
          - type: 'null'
        origin:
          anyOf:
          - $ref: '#/components/schemas/D6End'
          - type: 'null'
        proximity:
          anyOf:
          - type: string
            description: 'Today one of: same_system, adjacent_system, same_sector, across_sector, border_world,
              adjacent_sector, distant_sector, rest_of_the_way, back_on_course.'
            x-extensible-enum:
            - same_system
            - adjacent_system
            - same_sector
            - across_sector
            - border_world
            - adjacent_sector
            - distant_sector
            - rest_of_the_way
            - back_on_course
          - type: 'null'
        sectors:
          description: Sectors jumped.
          anyOf:
          - type: integer
          - type: 'null'
        travel_time:
          description: What makes up `travel_seconds`.
          anyOf:
          - $ref: '#/components/schemas/D6TravelTime'
          - type: 'null'
        rounds:
          description: Full rounds that the steps take at the table.
          type: integer
        squares:
          description: The distance plotted.
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - arrives_at
      - calculation_seconds
      - check
      - dc
      - departs_at
      - drive
      - eta
      - following
      - from
      - id
      - modifiers
      - outcome
      - position
      - posted
      - rolls
      - ship
      - status
      - summary
      - to
      - towards
      - travel_seconds
      - waiting_for
      - with
      - working
    JumpNotice:
      type: object
      properties:
        arrives_at:
          type: integer
        id:
          type: string
        ship:
          type: string
        to:
          $ref: '#/components/schemas/Place'
      required:
      - arrives_at
      - id
      - ship
      - to
    JumpUnderWay:
      type: object
      properties:
        arrives_at:
          description: Always the planned time.
          anyOf:
          - type: integer
          - type: 'null'
        calculation_seconds:
          type: integer
        check:
          description: Null for players until its moment.
          anyOf:
          - $ref: '#/components/schemas/Check'
          - type: 'null'
        claims:
          description: 'For the GM: the fields for which a player''s word was taken.'
          type: object
        dc:
          anyOf:
          - type: integer
          - type: 'null'
        departs_at:
          type: integer
        drive:
          type: string
          description: 'Today one of: backup, main.'
          x-extensible-enum:
          - backup
          - main
        eta:
          description: '`arrives_at` in real time, while the clock runs.'
          anyOf:
          - type: string
          - type: 'null'
        following:
          description: The quarry.
          anyOf:
          - type: string
          - type: 'null'
        from:
          $ref: '#/components/schemas/Place'
        id:
          type: string
        line:
          description: 'For the GM: its two ends as the rules have them, in squares from the corner of
            A-1.'
          anyOf:
          - type: array
            items:
              type: array
              items:
                type: number
          - type: 'null'
        modifiers:
          type: array
          items:
            $ref: '#/components/schemas/Modifier'
        outcome:
          description: Null for players until the jump ends.
          anyOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
        position:
          description: 'In flight, its square now: the real one for the GM, else as plotted.'
          anyOf:
          - type: string
          - type: 'null'
        posted:
          type: boolean
        rolls:
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        ship:
          type: string
        status:
          type: string
          description: 'Today one of: calculating, ended, in_hyperspace, void, waiting.'
          x-extensible-enum:
          - calculating
          - ended
          - in_hyperspace
          - void
          - waiting
        summary:
          description: To read aloud.
          type: string
        to:
          description: Null while the crew does not know where it leads.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        towards:
          description: Where a shorter hop is heading.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        travel_seconds:
          anyOf:
          - type: integer
          - type: 'null'
        waiting_for:
          anyOf:
          - $ref: '#/components/schemas/AwaitedRoll'
          - type: 'null'
        waiting_since:
          description: The game time at which it stopped for a roll.
          anyOf:
          - type: integer
          - type: 'null'
        with:
          description: The rest of its convoy.
          type: array
          items:
            type: string
        working:
          description: How the figures come about, in sentences.
          type: array
          items:
            type: string
        assumed:
          description: What nothing gave.
          anyOf:
          - type: array
            items:
              type: string
              description: 'Today one of: proximity, origin_region, origin_development, destination_region,
                destination_development.'
              x-extensible-enum:
              - proximity
              - origin_region
              - origin_development
              - destination_region
              - destination_development
          - type: 'null'
        calculation:
          description: 'How the course is worked out. Today one of: cached, nav_computer, by_hand, nav_computer_uncharted,
            by_hand_uncharted.'
          type: string
          x-extensible-enum:
          - cached
          - nav_computer
          - by_hand
          - nav_computer_uncharted
          - by_hand_uncharted
        destination:
          anyOf:
          - $ref: '#/components/schemas/D6End'
          - type: 'null'
        origin:
          anyOf:
          - $ref: '#/components/schemas/D6End'
          - type: 'null'
        proximity:
          anyOf:
          - type: string
            description: 'Today one of: same_system, adjacent_system, same_sector, across_sector, border_world,
              adjacent_sector, distant_sector, rest_of_the_way, back_on_course.'
            x-extensible-enum:
            - same_system
            - adjacent_system
            - same_sector
            - across_sector
            - border_world
            - adjacent_sector
            - distant_sector
            - rest_of_the_way
            - back_on_course
          - type: 'null'
        sectors:
          description: Sectors jumped.
          anyOf:
          - type: integer
          - type: 'null'
        travel_time:
          description: What makes up `travel_seconds`.
          anyOf:
          - $ref: '#/components/schemas/D6TravelTime'
          - type: 'null'
        rounds:
          description: Full rounds that the steps take at the table.
          type: integer
        squares:
          description: The distance plotted.
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - arrives_at
      - calculation_seconds
      - check
      - dc
      - departs_at
      - drive
      - eta
      - following
      - from
      - id
      - line
      - modifiers
      - outcome
      - position
      - posted
      - rolls
      - ship
      - status
      - summary
      - to
      - towards
      - travel_seconds
      - waiting_for
      - waiting_since
      - with
      - working
    Jump:
      description: Those who follow a course unknown to them get its DC and its times only as they leave.
      type: object
      properties:
        arrives_at:
          description: Always the planned time.
          anyOf:
          - type: integer
          - type: 'null'
        calculation_seconds:
          type: integer
        check:
          description: Null for players until its moment.
          anyOf:
          - $ref: '#/components/schemas/Check'
          - type: 'null'
        claims:
          description: 'For the GM: the fields for which a player''s word was taken.'
          type: object
        dc:
          anyOf:
          - type: integer
          - type: 'null'
        departs_at:
          type: integer
        drive:
          type: string
          description: 'Today one of: backup, main.'
          x-extensible-enum:
          - backup
          - main
        eta:
          description: '`arrives_at` in real time, while the clock runs.'
          anyOf:
          - type: string
          - type: 'null'
        following:
          description: The quarry.
          anyOf:
          - type: string
          - type: 'null'
        from:
          $ref: '#/components/schemas/Place'
        id:
          type: string
        modifiers:
          type: array
          items:
            $ref: '#/components/schemas/Modifier'
        outcome:
          description: Null for players until the jump ends.
          anyOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
        position:
          description: 'In flight, its square now: the real one for the GM, else as plotted.'
          anyOf:
          - type: string
          - type: 'null'
        posted:
          type: boolean
        rolls:
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        ship:
          type: string
        status:
          type: string
          description: 'Today one of: calculating, ended, in_hyperspace, void, waiting.'
          x-extensible-enum:
          - calculating
          - ended
          - in_hyperspace
          - void
          - waiting
        summary:
          description: To read aloud.
          type: string
        to:
          description: Null while the crew does not know where it leads.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        towards:
          description: Where a shorter hop is heading.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        travel_seconds:
          anyOf:
          - type: integer
          - type: 'null'
        waiting_for:
          anyOf:
          - $ref: '#/components/schemas/AwaitedRoll'
          - type: 'null'
        with:
          description: The rest of its convoy.
          type: array
          items:
            type: string
        working:
          description: How the figures come about, in sentences.
          type: array
          items:
            type: string
        assumed:
          description: What nothing gave.
          anyOf:
          - type: array
            items:
              type: string
              description: 'Today one of: proximity, origin_region, origin_development, destination_region,
                destination_development.'
              x-extensible-enum:
              - proximity
              - origin_region
              - origin_development
              - destination_region
              - destination_development
          - type: 'null'
        calculation:
          description: 'How the course is worked out. Today one of: cached, nav_computer, by_hand, nav_computer_uncharted,
            by_hand_uncharted.'
          type: string
          x-extensible-enum:
          - cached
          - nav_computer
          - by_hand
          - nav_computer_uncharted
          - by_hand_uncharted
        destination:
          anyOf:
          - $ref: '#/components/schemas/D6End'
          - type: 'null'
        origin:
          anyOf:
          - $ref: '#/components/schemas/D6End'
          - type: 'null'
        proximity:
          anyOf:
          - type: string
            description: 'Today one of: same_system, adjacent_system, same_sector, across_sector, border_world,
              adjacent_sector, distant_sector, rest_of_the_way, back_on_course.'
            x-extensible-enum:
            - same_system
            - adjacent_system
            - same_sector
            - across_sector
            - border_world
            - adjacent_sector
            - distant_sector
            - rest_of_the_way
            - back_on_course
          - type: 'null'
        sectors:
          description: Sectors jumped.
          anyOf:
          - type: integer
          - type: 'null'
        travel_time:
          description: What makes up `travel_seconds`.
          anyOf:
          - $ref: '#/components/schemas/D6TravelTime'
          - type: 'null'
        rounds:
          description: Full rounds that the steps take at the table.
          type: integer
        squares:
          description: The distance plotted.
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - arrives_at
      - calculation_seconds
      - check
      - dc
      - departs_at
      - drive
      - eta
      - following
      - from
      - id
      - modifiers
      - outcome
      - position
      - posted
      - rolls
      - ship
      - status
      - summary
      - to
      - towards
      - travel_seconds
      - waiting_for
      - with
      - working
    Lane:
      type: object
      properties:
        discount:
          type: integer
        name:
          type: string
        private:
          type: boolean
        systems:
          type: array
          items:
            type: string
      required:
      - discount
      - name
      - private
      - systems
    LegAhead:
      type: object
      properties:
        chance:
          description: Of this leg's check, from 0 to 1.
          type: number
        dc:
          type: integer
        to:
          $ref: '#/components/schemas/Place'
      required:
      - chance
      - dc
      - to
    Leg:
      type: object
      properties:
        calculation_seconds:
          type: integer
        chance:
          description: Of this leg's check, from 0 to 1.
          type: number
        dc:
          type: integer
        from:
          $ref: '#/components/schemas/Place'
        order:
          description: The body for POST /v1/jumps, once the leg before has arrived.
          type: object
        summary:
          description: To read aloud.
          type: string
        to:
          $ref: '#/components/schemas/Place'
        travel_seconds:
          type: integer
      required:
      - calculation_seconds
      - chance
      - dc
      - from
      - order
      - summary
      - to
      - travel_seconds
    ListedCampaign:
      type: object
      properties:
        bytes:
          type: integer
        created_at:
          description: When it was made or restored, if that was noted.
          anyOf:
          - type: string
          - type: 'null'
        date:
          description: The game time that it has reached.
          type: string
        id:
          type: string
        last_played_at:
          description: The real time of its latest order, edit or advance.
          anyOf:
          - type: string
          - type: 'null'
        name:
          type: string
        rules:
          type: string
          description: 'Today one of: d6, saga.'
          x-extensible-enum:
          - d6
          - saga
      required:
      - bytes
      - created_at
      - date
      - id
      - last_played_at
      - name
      - rules
    ListedToken:
      type: object
      properties:
        current:
          description: It is the token that asked.
          type: boolean
        id:
          type: string
        label:
          anyOf:
          - type: string
          - type: 'null'
        role:
          type: string
          description: 'Today one of: gm, player.'
          x-extensible-enum:
          - gm
          - player
        ships:
          type: array
          items:
            type: string
        spectator:
          description: True if it crews no ship.
          type: boolean
      required:
      - current
      - id
      - label
      - role
      - ships
    LogEntry:
      type: object
      properties:
        at:
          type: integer
        id:
          type: string
        place:
          description: Where a ship left from or came out.
          anyOf:
          - type: string
          - type: 'null'
        rolls:
          description: All of a jump's, once it has ended.
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        ship:
          anyOf:
          - type: string
          - type: 'null'
        summary:
          description: To read aloud.
          type: string
        type:
          type: string
        undone:
          description: Only the GM is sent such entries.
          type: boolean
      required:
      - at
      - id
      - place
      - rolls
      - ship
      - summary
      - type
      - undone
    MadeRoll:
      type: object
      properties:
        roll:
          description: The dice code or the table. For players, null for a table.
          anyOf:
          - type: string
          - type: 'null'
        rolls:
          description: The faces of plain dice.
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        summary:
          description: To read aloud.
          type: string
        text:
          description: What a table gives, with its own rolls filled in.
          anyOf:
          - type: string
          - type: 'null'
        total:
          description: For players, null for a table.
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - roll
      - rolls
      - summary
      - text
      - total
    MapChange:
      type: object
      properties:
        count:
          type: integer
        differences:
          description: What changes in each of `names`.
          type: array
          items:
            $ref: '#/components/schemas/MapDifference'
        how:
          type: string
          description: 'Today one of: added, changed, removed.'
          x-extensible-enum:
          - added
          - changed
          - removed
        names:
          description: The first 20.
          type: array
          items:
            type: string
        what:
          type: string
          description: 'Today one of: lanes, sectors, systems.'
          x-extensible-enum:
          - lanes
          - sectors
          - systems
      required:
      - count
      - differences
      - how
      - names
      - what
    MapDifference:
      type: object
      properties:
        after:
          anyOf:
          - type: string
          - type: 'null'
        before:
          anyOf:
          - type: string
          - type: 'null'
        field:
          type: string
        name:
          type: string
      required:
      - after
      - before
      - field
      - name
    MemberHarmed:
      type: object
      properties:
        id:
          description: The convoy's jump.
          type: string
        rolls:
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        ship:
          type: string
      required:
      - id
      - rolls
      - ship
    Message:
      type: object
      properties:
        actions:
          description: The commands that would usually come next.
          type: array
          items:
            $ref: '#/components/schemas/Action'
        audience:
          description: 'Only `players` may be shown to everyone. Today one of: gm, players, sender.'
          type: string
          x-extensible-enum:
          - gm
          - players
          - sender
        content:
          description: Escaped for the chat, and ready to post.
          type: string
        dates:
          description: The game time of each date that the card names.
          type: object
          additionalProperties:
            type: integer
        dice:
          type: array
          items:
            $ref: '#/components/schemas/Die'
        event:
          description: The event that it tells of. Post it once for each audience.
          anyOf:
          - type: string
          - type: 'null'
        roll_owed:
          description: The game waits for a roll, which one of `actions` gives.
          type: boolean
      required:
      - actions
      - audience
      - content
      - dates
      - dice
      - event
      - roll_owed
    Miss:
      type: object
      properties:
        ship:
          type: string
        squares:
          description: The squares that it will really cross from now on.
          type: array
          items:
            type: string
      required:
      - ship
      - squares
    ModelList:
      type: object
      properties:
        credit:
          type: string
        items:
          type: array
          items:
            $ref: '#/components/schemas/Model'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - credit
      - items
      - next
    Model:
      type: object
      properties:
        fields:
          description: What `like` gives a ship under the campaign's rules.
          type: object
        name:
          type: string
        other_names:
          type: array
          items:
            type: string
      required:
      - fields
      - name
      - other_names
    Modifier:
      type: object
      properties:
        applies_to:
          type: string
          description: 'Today one of: dc, roll.'
          x-extensible-enum:
          - dc
          - roll
        inherited_from:
          description: The ship that a follower has it from.
          type: string
        name:
          type: string
        value:
          type: integer
      required:
      - applies_to
      - name
      - value
    Moved:
      type: object
      properties:
        location:
          description: Null for those who only saw it go.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        ship:
          type: string
      required:
      - location
      - ship
    NamedThing:
      description: Exactly one of these.
      type: object
      properties:
        region:
          type: string
        sector:
          type: string
        ship:
          type: string
        system:
          type: string
      required: []
    NewCampaign:
      type: object
      properties:
        gm_token:
          type: string
        id:
          type: string
        name:
          type: string
        player_token:
          type: string
        rules:
          type: string
          description: 'Today one of: d6, saga.'
          x-extensible-enum:
          - d6
          - saga
      required:
      - gm_token
      - id
      - name
      - player_token
      - rules
    Note:
      type: object
      properties:
        about:
          anyOf:
          - $ref: '#/components/schemas/NamedThing'
          - type: string
            description: 'Today one of: hyperspace.'
            x-extensible-enum:
            - hyperspace
        audience:
          type: string
          description: 'Today one of: crew, gm, players.'
          x-extensible-enum:
          - crew
          - gm
          - players
        by:
          type: string
          description: 'Today one of: crew, gm.'
          x-extensible-enum:
          - crew
          - gm
        editable:
          description: Whether this token may change it.
          type: boolean
        id:
          type: string
        once:
          type: boolean
        shown:
          description: It was for `once`, and has shown.
          type: boolean
        summary:
          description: To read aloud.
          type: string
        text:
          description: As it was written. For players, `…` stands for a table's roll.
          type: string
      required:
      - about
      - audience
      - by
      - editable
      - id
      - once
      - shown
      - summary
      - text
    Odds:
      type: object
      properties:
        success:
          description: From 0 to 1.
          type: number
        destroyed:
          description: The chance of losing the ship, with a crew left to itself.
          type: number
        mishaps:
          description: The chance that each is the first mishap.
          type: object
          additionalProperties:
            type: number
        engine_stressed:
          description: The chance of failing and stressing the drive.
          type: number
      required:
      - success
    OneCrew:
      type: object
      properties:
        ship:
          type: string
      required:
      - ship
    Option:
      type: object
      properties:
        field:
          description: What it sets, such as `origin/region`.
          type: string
        phrase:
          type: string
        takes:
          description: What must follow the phrase.
          anyOf:
          - type: string
            description: 'Today one of: number, value.'
            x-extensible-enum:
            - number
            - value
          - type: 'null'
      required:
      - field
      - phrase
      - takes
    Outcome:
      type: object
      properties:
        at:
          description: The game time at which the jump ends.
          type: integer
        interdicted_by:
          description: Only if a field ends it. Null for a hidden ship.
          anyOf:
          - type: string
          - type: 'null'
        location:
          $ref: '#/components/schemas/Place'
        result:
          type: string
          description: 'Today one of: arrived, fell_short, interrupted, mishap.'
          x-extensible-enum:
          - arrived
          - fell_short
          - interrupted
          - mishap
        damage:
          description: 'The ship''s damage level as the jump ends. Today one of: none, light, heavy, severe,
            destroyed.'
          type: string
          x-extensible-enum:
          - none
          - light
          - heavy
          - severe
          - destroyed
        hits:
          description: Each blow that the ship took.
          type: array
          items:
            $ref: '#/components/schemas/D6Hit'
        hours_off_course:
          description: Base hours to get back.
          anyOf:
          - type: integer
          - type: 'null'
        mishaps:
          type: array
          items:
            $ref: '#/components/schemas/D6Mishap'
        percent_covered:
          anyOf:
          - type: integer
          - type: 'null'
        sublight_hours:
          description: From the system where the ship is.
          type: integer
        surroundings:
          description: Null after an ordinary arrival.
          anyOf:
          - $ref: '#/components/schemas/D6Surroundings'
          - type: 'null'
        engine_stressed:
          type: boolean
        squares_covered:
          anyOf:
          - type: integer
          - type: 'null'
        squares_remaining:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - at
      - location
      - result
    Overview:
      type: object
      properties:
        agenda:
          description: The soonest of what is coming.
          type: array
          items:
            $ref: '#/components/schemas/AgendaItem'
        beacons:
          type: array
          items:
            $ref: '#/components/schemas/Beacon'
        campaign:
          $ref: '#/components/schemas/Campaign'
        clock:
          $ref: '#/components/schemas/Clock'
        details:
          description: Null if there is no such ship in sight.
          anyOf:
          - $ref: '#/components/schemas/ShipDetails'
          - type: 'null'
        events:
          description: The latest, in order.
          type: array
          items:
            $ref: '#/components/schemas/LogEntry'
        interdicted:
          description: 'For the GM: the squares in which a field is up.'
          type: array
          items:
            type: string
        jumps:
          type: array
          items:
            $ref: '#/components/schemas/JumpUnderWay'
        map_version:
          description: Changes with the map that this token sees.
          type: string
        page:
          description: As `GET /v1/ships` gives it for `q` and `after`.
          $ref: '#/components/schemas/ShipList'
        party:
          description: The party's ships, or those that a player crews.
          type: array
          items:
            $ref: '#/components/schemas/Ship'
        pursuits:
          type: array
          items:
            $ref: '#/components/schemas/Pursuit'
        traces:
          type: array
          items:
            $ref: '#/components/schemas/Trace'
        version:
          description: Changes when anything here does, and for no other reason.
          type: string
      required:
      - agenda
      - beacons
      - campaign
      - clock
      - details
      - events
      - interdicted
      - jumps
      - map_version
      - page
      - party
      - pursuits
      - traces
      - version
    AgendaItemList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/AgendaItem'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    BeaconList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Beacon'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    CachedJumpList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/CachedJump'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    ChartList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Chart'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    DeliveryList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Delivery'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    GroupList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Group'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    InterdictionList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Interdiction'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    JumpList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Jump'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    LaneList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Lane'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    ListedCampaignList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ListedCampaign'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    ListedTokenList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ListedToken'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    NoteList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Note'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    PursuitList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Pursuit'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    RepairList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Repair'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    SectorList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Sector'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    ShipList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Ship'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    SublightList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Sublight'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    SurveyList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Survey'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    SystemList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/System'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    TableInBriefList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/TableInBrief'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    TraceList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Trace'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    VoyageList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Voyage'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    WebhookList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Webhook'
        next:
          description: Pass as `after` to read on. Null at the end.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    PairingCode:
      type: object
      properties:
        code:
          description: Shown only this once.
          type: string
        expires_in:
          description: In real seconds.
          type: integer
      required:
      - code
      - expires_in
    Place:
      type: object
      properties:
        grid:
          anyOf:
          - type: string
          - type: 'null'
        kind:
          type: string
          description: 'Today one of: deep_space, system.'
          x-extensible-enum:
          - deep_space
          - system
        label:
          description: To show in place of a name that has a point's mark.
          type: string
        name:
          type: string
        surroundings:
          description: What is outside, where a mishap left a ship.
          type: string
      required:
      - grid
      - kind
      - name
    Plan:
      type: object
      properties:
        alternatives:
          description: Bolder and safer plans, boldest first.
          type: array
          items:
            $ref: '#/components/schemas/Alternative'
        caveat:
          description: In what it falls short of what was asked, if it does.
          type: string
        chance:
          description: That every leg's check succeeds.
          type: number
        deadlines:
          description: Those at the places where the trip calls.
          type: array
          items:
            $ref: '#/components/schemas/Deadline'
        exhaustive:
          description: False if the search was cut short, and may have missed one.
          type: boolean
        from:
          $ref: '#/components/schemas/Place'
        legs:
          type: array
          items:
            $ref: '#/components/schemas/Leg'
        meets_min_chance:
          type: boolean
        min_chance:
          type: number
        missed_elsewhere:
          description: The ids of other deadlines that pass meanwhile.
          type: array
          items:
            type: string
        needs_confirmation:
          description: It may well cost a crew its ship, so ask the user before ordering it.
          type: boolean
        odds:
          description: Up to the first leg that fails, but `destroyed` is an estimate for the whole voyage.
          $ref: '#/components/schemas/Odds'
        ship:
          type: string
        summary:
          description: To read aloud.
          type: string
        supplies_spare_seconds:
          description: 'With consumables: what is left at the end. Negative if they run out.'
          type: integer
        timing:
          description: The date of arrival and the above in words, as in `summary`.
          type: string
        timing_notes:
          description: What `timing` says besides the date and deadlines.
          type: array
          items:
            type: string
        to:
          $ref: '#/components/schemas/Place'
        total_seconds:
          description: Calculation and travel.
          type: integer
        voyage:
          description: The body for POST /v1/voyages that flies this plan.
          type: object
        with:
          description: The rest of its convoy.
          type: array
          items:
            type: string
      required:
      - alternatives
      - caveat
      - chance
      - deadlines
      - exhaustive
      - from
      - legs
      - meets_min_chance
      - min_chance
      - missed_elsewhere
      - needs_confirmation
      - odds
      - ship
      - summary
      - timing
      - timing_notes
      - to
      - total_seconds
      - voyage
      - with
    Problem:
      type: object
      properties:
        code:
          description: 'A stable word for the cause. More may be added. Today one of: aboard_carrier,
            already_aboard, already_charted, already_exists, already_happened, already_over, already_there,
            ambiguous_name, bad_request, busy, button_used, campaign_busy, carrier_ring, catching_up,
            check_impossible, cold_trail, damaged_file, damaged_map, destroyed, drive_unusable, export_under_way,
            far_square, fault, gm_only, gravity_well, in_convoy, in_hyperspace, invalid_field, invalid_path,
            kept_for_gm, key_reused, last_gm_token, limit_reached, lost_in_deep_space, method_not_allowed,
            misconfigured, name_taken, needs_correction, needs_facilities, newer_format, no_address, no_drive,
            no_repair_needed, no_square, no_such_chart, no_such_group, no_such_id, no_such_model, no_such_path,
            no_such_region, no_such_ship, no_such_table, no_such_trace, no_token, no_way, not_a_witness,
            not_aboard, not_an_export, not_in_hyperspace, not_in_port, not_in_these_rules, not_json, not_on_map,
            not_there, not_together, not_understood, not_waiting, not_with_others, not_your_entry, not_your_ship,
            nothing_passed_over, nothing_to_undo, only_secrets_due, ordered_before_upgrade, out_of_sensor_range,
            overrules_map, quota_reached, rate_limited, reply_not_kept, rolls_not_allowed, secret_destination,
            server_short, ship_not_place, spectator, stopping, store_unavailable, supplies_not_counted,
            table_in_use, too_large, too_late, too_many_legs, too_many_runs, too_risky, turns_clock_back,
            two_readings, unclear_map, undone, unknown_command, unknown_course, unknown_token, unreadable_map,
            untrained_pilot, waiting_for_roll, wrong_token.'
          type: string
          x-extensible-enum:
          - aboard_carrier
          - already_aboard
          - already_charted
          - already_exists
          - already_happened
          - already_over
          - already_there
          - ambiguous_name
          - bad_request
          - busy
          - button_used
          - campaign_busy
          - carrier_ring
          - catching_up
          - check_impossible
          - cold_trail
          - damaged_file
          - damaged_map
          - destroyed
          - drive_unusable
          - export_under_way
          - far_square
          - fault
          - gm_only
          - gravity_well
          - in_convoy
          - in_hyperspace
          - invalid_field
          - invalid_path
          - kept_for_gm
          - key_reused
          - last_gm_token
          - limit_reached
          - lost_in_deep_space
          - method_not_allowed
          - misconfigured
          - name_taken
          - needs_correction
          - needs_facilities
          - newer_format
          - no_address
          - no_drive
          - no_repair_needed
          - no_square
          - no_such_chart
          - no_such_group
          - no_such_id
          - no_such_model
          - no_such_path
          - no_such_region
          - no_such_ship
          - no_such_table
          - no_such_trace
          - no_token
          - no_way
          - not_a_witness
          - not_aboard
          - not_an_export
          - not_in_hyperspace
          - not_in_port
          - not_in_these_rules
          - not_json
          - not_on_map
          - not_there
          - not_together
          - not_understood
          - not_waiting
          - not_with_others
          - not_your_entry
          - not_your_ship
          - nothing_passed_over
          - nothing_to_undo
          - only_secrets_due
          - ordered_before_upgrade
          - out_of_sensor_range
          - overrules_map
          - quota_reached
          - rate_limited
          - reply_not_kept
          - rolls_not_allowed
          - secret_destination
          - server_short
          - ship_not_place
          - spectator
          - stopping
          - store_unavailable
          - supplies_not_counted
          - table_in_use
          - too_large
          - too_late
          - too_many_legs
          - too_many_runs
          - too_risky
          - turns_clock_back
          - two_readings
          - unclear_map
          - undone
          - unknown_command
          - unknown_course
          - unknown_token
          - unreadable_map
          - untrained_pilot
          - waiting_for_roll
          - wrong_token
        detail:
          description: What went wrong, and what to do.
          type: string
        errors:
          type: array
          items:
            $ref: '#/components/schemas/FieldError'
        risk:
          description: 'With `too_risky`: the chance of losing a ship.'
          type: number
        status:
          type: integer
        suggestions:
          description: The names that may have been meant.
          type: array
          items:
            type: string
        tables:
          description: How the map's file was read.
          type: array
          items:
            $ref: '#/components/schemas/FileTable'
        title:
          type: string
        type:
          type: string
      required:
      - code
      - detail
      - status
      - suggestions
      - title
      - type
    Pursuit:
      type: object
      properties:
        accept_risk:
          description: Null leaves it to `confirm_above`. Players are not told the GM's figure.
          anyOf:
          - type: number
          - type: 'null'
        id:
          type: string
        legs:
          description: The ids of its jumps.
          type: array
          items:
            type: string
        max_legs:
          anyOf:
          - type: integer
          - type: 'null'
        next_jump:
          description: 'With `too_risky`: its `from` and `to`, if known.'
          anyOf:
          - type: object
          - type: 'null'
        quarry:
          type: string
        reason:
          anyOf:
          - type: string
            description: 'Today one of: quarry_misjumped, misjumped, cannot_repair, cannot_follow, too_risky,
              trail_cold, beacon_removed, trail_voided, kept_for_gm, max_legs, quarry_gone, destroyed,
              interrupted, leg_voided, repair_called_off, ship_deleted.'
            x-extensible-enum:
            - quarry_misjumped
            - misjumped
            - cannot_repair
            - cannot_follow
            - too_risky
            - trail_cold
            - beacon_removed
            - trail_voided
            - kept_for_gm
            - max_legs
            - quarry_gone
            - destroyed
            - interrupted
            - leg_voided
            - repair_called_off
            - ship_deleted
          - type: 'null'
        risk:
          description: 'With the reason `too_risky`: that jump''s chance of losing a ship.'
          anyOf:
          - type: number
          - type: 'null'
        ship:
          type: string
        status:
          type: string
          description: 'Today one of: following, waiting, tailing, caught, lost, called_off.'
          x-extensible-enum:
          - following
          - waiting
          - tailing
          - caught
          - lost
          - called_off
        summary:
          description: To read aloud.
          type: string
        tail:
          description: As ordered. Null if it tails while the pursuer is hidden.
          anyOf:
          - type: boolean
          - type: 'null'
      required:
      - accept_risk
      - id
      - legs
      - max_legs
      - next_jump
      - quarry
      - reason
      - risk
      - ship
      - status
      - summary
      - tail
    QuotaUse:
      type: object
      properties:
        bytes:
          type: integer
        quota_bytes:
          type: integer
      required:
      - bytes
      - quota_bytes
    Quote:
      description: The figures are null for a course that the crew does not know.
      type: object
      properties:
        arrives_at:
          description: Always the planned time.
          anyOf:
          - type: integer
          - type: 'null'
        calculation_seconds:
          anyOf:
          - type: integer
          - type: 'null'
        dc:
          anyOf:
          - type: integer
          - type: 'null'
        deadlines:
          description: Those at the places where the trip calls.
          type: array
          items:
            $ref: '#/components/schemas/Deadline'
        departs_at:
          anyOf:
          - type: integer
          - type: 'null'
        drive:
          type: string
          description: 'Today one of: backup, main.'
          x-extensible-enum:
          - backup
          - main
        following:
          description: The quarry.
          anyOf:
          - type: string
          - type: 'null'
        from:
          $ref: '#/components/schemas/Place'
        gravity_well:
          description: It leaves from under an interdictor's field.
          type: boolean
        missed_elsewhere:
          description: The ids of other deadlines that pass meanwhile.
          type: array
          items:
            type: string
        modifiers:
          type: array
          items:
            $ref: '#/components/schemas/Modifier'
        needs_confirmation:
          description: It may well cost a crew its ship, so ask the user before ordering it.
          type: boolean
        odds:
          anyOf:
          - $ref: '#/components/schemas/Odds'
          - type: 'null'
        posted:
          type: boolean
        ship:
          type: string
        summary:
          description: To read aloud.
          type: string
        supplies_spare_seconds:
          description: 'With consumables: what is left at the end. Negative if they run out.'
          type: integer
        timing:
          description: The date of arrival and the above in words, as in `summary`.
          type: string
        timing_notes:
          description: What `timing` says besides the date and deadlines.
          type: array
          items:
            type: string
        to:
          description: Null while the crew does not know where it leads.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        towards:
          description: Where a shorter hop is heading.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        travel_seconds:
          anyOf:
          - type: integer
          - type: 'null'
        with:
          description: The rest of its convoy.
          type: array
          items:
            type: string
        working:
          description: How the figures come about, in sentences.
          type: array
          items:
            type: string
        assumed:
          description: What nothing gave.
          anyOf:
          - type: array
            items:
              type: string
              description: 'Today one of: proximity, origin_region, origin_development, destination_region,
                destination_development.'
              x-extensible-enum:
              - proximity
              - origin_region
              - origin_development
              - destination_region
              - destination_development
          - type: 'null'
        calculation:
          description: 'How the course is worked out. Today one of: cached, nav_computer, by_hand, nav_computer_uncharted,
            by_hand_uncharted.'
          type: string
          x-extensible-enum:
          - cached
          - nav_computer
          - by_hand
          - nav_computer_uncharted
          - by_hand_uncharted
        destination:
          anyOf:
          - $ref: '#/components/schemas/D6End'
          - type: 'null'
        origin:
          anyOf:
          - $ref: '#/components/schemas/D6End'
          - type: 'null'
        proximity:
          anyOf:
          - type: string
            description: 'Today one of: same_system, adjacent_system, same_sector, across_sector, border_world,
              adjacent_sector, distant_sector, rest_of_the_way, back_on_course.'
            x-extensible-enum:
            - same_system
            - adjacent_system
            - same_sector
            - across_sector
            - border_world
            - adjacent_sector
            - distant_sector
            - rest_of_the_way
            - back_on_course
          - type: 'null'
        sectors:
          description: Sectors jumped.
          anyOf:
          - type: integer
          - type: 'null'
        travel_time:
          description: What makes up `travel_seconds`.
          anyOf:
          - $ref: '#/components/schemas/D6TravelTime'
          - type: 'null'
        rounds:
          description: Full rounds that the steps take at the table.
          type: integer
        squares:
          description: The distance plotted.
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - arrives_at
      - calculation_seconds
      - dc
      - deadlines
      - departs_at
      - drive
      - following
      - from
      - gravity_well
      - missed_elsewhere
      - modifiers
      - needs_confirmation
      - odds
      - posted
      - ship
      - summary
      - timing
      - timing_notes
      - to
      - towards
      - travel_seconds
      - with
      - working
    Recap:
      type: object
      properties:
        days:
          description: The same log without markup, the oldest first.
          type: array
          items:
            $ref: '#/components/schemas/Day'
        markdown:
          type: string
        next:
          description: 'If it leaves news out: the `since` with which to read that.'
          anyOf:
          - type: integer
          - type: 'null'
        note:
          description: Says what is left out, or that there is nothing to tell.
          type: string
        title:
          type: string
      required:
      - days
      - markdown
      - next
      - note
      - title
    Reference:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
      required:
      - id
      - kind
    RefusedCommand:
      type: object
      properties:
        code:
          description: 'A stable word for the cause. More may be added. Today one of: aboard_carrier,
            already_aboard, already_charted, already_exists, already_happened, already_over, already_there,
            ambiguous_name, bad_request, busy, button_used, campaign_busy, carrier_ring, catching_up,
            check_impossible, cold_trail, damaged_file, damaged_map, destroyed, drive_unusable, export_under_way,
            far_square, fault, gm_only, gravity_well, in_convoy, in_hyperspace, invalid_field, invalid_path,
            kept_for_gm, key_reused, last_gm_token, limit_reached, lost_in_deep_space, method_not_allowed,
            misconfigured, name_taken, needs_correction, needs_facilities, newer_format, no_address, no_drive,
            no_repair_needed, no_square, no_such_chart, no_such_group, no_such_id, no_such_model, no_such_path,
            no_such_region, no_such_ship, no_such_table, no_such_trace, no_token, no_way, not_a_witness,
            not_aboard, not_an_export, not_in_hyperspace, not_in_port, not_in_these_rules, not_json, not_on_map,
            not_there, not_together, not_understood, not_waiting, not_with_others, not_your_entry, not_your_ship,
            nothing_passed_over, nothing_to_undo, only_secrets_due, ordered_before_upgrade, out_of_sensor_range,
            overrules_map, quota_reached, rate_limited, reply_not_kept, rolls_not_allowed, secret_destination,
            server_short, ship_not_place, spectator, stopping, store_unavailable, supplies_not_counted,
            table_in_use, too_large, too_late, too_many_legs, too_many_runs, too_risky, turns_clock_back,
            two_readings, unclear_map, undone, unknown_command, unknown_course, unknown_token, unreadable_map,
            untrained_pilot, waiting_for_roll, wrong_token.'
          type: string
          x-extensible-enum:
          - aboard_carrier
          - already_aboard
          - already_charted
          - already_exists
          - already_happened
          - already_over
          - already_there
          - ambiguous_name
          - bad_request
          - busy
          - button_used
          - campaign_busy
          - carrier_ring
          - catching_up
          - check_impossible
          - cold_trail
          - damaged_file
          - damaged_map
          - destroyed
          - drive_unusable
          - export_under_way
          - far_square
          - fault
          - gm_only
          - gravity_well
          - in_convoy
          - in_hyperspace
          - invalid_field
          - invalid_path
          - kept_for_gm
          - key_reused
          - last_gm_token
          - limit_reached
          - lost_in_deep_space
          - method_not_allowed
          - misconfigured
          - name_taken
          - needs_correction
          - needs_facilities
          - newer_format
          - no_address
          - no_drive
          - no_repair_needed
          - no_square
          - no_such_chart
          - no_such_group
          - no_such_id
          - no_such_model
          - no_such_path
          - no_such_region
          - no_such_ship
          - no_such_table
          - no_such_trace
          - no_token
          - no_way
          - not_a_witness
          - not_aboard
          - not_an_export
          - not_in_hyperspace
          - not_in_port
          - not_in_these_rules
          - not_json
          - not_on_map
          - not_there
          - not_together
          - not_understood
          - not_waiting
          - not_with_others
          - not_your_entry
          - not_your_ship
          - nothing_passed_over
          - nothing_to_undo
          - only_secrets_due
          - ordered_before_upgrade
          - out_of_sensor_range
          - overrules_map
          - quota_reached
          - rate_limited
          - reply_not_kept
          - rolls_not_allowed
          - secret_destination
          - server_short
          - ship_not_place
          - spectator
          - stopping
          - store_unavailable
          - supplies_not_counted
          - table_in_use
          - too_large
          - too_late
          - too_many_legs
          - too_many_runs
          - too_risky
          - turns_clock_back
          - two_readings
          - unclear_map
          - undone
          - unknown_command
          - unknown_course
          - unknown_token
          - unreadable_map
          - untrained_pilot
          - waiting_for_roll
          - wrong_token
        detail:
          description: What went wrong, and what to do.
          type: string
        errors:
          type: array
          items:
            $ref: '#/components/schemas/FieldError'
        messages:
          description: Its card. Absent if the request itself is malformed.
          type: array
          items:
            $ref: '#/components/schemas/Message'
        risk:
          description: 'With `too_risky`: the chance of losing a ship.'
          type: number
        status:
          type: integer
        suggestions:
          description: The names that may have been meant.
          type: array
          items:
            type: string
        tables:
          description: How the map's file was read.
          type: array
          items:
            $ref: '#/components/schemas/FileTable'
        title:
          type: string
        type:
          type: string
      required:
      - code
      - detail
      - status
      - suggestions
      - title
      - type
    Removed:
      type: object
      properties:
        agenda:
          description: The entries that went with the ship.
          type: array
          items:
            $ref: '#/components/schemas/AgendaItem'
        summary:
          description: To read aloud.
          type: string
      required:
      - agenda
      - summary
    RepairQuote:
      type: object
      properties:
        chance:
          description: That one check succeeds.
          type: number
        dc:
          type: integer
        drive:
          type: string
          description: 'Today one of: backup, main.'
          x-extensible-enum:
          - backup
          - main
        expected_seconds:
          description: How long the whole repair takes on average.
          anyOf:
          - type: integer
          - type: 'null'
        modifiers:
          type: array
          items:
            $ref: '#/components/schemas/Modifier'
        seconds_per_check:
          type: integer
        ship:
          type: string
        successes:
          description: Those kept from an earlier repair.
          type: integer
        successes_needed:
          type: integer
      required:
      - chance
      - dc
      - drive
      - expected_seconds
      - modifiers
      - seconds_per_check
      - ship
      - successes
      - successes_needed
    Repair:
      type: object
      properties:
        check:
          description: The latest.
          anyOf:
          - $ref: '#/components/schemas/Check'
          - type: 'null'
        claims:
          description: 'For the GM: the fields for which a player''s word was taken.'
          type: object
        dc:
          type: integer
        drive:
          type: string
          description: 'Today one of: backup, main.'
          x-extensible-enum:
          - backup
          - main
        id:
          type: string
        modifiers:
          type: array
          items:
            $ref: '#/components/schemas/Modifier'
        next_check_at:
          anyOf:
          - type: integer
          - type: 'null'
        rolls:
          description: Of the latest check.
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        seconds_per_check:
          type: integer
        ship:
          type: string
        started_at:
          type: integer
        status:
          type: string
          description: 'Today one of: called_off, completed, given_up, under_way, waiting.'
          x-extensible-enum:
          - called_off
          - completed
          - given_up
          - under_way
          - waiting
        successes:
          type: integer
        successes_needed:
          type: integer
        summary:
          description: To read aloud.
          type: string
        tries:
          type: integer
        waiting_for:
          anyOf:
          - $ref: '#/components/schemas/AwaitedRoll'
          - type: 'null'
      required:
      - check
      - dc
      - drive
      - id
      - modifiers
      - next_check_at
      - rolls
      - seconds_per_check
      - ship
      - started_at
      - status
      - successes
      - successes_needed
      - summary
      - tries
      - waiting_for
    ResolvedJump:
      type: object
      properties:
        arrives_at:
          description: Always the planned time.
          anyOf:
          - type: integer
          - type: 'null'
        calculation_seconds:
          type: integer
        check:
          description: Null for players until its moment.
          anyOf:
          - $ref: '#/components/schemas/Check'
          - type: 'null'
        claims:
          description: 'For the GM: the fields for which a player''s word was taken.'
          type: object
        dc:
          anyOf:
          - type: integer
          - type: 'null'
        departs_at:
          type: integer
        drive:
          type: string
          description: 'Today one of: backup, main.'
          x-extensible-enum:
          - backup
          - main
        eta:
          description: '`arrives_at` in real time, while the clock runs.'
          anyOf:
          - type: string
          - type: 'null'
        following:
          description: The quarry.
          anyOf:
          - type: string
          - type: 'null'
        from:
          $ref: '#/components/schemas/Place'
        id:
          type: string
        modifiers:
          type: array
          items:
            $ref: '#/components/schemas/Modifier'
        odds:
          $ref: '#/components/schemas/Odds'
        outcome:
          description: Null for players until the jump ends.
          anyOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
        position:
          description: 'In flight, its square now: the real one for the GM, else as plotted.'
          anyOf:
          - type: string
          - type: 'null'
        posted:
          type: boolean
        rolls:
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        ship:
          type: string
        status:
          type: string
          description: 'Today one of: calculating, ended, in_hyperspace, void, waiting.'
          x-extensible-enum:
          - calculating
          - ended
          - in_hyperspace
          - void
          - waiting
        summary:
          description: To read aloud.
          type: string
        to:
          description: Null while the crew does not know where it leads.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        towards:
          description: Where a shorter hop is heading.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        travel_seconds:
          anyOf:
          - type: integer
          - type: 'null'
        waiting_for:
          anyOf:
          - $ref: '#/components/schemas/AwaitedRoll'
          - type: 'null'
        with:
          description: The rest of its convoy.
          type: array
          items:
            type: string
        working:
          description: How the figures come about, in sentences.
          type: array
          items:
            type: string
        assumed:
          description: What nothing gave.
          anyOf:
          - type: array
            items:
              type: string
              description: 'Today one of: proximity, origin_region, origin_development, destination_region,
                destination_development.'
              x-extensible-enum:
              - proximity
              - origin_region
              - origin_development
              - destination_region
              - destination_development
          - type: 'null'
        calculation:
          description: 'How the course is worked out. Today one of: cached, nav_computer, by_hand, nav_computer_uncharted,
            by_hand_uncharted.'
          type: string
          x-extensible-enum:
          - cached
          - nav_computer
          - by_hand
          - nav_computer_uncharted
          - by_hand_uncharted
        destination:
          anyOf:
          - $ref: '#/components/schemas/D6End'
          - type: 'null'
        origin:
          anyOf:
          - $ref: '#/components/schemas/D6End'
          - type: 'null'
        proximity:
          anyOf:
          - type: string
            description: 'Today one of: same_system, adjacent_system, same_sector, across_sector, border_world,
              adjacent_sector, distant_sector, rest_of_the_way, back_on_course.'
            x-extensible-enum:
            - same_system
            - adjacent_system
            - same_sector
            - across_sector
            - border_world
            - adjacent_sector
            - distant_sector
            - rest_of_the_way
            - back_on_course
          - type: 'null'
        sectors:
          description: Sectors jumped.
          anyOf:
          - type: integer
          - type: 'null'
        travel_time:
          description: What makes up `travel_seconds`.
          anyOf:
          - $ref: '#/components/schemas/D6TravelTime'
          - type: 'null'
        rounds:
          description: Full rounds that the steps take at the table.
          type: integer
        squares:
          description: The distance plotted.
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - arrives_at
      - calculation_seconds
      - check
      - dc
      - departs_at
      - drive
      - eta
      - following
      - from
      - id
      - modifiers
      - odds
      - outcome
      - position
      - posted
      - rolls
      - ship
      - status
      - summary
      - to
      - towards
      - travel_seconds
      - waiting_for
      - with
      - working
    Roll:
      type: object
      properties:
        complication:
          description: The wild die showed a 1.
          type: boolean
        dice:
          type: string
        faces:
          type: array
          items:
            type: integer
        name:
          type: string
        ship:
          description: The ship of the convoy, if not its leader.
          type: string
        supplied:
          type: boolean
        sure:
          description: No dice were thrown for it.
          type: boolean
        total:
          type: integer
      required:
      - name
      - total
    RowRemark:
      type: object
      properties:
        reason:
          type: string
        row:
          description: As a spreadsheet numbers it, or the position in a JSON list.
          type: integer
        sheet:
          description: The sheet, or the JSON key, that it is under.
          type: string
      required:
      - reason
      - row
    RuleSetDescription:
      type: object
      properties:
        chosen_by_plans:
          description: Jump fields that a plan sets itself.
          type: array
          items:
            type: string
        crew_rolls:
          description: The crew's checks during a jump.
          type: array
          items:
            type: string
        gm_rolls:
          type: array
          items:
            type: string
        has_surveys:
          type: boolean
        house_rules:
          type: array
          items:
            $ref: '#/components/schemas/ServedField'
        jump:
          type: array
          items:
            $ref: '#/components/schemas/ServedField'
        plans_to_a_date:
          description: Whether a plan takes `arrive_by`.
          type: boolean
        repair:
          type: array
          items:
            $ref: '#/components/schemas/ServedField'
        repair_roll:
          type: string
        sheet:
          description: How to show the rule set's ship fields.
          type: array
          items:
            $ref: '#/components/schemas/SheetFieldDescription'
        sheet_defaults:
          type: object
        ship:
          type: array
          items:
            $ref: '#/components/schemas/ServedField'
        starter_sheet:
          description: A capable crew's fields, for a first ship.
          type: object
        title:
          type: string
      required:
      - chosen_by_plans
      - crew_rolls
      - gm_rolls
      - has_surveys
      - house_rules
      - jump
      - plans_to_a_date
      - repair
      - repair_roll
      - sheet
      - sheet_defaults
      - ship
      - starter_sheet
      - title
    Sector:
      type: object
      properties:
        adjacent:
          description: Every neighbour, whichever side named the border.
          type: array
          items:
            type: string
        name:
          type: string
        named_by:
          description: The neighbours whose own `adjacent` names this sector.
          type: array
          items:
            type: string
        system_count:
          type: integer
        systems:
          description: Its first 100 worlds, by name.
          type: array
          items:
            type: string
      required:
      - adjacent
      - name
      - named_by
      - system_count
      - systems
    SeenArrival:
      description: Another crew's ship comes out of hyperspace.
      type: object
      properties:
        also_here:
          description: 'In the event of its arrival: the ships that it finds.'
          type: array
          items:
            type: string
        location:
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        ship:
          type: string
        with:
          description: The rest of its convoy.
          type: array
          items:
            type: string
      required:
      - location
      - ship
      - with
    SeenVoiding:
      description: Another crew's jump is called off.
      type: object
      properties:
        id:
          type: string
        ship:
          type: string
      required:
      - id
      - ship
    ServedField:
      type: object
      properties:
        blank:
          description: What it means to leave it empty.
          anyOf:
          - type: string
          - type: 'null'
        choices:
          type: array
          items:
            $ref: '#/components/schemas/Choice'
        description:
          type: string
        gm_only:
          type: boolean
        hint:
          anyOf:
          - type: string
          - type: 'null'
        key:
          description: Its place in the request, such as `origin/region`.
          type: string
        label:
          type: string
        section:
          anyOf:
          - type: string
            description: 'Today one of: condition, course.'
            x-extensible-enum:
            - condition
            - course
          - type: 'null'
        type:
          type: string
          description: 'Today one of: choice, duration, flag, names, number, percent, table, text.'
          x-extensible-enum:
          - choice
          - duration
          - flag
          - names
          - number
          - percent
          - table
          - text
      required:
      - blank
      - choices
      - description
      - gm_only
      - hint
      - key
      - label
      - section
      - type
    SheetFieldDescription:
      type: object
      properties:
        always_shown:
          description: Worth showing even at its default.
          type: boolean
        condition:
          description: Play changes it, and a PUT keeps it.
          type: boolean
        harm:
          description: Anything but its default is damage.
          type: boolean
        key:
          type: string
        label:
          type: string
        signed:
          description: A bonus, written with its sign.
          type: boolean
      required:
      - always_shown
      - condition
      - harm
      - key
      - label
      - signed
    ShipDetails:
      type: object
      properties:
        activity:
          anyOf:
          - type: object
          - type: 'null'
        cached_jumps:
          type: array
          items:
            $ref: '#/components/schemas/CachedJump'
        can_redirect:
          description: Whether `orders` has `redirect`.
          type: boolean
        carried_on:
          description: The jump of the carrier that it is aboard.
          anyOf:
          - $ref: '#/components/schemas/Jump'
          - type: 'null'
        carriers:
          description: The ships that it can dock in.
          type: array
          items:
            type: string
        crewed:
          description: Players crew it.
          type: boolean
        escorts:
          description: The ships that can join it in a convoy.
          type: array
          items:
            type: string
        fields:
          description: 'For the GM: those that it has up.'
          type: array
          items:
            $ref: '#/components/schemas/Interdiction'
        followable:
          description: The traces that it can follow, the latest first.
          type: array
          items:
            $ref: '#/components/schemas/Trace'
        halted:
          description: A voyage that halted, if it has not jumped since.
          anyOf:
          - $ref: '#/components/schemas/Voyage'
          - type: 'null'
        latest:
          description: The id of its last entry in `events`, as a rider too.
          anyOf:
          - type: string
          - type: 'null'
        launches:
          description: The ships that can be launched from it.
          type: array
          items:
            type: string
        notes:
          description: Those about it, and about where it is.
          type: array
          items:
            $ref: '#/components/schemas/Note'
        orders:
          description: What this token can order it to do now.
          type: array
          items:
            type: string
            description: 'Today one of: cache, discover, interdict, interrupt, jump, launch, pursue, redirect,
              repair, restock, sublight, survey.'
            x-extensible-enum:
            - cache
            - discover
            - interdict
            - interrupt
            - jump
            - launch
            - pursue
            - redirect
            - repair
            - restock
            - sublight
            - survey
        place:
          description: Its location in words, as its card has it.
          anyOf:
          - type: string
          - type: 'null'
        read_aloud:
          description: Its jump so far, as its crew may be told it.
          anyOf:
          - type: string
          - type: 'null'
        ship:
          $ref: '#/components/schemas/Ship'
        standing:
          description: Its standing order.
          anyOf:
          - type: object
          - type: 'null'
      required:
      - activity
      - cached_jumps
      - can_redirect
      - carried_on
      - carriers
      - crewed
      - escorts
      - fields
      - followable
      - halted
      - latest
      - launches
      - notes
      - orders
      - place
      - read_aloud
      - ship
      - standing
    Ship:
      description: All but its name and where it is, is only for the GM and the ship's crew.
      type: object
      properties:
        aboard:
          description: Its carrier. Null if it has none, or that is hidden.
          anyOf:
          - type: string
          - type: 'null'
        activity:
          description: Its jump, repair, survey or sublight.
          anyOf:
          - $ref: '#/components/schemas/Reference'
          - type: 'null'
        backup_hyperdrive:
          anyOf:
          - type: number
          - type: 'null'
        carrying:
          description: The ships that are docked in it.
          type: array
          items:
            type: string
        consumables:
          description: In seconds. Null if supplies are not counted.
          anyOf:
          - type: integer
          - type: 'null'
        drives:
          $ref: '#/components/schemas/Drives'
        hidden:
          type: boolean
        hyperdrive:
          anyOf:
          - type: number
          - type: 'null'
        like:
          description: 'In the reply to an edit: the model or ship that it copied.'
          type: string
        location:
          description: Null in hyperspace.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        lost:
          description: True until it has surveyed where it came out.
          type: boolean
        name:
          type: string
        party:
          type: boolean
        rolled:
          description: For a request that gave dice as a length of time. Each has its unit as its name.
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        standing_order:
          description: Its pursuit or voyage.
          anyOf:
          - $ref: '#/components/schemas/Reference'
          - type: 'null'
        status:
          type: string
          description: 'Today one of: idle, aboard, repairing, surveying, at_sublight, calculating, in_hyperspace,
            destroyed.'
          x-extensible-enum:
          - idle
          - aboard
          - repairing
          - surveying
          - at_sublight
          - calculating
          - in_hyperspace
          - destroyed
        sublight_hours:
          description: How far out from port it is, if it is not in port.
          type: integer
        sublight_label:
          description: 'For its crew: what the order called that spot.'
          type: string
        supplies_seconds:
          description: What is left of them.
          anyOf:
          - type: integer
          - type: 'null'
        waiting_for:
          anyOf:
          - $ref: '#/components/schemas/AwaitedRoll'
          - type: 'null'
        astrogation:
          anyOf:
          - type: string
            maxLength: 200
            examples:
            - 4D+2
            description: For jumps, and for fine-tuning in a resonance. Default `2D`.
          - type: integer
            minimum: -1000
            maximum: 1000
            description: The skill bonus for jumps. Default 0.
        piloting:
          type: string
          maxLength: 200
          examples:
          - 4D+2
          description: For turbulence and mass shadows. Default `2D`.
        repair:
          type: string
          maxLength: 200
          examples:
          - 4D+2
          description: For repairing a drive. Default `2D`.
        survival:
          type: string
          maxLength: 200
          examples:
          - 4D+2
          description: For shutting down a damaged drive. Default `2D`.
        hull:
          type: string
          maxLength: 200
          examples:
          - 4D+2
          description: Resists damage. Default `2D`.
        nav_computer:
          type: boolean
          description: Has a nav computer. Default true.
        charts:
          type: boolean
          description: Carries star charts. Default true.
        long_range_sensors:
          type: boolean
          description: Can fix places beyond the adjacent systems. Default false.
        jump_memory:
          type: integer
          minimum: 0
          maximum: 100
          description: How many cached jumps it holds. Default 10.
        damage:
          type: string
          maxLength: 200
          description: 'The ship''s damage level. Default `none`. Today one of: none, light, heavy, severe,
            destroyed.'
          x-extensible-enum:
          - none
          - light
          - heavy
          - severe
          - destroyed
        private_charts:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 1000
          description: Places and lanes that this ship has charts of.
        sure:
          type: boolean
          description: Its checks pass without dice. Default false.
        mechanics:
          type: integer
          minimum: -1000
          maximum: 1000
          description: The skill bonus for repairs. Default 0.
        trained_pilot:
          type: boolean
          description: Can read an unposted course. Default true.
      required:
      - location
      - name
    ShownNote:
      type: object
      properties:
        about:
          anyOf:
          - $ref: '#/components/schemas/NamedThing'
          - type: string
            description: 'Today one of: hyperspace.'
            x-extensible-enum:
            - hyperspace
        id:
          description: The note's.
          type: string
        ship:
          description: The ship on whose jump it shows.
          anyOf:
          - type: string
          - type: 'null'
        text:
          description: With its rolls filled in.
          type: string
      required:
      - about
      - id
      - ship
      - text
    Slot:
      type: object
      properties:
        field:
          type: string
        keywords:
          description: The words that may come before it.
          type: array
          items:
            type: string
        many:
          description: It may be a list.
          type: boolean
        needs_keyword:
          type: boolean
        required:
          description: False too where there is a default, as for the only ship.
          type: boolean
        takes:
          description: Such as `ship`, `place`, `time` or `text`.
          type: string
      required:
      - field
      - keywords
      - many
      - needs_keyword
      - required
      - takes
    Strike:
      type: object
      properties:
        at:
          description: The game time at which it will be pulled out.
          type: integer
        ship:
          description: The ship that leads the jump.
          type: string
      required:
      - at
      - ship
    Sublight:
      type: object
      properties:
        arrives_at:
          description: Or when it was called off.
          type: integer
        hours:
          description: How long the whole flight takes.
          type: integer
        id:
          type: string
        place:
          $ref: '#/components/schemas/Place'
        ship:
          type: string
        started_at:
          type: integer
        status:
          type: string
          description: 'Today one of: called_off, completed, under_way.'
          x-extensible-enum:
          - called_off
          - completed
          - under_way
        sublight_hours:
          description: How far out it ends. 0 is in port.
          type: integer
        summary:
          description: To read aloud.
          type: string
        to:
          description: The order's label, or the ship that it flies to.
          anyOf:
          - type: string
          - type: 'null'
      required:
      - arrives_at
      - hours
      - id
      - place
      - ship
      - started_at
      - status
      - sublight_hours
      - summary
      - to
    Supplies:
      type: object
      properties:
        consumables:
          type: integer
        ship:
          type: string
        supplies_seconds:
          type: integer
      required:
      - consumables
      - ship
      - supplies_seconds
    Survey:
      type: object
      properties:
        bounty:
          description: Credits for the scan of a hazard that is there.
          anyOf:
          - type: integer
          - type: 'null'
        duration:
          type: integer
        ends_at:
          type: integer
        id:
          type: string
        place:
          $ref: '#/components/schemas/Place'
        rolled:
          description: For a request that gave dice as a length of time. Each has its unit as its name.
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        ship:
          type: string
        started_at:
          type: integer
        status:
          type: string
          description: 'Today one of: called_off, completed, under_way.'
          x-extensible-enum:
          - called_off
          - completed
          - under_way
        summary:
          description: To read aloud.
          type: string
      required:
      - bounty
      - duration
      - ends_at
      - id
      - place
      - ship
      - started_at
      - status
      - summary
    System:
      type: object
      properties:
        charted:
          anyOf:
          - type: boolean
          - type: 'null'
        development:
          anyOf:
          - type: string
            description: 'Today one of: charted_only, developing, fringe, industrial, uncharted.'
            x-extensible-enum:
            - charted_only
            - developing
            - fringe
            - industrial
            - uncharted
          - type: 'null'
        grid:
          anyOf:
          - type: string
          - type: 'null'
        hidden:
          type: boolean
        name:
          type: string
        neighbours:
          description: The systems whose distance the GM has stored.
          type: object
          additionalProperties:
            type: string
            description: 'Today one of: across_sector, adjacent_sector, adjacent_system, border_world,
              same_sector, same_system.'
            x-extensible-enum:
            - across_sector
            - adjacent_sector
            - adjacent_system
            - border_world
            - same_sector
            - same_system
        region:
          description: As the map wrote it.
          anyOf:
          - type: string
          - type: 'null'
        region_assumed:
          description: It has just been given its sector's region.
          type: boolean
        sector:
          anyOf:
          - type: string
          - type: 'null'
        surroundings:
          description: What is there, if it was a discovery.
          type: string
      required:
      - charted
      - development
      - grid
      - hidden
      - name
      - neighbours
      - region
      - sector
    TableInBrief:
      type: object
      properties:
        dice:
          description: Null for a table of weights.
          anyOf:
          - type: string
          - type: 'null'
        name:
          type: string
        row_count:
          type: integer
      required:
      - dice
      - name
      - row_count
    TableRow:
      type: object
      properties:
        from:
          type: integer
        text:
          type: string
        to:
          type: integer
        weight:
          type: integer
      required:
      - text
    Table:
      type: object
      properties:
        dice:
          description: Null for a table of weights.
          anyOf:
          - type: string
          - type: 'null'
        name:
          type: string
        row_count:
          type: integer
        rows:
          type: array
          items:
            $ref: '#/components/schemas/TableRow'
        summary:
          description: To read aloud.
          type: string
        text:
          description: The same as lines, to edit and to save again.
          type: string
      required:
      - dice
      - name
      - row_count
      - rows
      - summary
      - text
    Trace:
      type: object
      properties:
        amended_to:
          description: 'For the GM: where it really goes. A follower flies to `to`.'
          $ref: '#/components/schemas/Place'
        cold:
          description: It is past the house rule `trace_lifetime`.
          type: boolean
        departed_at:
          type: integer
        from:
          $ref: '#/components/schemas/Place'
        id:
          type: string
        posted:
          type: boolean
        ship:
          type: string
        to:
          description: Null where the course is not known.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        with:
          description: The rest of its convoy.
          type: array
          items:
            type: string
        witnesses:
          description: 'For the GM: those added by hand.'
          type: array
          items:
            type: string
      required:
      - cold
      - departed_at
      - from
      - id
      - posted
      - ship
      - to
      - with
    Undone:
      type: object
      properties:
        date:
          description: The same in the campaign's calendar.
          type: string
        now:
          description: Seconds from the campaign's start.
          type: integer
        rate:
          description: Game seconds a real second.
          type: number
        undo:
          description: 'For the GM: what undo would take back.'
          anyOf:
          - type: string
          - type: 'null'
        undo_warning:
          description: 'For the GM: the time that undo would rewind too.'
          type: string
        undone:
          description: What was taken back.
          type: string
      required:
      - date
      - now
      - rate
      - undone
    Verb:
      type: object
      properties:
        about:
          type: string
        aliases:
          type: array
          items:
            type: string
        example:
          type: string
        form:
          description: As `help` shows it.
          type: string
        name:
          type: string
        options:
          description: One phrase for each. Others are understood too.
          type: array
          items:
            $ref: '#/components/schemas/Option'
        slots:
          type: array
          items:
            $ref: '#/components/schemas/Slot'
      required:
      - about
      - aliases
      - example
      - form
      - name
      - options
      - slots
    Voyage:
      description: '`chance` and `ahead` are null for players when the GM ordered the voyage.'
      type: object
      properties:
        accept_risk:
          description: Null leaves it to `confirm_above`. Players are not told the GM's figure.
          anyOf:
          - type: number
          - type: 'null'
        ahead:
          description: The legs not yet ordered.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/LegAhead'
          - type: 'null'
        because_of:
          description: The ship that `reason` is about, if not the leader.
          anyOf:
          - type: string
          - type: 'null'
        chance:
          description: Of the plan being flown, when it was made.
          anyOf:
          - type: number
          - type: 'null'
        held:
          description: The clock stopped at its arrival, and it goes on when time moves.
          type: boolean
        id:
          type: string
        legs:
          description: The ids of its jumps so far.
          type: array
          items:
            type: string
        min_chance:
          type: number
        reason:
          description: Null also if it is about a hidden ship.
          anyOf:
          - type: string
            description: 'Today one of: caught, cannot_repair, no_drive, too_risky, no_route, kept_for_gm,
              max_legs, pulled_out, interdicted, gravity_well, moved, destroyed, interrupted, leg_voided,
              repair_called_off, ship_deleted.'
            x-extensible-enum:
            - caught
            - cannot_repair
            - no_drive
            - too_risky
            - no_route
            - kept_for_gm
            - max_legs
            - pulled_out
            - interdicted
            - gravity_well
            - moved
            - destroyed
            - interrupted
            - leg_voided
            - repair_called_off
            - ship_deleted
          - type: 'null'
        resume:
          description: 'Once halted: the body of a voyage that takes it up again.'
          anyOf:
          - type: object
          - type: 'null'
        risk:
          description: 'With the reason `too_risky`: that jump''s chance of losing a ship.'
          anyOf:
          - type: number
          - type: 'null'
        ship:
          type: string
        status:
          type: string
          description: 'Today one of: under_way, completed, halted, called_off.'
          x-extensible-enum:
          - under_way
          - completed
          - halted
          - called_off
        summary:
          description: To read aloud.
          type: string
        to:
          description: Null for players while it is a hidden system.
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
        with:
          description: The rest of its convoy.
          type: array
          items:
            type: string
      required:
      - accept_risk
      - ahead
      - because_of
      - chance
      - held
      - id
      - legs
      - min_chance
      - reason
      - resume
      - risk
      - ship
      - status
      - summary
      - to
      - with
    Webhook:
      type: object
      properties:
        audience:
          type: string
          description: 'Today one of: gm, players.'
          x-extensible-enum:
          - gm
          - players
        caught_up:
          type: boolean
        cursor:
          description: The last event dealt with, or `0`.
          type: string
        disabled_reason:
          anyOf:
          - type: string
            description: 'Today one of: by_gm, forbidden, gone, imported, kept_failing, needs_thread.'
            x-extensible-enum:
            - by_gm
            - forbidden
            - gone
            - imported
            - kept_failing
            - needs_thread
          - type: 'null'
        enabled:
          type: boolean
        events:
          description: Types and families such as `jump.*`. Empty for all.
          type: array
          items:
            type: string
        failures:
          description: Attempts at the next event so far.
          type: integer
        format:
          type: string
          description: 'Today one of: discord, slack, standard.'
          x-extensible-enum:
          - discord
          - slack
          - standard
        host:
          description: The part of the URL that is safe to show.
          anyOf:
          - type: string
          - type: 'null'
        id:
          type: string
        label:
          anyOf:
          - type: string
          - type: 'null'
        last_error:
          description: Why the latest of them failed, or else the last test.
          anyOf:
          - type: string
          - type: 'null'
        next_attempt_at:
          description: While an event waits to be tried again.
          anyOf:
          - type: string
          - type: 'null'
        passed_over:
          description: The ids of the latest events that it rejected while it took others.
          type: array
          items:
            type: string
        status:
          type: string
          description: 'Today one of: active, disabled, failing.'
          x-extensible-enum:
          - active
          - disabled
          - failing
        summary:
          description: Its state in words, and what to do about it.
          type: string
        url:
          description: Often a secret itself. Null after an import.
          anyOf:
          - type: string
          - type: 'null'
        waiting:
          description: 'Unless active: its events among the next 200 unsent.'
          type: integer
      required:
      - audience
      - caught_up
      - cursor
      - disabled_reason
      - enabled
      - events
      - failures
      - format
      - host
      - id
      - label
      - last_error
      - next_attempt_at
      - passed_over
      - status
      - summary
      - url
    WebhookWithSecret:
      type: object
      properties:
        audience:
          type: string
          description: 'Today one of: gm, players.'
          x-extensible-enum:
          - gm
          - players
        caught_up:
          type: boolean
        cursor:
          description: The last event dealt with, or `0`.
          type: string
        disabled_reason:
          anyOf:
          - type: string
            description: 'Today one of: by_gm, forbidden, gone, imported, kept_failing, needs_thread.'
            x-extensible-enum:
            - by_gm
            - forbidden
            - gone
            - imported
            - kept_failing
            - needs_thread
          - type: 'null'
        enabled:
          type: boolean
        events:
          description: Types and families such as `jump.*`. Empty for all.
          type: array
          items:
            type: string
        failures:
          description: Attempts at the next event so far.
          type: integer
        format:
          type: string
          description: 'Today one of: discord, slack, standard.'
          x-extensible-enum:
          - discord
          - slack
          - standard
        host:
          description: The part of the URL that is safe to show.
          anyOf:
          - type: string
          - type: 'null'
        id:
          type: string
        label:
          anyOf:
          - type: string
          - type: 'null'
        last_error:
          description: Why the latest of them failed, or else the last test.
          anyOf:
          - type: string
          - type: 'null'
        next_attempt_at:
          description: While an event waits to be tried again.
          anyOf:
          - type: string
          - type: 'null'
        passed_over:
          description: The ids of the latest events that it rejected while it took others.
          type: array
          items:
            type: string
        secret:
          description: Shown only this once.
          type: string
        status:
          type: string
          description: 'Today one of: active, disabled, failing.'
          x-extensible-enum:
          - active
          - disabled
          - failing
        summary:
          description: Its state in words, and what to do about it.
          type: string
        url:
          description: Often a secret itself. Null after an import.
          anyOf:
          - type: string
          - type: 'null'
        waiting:
          description: 'Unless active: its events among the next 200 unsent.'
          type: integer
      required:
      - audience
      - caught_up
      - cursor
      - disabled_reason
      - enabled
      - events
      - failures
      - format
      - host
      - id
      - label
      - last_error
      - next_attempt_at
      - passed_over
      - secret
      - status
      - summary
      - url
    SagaRolls:
      type: object
      properties:
        astrogation:
          description: The astrogation roll.
          anyOf:
          - type: integer
            minimum: -1000
            maximum: 1000
          - type: array
            items:
              type: integer
              minimum: -1000
              maximum: 1000
            maxItems: 1000
        mechanics:
          description: The mechanics roll.
          anyOf:
          - type: integer
            minimum: -1000
            maximum: 1000
          - type: array
            items:
              type: integer
              minimum: -1000
              maximum: 1000
            maxItems: 1000
        overstress:
          description: The overstress roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 100
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 100
            maxItems: 1000
      additionalProperties: false
    SagaJumpOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        with:
          description: Further ships at the same place, which jump on this one's check and come out with
            it.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        follow:
          description: A trace's id, or a ship's name for its latest departure from here.
          type: string
          minLength: 1
          maxLength: 80
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/SagaRolls'
        squares:
          description: The distance, in place of the map's.
          type: integer
          minimum: 1
          maximum: 1000
        stop_after:
          description: Plot only this many squares of the way.
          type: integer
          minimum: 1
          maximum: 1000
        in_combat:
          description: 'Shots are being fired: -5.'
          type: boolean
        moving:
          description: 'The ship moved during the steps: -5.'
          type: boolean
        rushed:
          description: 'Steps folded into another round: -5 each.'
          type: integer
          minimum: 0
          maximum: 2
        slowed_days:
          description: 'Days added: +1 each to the roll and the DC.'
          type: integer
          minimum: 0
          maximum: 10000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
      required:
      - ship
      additionalProperties: false
    SagaVoyageOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        with:
          description: Further ships at the same place, which jump on this one's check and come out with
            it.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        min_chance:
          description: The least chance that every leg goes well. Default 0.9.
          type: number
          minimum: 0
          maximum: 1
        via:
          description: Places to call at, in order.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 10
        avoid:
          description: Systems, squares, sectors or regions not to stop in.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 200
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/SagaRolls'
        squares:
          description: The distance, in place of the map's.
          type: integer
          minimum: 1
          maximum: 1000
        stop_after:
          description: Plot only this many squares of the way.
          type: integer
          minimum: 1
          maximum: 1000
        in_combat:
          description: 'Shots are being fired: -5.'
          type: boolean
        moving:
          description: 'The ship moved during the steps: -5.'
          type: boolean
        rushed:
          description: 'Steps folded into another round: -5 each.'
          type: integer
          minimum: 0
          maximum: 2
        slowed_days:
          description: 'Days added: +1 each to the roll and the DC.'
          type: integer
          minimum: 0
          maximum: 10000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
      required:
      - ship
      - to
      additionalProperties: false
    SagaAgendaEntry:
      type: object
      properties:
        at:
          description: 'When it is due: a date, or a game time.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
        in:
          description: Or how long from now.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
        every:
          description: 'It repeats this often: at least an hour.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        until:
          description: The last time at which it may repeat.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
          - type: 'null'
        note:
          description: What to be reminded of. `[[2d6]]` is rolled.
          type: string
          maxLength: 500
        audience:
          description: 'Who hears of a note. Default: `gm` for the GM''s. One crew hears only when it
            is due.'
          anyOf:
          - type: string
            maxLength: 200
            enum:
            - gm
            - players
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        ship:
          description: With `place`, makes the note a deadline for this ship.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: 'null'
        place:
          description: Where that ship is due. Another ship stands for where it is now.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
          - type: 'null'
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        jump:
          description: The body for POST /v1/jumps, to be ordered then.
          $ref: '#/components/schemas/SagaJumpOrder'
        voyage:
          description: The body for POST /v1/voyages, to be ordered then.
          $ref: '#/components/schemas/SagaVoyageOrder'
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
      additionalProperties: false
    D6Rolls:
      type: object
      properties:
        astrogation:
          description: The astrogation roll.
          anyOf:
          - type: integer
            minimum: -1000
            maximum: 1000
          - type: array
            items:
              type: integer
              minimum: -1000
              maximum: 1000
            maxItems: 1000
        piloting:
          description: The piloting roll.
          anyOf:
          - type: integer
            minimum: -1000
            maximum: 1000
          - type: array
            items:
              type: integer
              minimum: -1000
              maximum: 1000
            maxItems: 1000
        fine_tune:
          description: The fine tune roll.
          anyOf:
          - type: integer
            minimum: -1000
            maximum: 1000
          - type: array
            items:
              type: integer
              minimum: -1000
              maximum: 1000
            maxItems: 1000
        survival:
          description: The survival roll.
          anyOf:
          - type: integer
            minimum: -1000
            maximum: 1000
          - type: array
            items:
              type: integer
              minimum: -1000
              maximum: 1000
            maxItems: 1000
        repair:
          description: The repair roll.
          anyOf:
          - type: integer
            minimum: -1000
            maximum: 1000
          - type: array
            items:
              type: integer
              minimum: -1000
              maximum: 1000
            maxItems: 1000
        mishap:
          description: The mishap roll. GM only.
          anyOf:
          - type: integer
            minimum: 2
            maximum: 12
          - type: array
            items:
              type: integer
              minimum: 2
              maximum: 12
            maxItems: 1000
        mishap_row:
          description: The mishap row roll. GM only.
          anyOf:
          - type: integer
            minimum: 2
            maximum: 1000
          - type: array
            items:
              type: integer
              minimum: 2
              maximum: 1000
            maxItems: 1000
        distance:
          description: The distance roll. GM only.
          anyOf:
          - type: integer
            minimum: 3
            maximum: 18
          - type: array
            items:
              type: integer
              minimum: 3
              maximum: 18
            maxItems: 1000
        damage:
          description: The damage roll. GM only.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 1000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 1000
            maxItems: 1000
        hull:
          description: The hull roll. GM only.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 1000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 1000
            maxItems: 1000
        crew_damage:
          description: The crew damage roll. GM only.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 1000
          - type: array
            items:
              type: integer
              minimum: 0
              maximum: 1000
            maxItems: 1000
        system_hit:
          description: The system hit roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 6
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 6
            maxItems: 1000
        sublight:
          description: The sublight roll. GM only.
          anyOf:
          - type: integer
            minimum: 2
            maximum: 12
          - type: array
            items:
              type: integer
              minimum: 2
              maximum: 12
            maxItems: 1000
        off_course:
          description: The off course roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 12
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 12
            maxItems: 1000
        truncated:
          description: The truncated roll. GM only.
          anyOf:
          - type: integer
            minimum: 2
            maximum: 12
          - type: array
            items:
              type: integer
              minimum: 2
              maximum: 12
            maxItems: 1000
        drift:
          description: The drift roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 6
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 6
            maxItems: 1000
        hazard_charted:
          description: The hazard charted roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 100
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 100
            maxItems: 1000
        bounty:
          description: The bounty roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 6
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 6
            maxItems: 1000
        dwarf_system:
          description: The dwarf system roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 100
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 100
            maxItems: 1000
        debris_diameter:
          description: The debris diameter roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 6
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 6
            maxItems: 1000
        dwarf_diameter:
          description: The dwarf diameter roll. GM only.
          anyOf:
          - type: integer
            minimum: 2
            maximum: 12
          - type: array
            items:
              type: integer
              minimum: 2
              maximum: 12
            maxItems: 1000
        dwarf_distance:
          description: The dwarf distance roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 2
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 2
            maxItems: 1000
        dwarf_has_star:
          description: The dwarf has star roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 100
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 100
            maxItems: 1000
        system_distance:
          description: The system distance roll. GM only.
          anyOf:
          - type: integer
            minimum: 5
            maximum: 30
          - type: array
            items:
              type: integer
              minimum: 5
              maximum: 30
            maxItems: 1000
        planets:
          description: The planets roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 6
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 6
            maxItems: 1000
        system_status:
          description: The system status roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 100
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 100
            maxItems: 1000
        other_ship:
          description: The other ship roll. GM only.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 100
          - type: array
            items:
              type: integer
              minimum: 1
              maximum: 100
            maxItems: 1000
      additionalProperties: false
    D6EndFacts:
      type: object
      properties:
        region:
          description: 'Also read as people write it: `Mid Rim`, `Hutt Space`.'
          type: string
          maxLength: 200
          enum:
          - inner_core
          - core
          - colonies
          - inner_rim
          - expansion_region
          - mid_rim
          - outer_rim
          - unknown_space
        development:
          description: Assumed from the region when nothing gives it.
          type: string
          maxLength: 200
          enum:
          - industrial
          - developing
          - fringe
          - charted_only
          - uncharted
        charted:
          description: Whether this ship has the place charted.
          type: boolean
      additionalProperties: false
    D6JumpOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        with:
          description: Further ships at the same place, which jump on this one's check and come out with
            it.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        follow:
          description: A trace's id, or a ship's name for its latest departure from here.
          type: string
          minLength: 1
          maxLength: 80
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/D6Rolls'
        proximity:
          description: The distance, in place of the map's.
          type: string
          maxLength: 200
          enum:
          - same_system
          - adjacent_system
          - same_sector
          - across_sector
          - border_world
          - adjacent_sector
        sectors:
          description: 'The distance in sectors: +5 each.'
          type: integer
          minimum: 1
          maximum: 1000
        origin:
          description: Facts about the origin, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        destination:
          description: Facts about the destination, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        trade_route:
          description: '-5, and no regional factor. Default: both ends are on one lane.'
          type: boolean
        trade_route_discount:
          description: The percentage that the route saves. Default 15.
          type: integer
          minimum: 10
          maximum: 20
        cached:
          description: '1 minute to calculate. Default: the ship has cached this jump.'
          type: boolean
        mass_shadow:
          description: 'The ship is in a mass shadow: +15.'
          type: boolean
        redirect:
          description: 'Jump anew from within hyperspace: +30.'
          type: boolean
        waive_range:
          description: 'GM: reach past the adjacent systems without long-range sensors.'
          type: boolean
        travel_hours_added:
          description: '-1 for each 2 hours, down to -10. Negative cuts: +2 an hour, or +4 on a trade
            route.'
          type: number
          minimum: -100000
          maximum: 100000
        calculation_minutes_added:
          description: With a nav computer and a charted destination, -1 an hour down to -10, and a cut
            is +1 for each 2 minutes. Otherwise a cut is +1 an hour.
          type: integer
          minimum: -1000000
          maximum: 1000000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
      required:
      - ship
      additionalProperties: false
    D6VoyageOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        with:
          description: Further ships at the same place, which jump on this one's check and come out with
            it.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        arrive_by:
          description: Asks for the safest way that arrives by then, whatever `min_chance` is.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
        min_chance:
          description: The least chance that every leg goes well. Default 0.9.
          type: number
          minimum: 0
          maximum: 1
        via:
          description: Places to call at, in order.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 10
        avoid:
          description: Systems, squares, sectors or regions not to stop in.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 200
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/D6Rolls'
        proximity:
          description: The distance, in place of the map's.
          type: string
          maxLength: 200
          enum:
          - same_system
          - adjacent_system
          - same_sector
          - across_sector
          - border_world
          - adjacent_sector
        sectors:
          description: 'The distance in sectors: +5 each.'
          type: integer
          minimum: 1
          maximum: 1000
        origin:
          description: Facts about the origin, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        destination:
          description: Facts about the destination, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        trade_route:
          description: '-5, and no regional factor. Default: both ends are on one lane.'
          type: boolean
        trade_route_discount:
          description: The percentage that the route saves. Default 15.
          type: integer
          minimum: 10
          maximum: 20
        cached:
          description: '1 minute to calculate. Default: the ship has cached this jump.'
          type: boolean
        mass_shadow:
          description: 'The ship is in a mass shadow: +15.'
          type: boolean
        redirect:
          description: 'Jump anew from within hyperspace: +30.'
          type: boolean
        waive_range:
          description: 'GM: reach past the adjacent systems without long-range sensors.'
          type: boolean
        travel_hours_added:
          description: '-1 for each 2 hours, down to -10. Negative cuts: +2 an hour, or +4 on a trade
            route.'
          type: number
          minimum: -100000
          maximum: 100000
        calculation_minutes_added:
          description: With a nav computer and a charted destination, -1 an hour down to -10, and a cut
            is +1 for each 2 minutes. Otherwise a cut is +1 an hour.
          type: integer
          minimum: -1000000
          maximum: 1000000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
      required:
      - ship
      - to
      additionalProperties: false
    D6AgendaEntry:
      type: object
      properties:
        at:
          description: 'When it is due: a date, or a game time.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
        in:
          description: Or how long from now.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
        every:
          description: 'It repeats this often: at least an hour.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        until:
          description: The last time at which it may repeat.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
          - type: 'null'
        note:
          description: What to be reminded of. `[[2d6]]` is rolled.
          type: string
          maxLength: 500
        audience:
          description: 'Who hears of a note. Default: `gm` for the GM''s. One crew hears only when it
            is due.'
          anyOf:
          - type: string
            maxLength: 200
            enum:
            - gm
            - players
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        ship:
          description: With `place`, makes the note a deadline for this ship.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: 'null'
        place:
          description: Where that ship is due. Another ship stands for where it is now.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
          - type: 'null'
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        jump:
          description: The body for POST /v1/jumps, to be ordered then.
          $ref: '#/components/schemas/D6JumpOrder'
        voyage:
          description: The body for POST /v1/voyages, to be ordered then.
          $ref: '#/components/schemas/D6VoyageOrder'
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
      additionalProperties: false
    Restock:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
      required:
      - ship
      additionalProperties: false
    InterdictionOrder:
      type: object
      properties:
        ship:
          description: 'The interdictor: at rest, at a place with a square.'
          type: string
          minLength: 1
          maxLength: 80
        targets:
          minLength: 1
          description: 'The only ships that it takes. Default: all but its `spares`.'
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        spares:
          description: Ships that it lets pass.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
      required:
      - ship
      additionalProperties: false
    BeaconOrder:
      type: object
      properties:
        ship:
          description: The tracker, which gets the signals.
          type: string
          minLength: 1
          maxLength: 80
        quarry:
          description: The ship that the beacon is planted on.
          type: string
          minLength: 1
          maxLength: 80
      required:
      - quarry
      - ship
      additionalProperties: false
    SagaHouseRules:
      type: object
      properties:
        days_per_week:
          description: Default 7. The galactic calendar has 5.
          type: integer
          minimum: 1
          maximum: 30
        calendar:
          description: 'The galactic date on which the campaign starts. Default none: it starts on Day
            0.'
          anyOf:
          - type: object
            properties:
              year:
                type: integer
                minimum: 0
                maximum: 100000
              era:
                type: string
                enum:
                - ABY
                - BBY
              day:
                type: integer
                minimum: 1
                maximum: 368
                default: 1
            required:
            - year
            - era
            additionalProperties: false
          - type: string
            examples:
            - Day 120, 2 ABY
          - type: 'null'
        blind:
          description: Keep the astrogation check from players until a jump ends. Default false.
          type: boolean
        player_rolls:
          description: Players may supply their crew's rolls. Default true.
          type: boolean
        crew_rolls:
          description: With `ask`, a party ship's later checks wait for the table. Default `auto`.
          type: string
          maxLength: 200
          enum:
          - auto
          - ask
        ask_timeout:
          description: When a waiting check is thrown. Default never.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        trace_lifetime:
          description: When an unposted trace goes cold. Default never.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        follow_misjumps:
          description: A follower comes out where its quarry did. Default false.
          type: boolean
        pause_for_party:
          description: A running clock pauses when something happens to a party ship.
          type: boolean
        confirm_above:
          description: Chat, the console and Foundry ask before an order that has a greater chance than
            this of losing a crew's ship. Default 0.1. With 1 they never ask.
          type: number
          minimum: 0
          maximum: 1
        diagonals:
          description: What a diagonal step costs. Default `double`.
          type: string
          maxLength: 200
          enum:
          - double
          - single
      additionalProperties: false
    NewSagaCampaign:
      type: object
      properties:
        name:
          description: What the table calls it.
          type: string
          minLength: 1
          maxLength: 80
        rules:
          description: The rule set. Default `saga`.
          type: string
          maxLength: 200
          enum:
          - d6
          - saga
        house_rules:
          description: Any that differ from the defaults.
          $ref: '#/components/schemas/SagaHouseRules'
        seed:
          description: Fixes the dice, for replays. Otherwise random. Never shown to players.
          anyOf:
          - type: integer
          - type: string
            minLength: 1
            maxLength: 200
      required:
      - name
      additionalProperties: false
    D6HouseRules:
      type: object
      properties:
        days_per_week:
          description: Default 7. The galactic calendar has 5.
          type: integer
          minimum: 1
          maximum: 30
        calendar:
          description: 'The galactic date on which the campaign starts. Default none: it starts on Day
            0.'
          anyOf:
          - type: object
            properties:
              year:
                type: integer
                minimum: 0
                maximum: 100000
              era:
                type: string
                enum:
                - ABY
                - BBY
              day:
                type: integer
                minimum: 1
                maximum: 368
                default: 1
            required:
            - year
            - era
            additionalProperties: false
          - type: string
            examples:
            - Day 120, 2 ABY
          - type: 'null'
        blind:
          description: Keep the astrogation check from players until a jump ends. Default false.
          type: boolean
        player_rolls:
          description: Players may supply their crew's rolls. Default true.
          type: boolean
        crew_rolls:
          description: With `ask`, a party ship's later checks wait for the table. Default `auto`.
          type: string
          maxLength: 200
          enum:
          - auto
          - ask
        ask_timeout:
          description: When a waiting check is thrown. Default never.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        trace_lifetime:
          description: When an unposted trace goes cold. Default never.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        follow_misjumps:
          description: A follower comes out where its quarry did. Default false.
          type: boolean
        pause_for_party:
          description: A running clock pauses when something happens to a party ship.
          type: boolean
        confirm_above:
          description: Chat, the console and Foundry ask before an order that has a greater chance than
            this of losing a crew's ship. Default 0.1. With 1 they never ask.
          type: number
          minimum: 0
          maximum: 1
        wild_die:
          description: What the wild die does. Default `explode`.
          type: string
          maxLength: 200
          enum:
          - explode
          - drop
          - 'off'
        regions:
          description: 'For a region as the map names it: the region it counts as, or the percentage it
            adds to travel time. Example: `{"Hutt Space": "mid_rim", "Inner Rim": 50}`.'
          type: object
          maxProperties: 100
          additionalProperties:
            anyOf:
            - type: string
              enum:
              - inner_core
              - core
              - colonies
              - inner_rim
              - expansion_region
              - mid_rim
              - outer_rim
              - unknown_space
            - type: integer
              minimum: 0
              maximum: 1000
      additionalProperties: false
    NewD6Campaign:
      type: object
      properties:
        name:
          description: What the table calls it.
          type: string
          minLength: 1
          maxLength: 80
        rules:
          description: The rule set. Default `saga`.
          type: string
          maxLength: 200
          enum:
          - d6
          - saga
        house_rules:
          description: Any that differ from the defaults.
          $ref: '#/components/schemas/D6HouseRules'
        seed:
          description: Fixes the dice, for replays. Otherwise random. Never shown to players.
          anyOf:
          - type: integer
          - type: string
            minLength: 1
            maxLength: 200
      required:
      - name
      additionalProperties: false
    SagaCampaignEdit:
      type: object
      properties:
        name:
          description: What the table calls it.
          type: string
          minLength: 1
          maxLength: 80
        house_rules:
          description: Those to change.
          $ref: '#/components/schemas/SagaHouseRules'
      additionalProperties: false
    D6CampaignEdit:
      type: object
      properties:
        name:
          description: What the table calls it.
          type: string
          minLength: 1
          maxLength: 80
        house_rules:
          description: Those to change.
          $ref: '#/components/schemas/D6HouseRules'
      additionalProperties: false
    CardClaim:
      type: object
      properties:
        chat:
          description: Any name for the chat. Each chat has its own claims.
          type: string
          minLength: 1
          maxLength: 80
        cards:
          description: A name for each card, such as its `event` and `audience`.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 2000
      required:
      - cards
      - chat
      additionalProperties: false
    ChartOrder:
      type: object
      properties:
        ship:
          description: The ship that gets them.
          type: string
          minLength: 1
          maxLength: 80
        charts:
          description: Systems, lanes or places.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 1000
        from:
          description: 'The ship beside it to copy them from. Default: any of a player''s own.'
          type: string
          minLength: 1
          maxLength: 80
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
      required:
      - charts
      - ship
      additionalProperties: false
    CacheOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        from:
          description: 'Where the jump starts. Default: where the ship is.'
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
      required:
      - ship
      - to
      additionalProperties: false
    Command:
      type: object
      properties:
        text:
          description: The command as it was typed, or up to 200 of them, one to a line. `help` lists
            them.
          type: string
          maxLength: 65536
        format:
          description: The chat that the cards are written for. Default `text`.
          type: string
          maxLength: 200
          enum:
          - text
          - foundry
          - roll20
          - discord
        button:
          description: An id of your own for the button that was clicked. Once it has changed the game,
            it is refused for a day, with any token.
          type: string
          minLength: 1
          maxLength: 80
        fields:
          description: Fields of the command's route, for what the text does not say.
          type: object
        sheet:
          description: 'GM: ship fields to save with an order, or to try out with a quote.'
          type: object
      required:
      - text
      additionalProperties: false
    ClockEdit:
      type: object
      properties:
        rate:
          description: Game seconds a real second. 0 pauses.
          type: number
          minimum: 0
          maximum: 86400
      required:
      - rate
      additionalProperties: false
    Advance:
      type: object
      properties:
        by:
          description: How much time passes.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
        to:
          description: The game time to go to. A past one changes nothing.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
        next:
          description: Go to the next thing that is no secret, stopping early where something happens
            to a crew. With `"any"`, secret things count too.
          anyOf:
          - type: boolean
          - type: string
            enum:
            - any
        stop_for_party:
          description: Stop early where something happens to a crew.
          type: boolean
      additionalProperties: false
    Nothing:
      type: object
      properties: {}
      additionalProperties: false
    DockingOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        carrier:
          description: A ship at the same place. Null launches.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: 'null'
      required:
      - carrier
      - ship
      additionalProperties: false
    GroupFields:
      type: object
      properties:
        ships:
          description: Its ships.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
      required:
      - ships
      additionalProperties: false
    SagaDrives:
      type: object
      properties:
        main:
          description: The main drive's state.
          type: string
          maxLength: 200
          enum:
          - ok
          - stressed
        backup:
          description: The backup drive's state.
          type: string
          maxLength: 200
          enum:
          - ok
          - stressed
      additionalProperties: false
    SagaGroupEdit:
      type: object
      properties:
        location:
          description: A place, or a ship to be beside. In flight, it ends the jump there.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        party:
          description: The players crew it. Default false.
          type: boolean
        hidden:
          description: Players do not see it, even beside them. Default false.
          type: boolean
        like:
          description: 'A stock model or another ship, whose sheet is copied once. Fields beside it win.
            Default in a PUT: the model that the ship is named after. Null for none.'
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
          - type: 'null'
        hyperdrive:
          description: The main drive's rating. Default 1.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        backup_hyperdrive:
          description: The backup drive's rating. Default none.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        drives:
          description: The drives' states.
          $ref: '#/components/schemas/SagaDrives'
        astrogation:
          description: The skill bonus for jumps. Default 0.
          type: integer
          minimum: -1000
          maximum: 1000
        mechanics:
          description: The skill bonus for repairs. Default 0.
          type: integer
          minimum: -1000
          maximum: 1000
        trained_pilot:
          description: Can read an unposted course. Default true.
          type: boolean
        private_charts:
          description: Places and lanes that this ship has charts of.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 1000
        sure:
          description: Its checks pass without dice. Default false.
          type: boolean
        consumables:
          description: 'How long full supplies last. Default: not counted.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        supplies_seconds:
          description: How long what is left lasts.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
      additionalProperties: false
    D6Drives:
      type: object
      properties:
        main:
          description: The main drive's state.
          type: string
          maxLength: 200
          enum:
          - ok
          - light_damage
          - heavy_damage
          - disabled
          - burnt_out
          - overloaded
        backup:
          description: The backup drive's state.
          type: string
          maxLength: 200
          enum:
          - ok
          - light_damage
          - heavy_damage
          - disabled
          - burnt_out
          - overloaded
      additionalProperties: false
    D6GroupEdit:
      type: object
      properties:
        location:
          description: A place, or a ship to be beside. In flight, it ends the jump there.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        party:
          description: The players crew it. Default false.
          type: boolean
        hidden:
          description: Players do not see it, even beside them. Default false.
          type: boolean
        like:
          description: 'A stock model or another ship, whose sheet is copied once. Fields beside it win.
            Default in a PUT: the model that the ship is named after. Null for none.'
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
          - type: 'null'
        hyperdrive:
          description: The main drive's rating. Default 1.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        backup_hyperdrive:
          description: The backup drive's rating. Default none.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        drives:
          description: The drives' states.
          $ref: '#/components/schemas/D6Drives'
        astrogation:
          description: For jumps, and for fine-tuning in a resonance. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        piloting:
          description: For turbulence and mass shadows. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        repair:
          description: For repairing a drive. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        survival:
          description: For shutting down a damaged drive. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        hull:
          description: Resists damage. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        nav_computer:
          description: Has a nav computer. Default true.
          type: boolean
        charts:
          description: Carries star charts. Default true.
          type: boolean
        long_range_sensors:
          description: Can fix places beyond the adjacent systems. Default false.
          type: boolean
        jump_memory:
          description: How many cached jumps it holds. Default 10.
          type: integer
          minimum: 0
          maximum: 100
        damage:
          description: The ship's damage level. Default `none`.
          type: string
          maxLength: 200
          enum:
          - none
          - light
          - heavy
          - severe
          - destroyed
        private_charts:
          description: Places and lanes that this ship has charts of.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 1000
        sure:
          description: Its checks pass without dice. Default false.
          type: boolean
        consumables:
          description: 'How long full supplies last. Default: not counted.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        supplies_seconds:
          description: How long what is left lasts.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
      additionalProperties: false
    SagaGroupJump:
      type: object
      properties:
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        except:
          description: Ships of the group that stay behind.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        squares:
          description: The distance, in place of the map's.
          type: integer
          minimum: 1
          maximum: 1000
        stop_after:
          description: Plot only this many squares of the way.
          type: integer
          minimum: 1
          maximum: 1000
        in_combat:
          description: 'Shots are being fired: -5.'
          type: boolean
        moving:
          description: 'The ship moved during the steps: -5.'
          type: boolean
        rushed:
          description: 'Steps folded into another round: -5 each.'
          type: integer
          minimum: 0
          maximum: 2
        slowed_days:
          description: 'Days added: +1 each to the roll and the DC.'
          type: integer
          minimum: 0
          maximum: 10000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
      required:
      - to
      additionalProperties: false
    D6GroupJump:
      type: object
      properties:
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        except:
          description: Ships of the group that stay behind.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        proximity:
          description: The distance, in place of the map's.
          type: string
          maxLength: 200
          enum:
          - same_system
          - adjacent_system
          - same_sector
          - across_sector
          - border_world
          - adjacent_sector
        sectors:
          description: 'The distance in sectors: +5 each.'
          type: integer
          minimum: 1
          maximum: 1000
        origin:
          description: Facts about the origin, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        destination:
          description: Facts about the destination, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        trade_route:
          description: '-5, and no regional factor. Default: both ends are on one lane.'
          type: boolean
        trade_route_discount:
          description: The percentage that the route saves. Default 15.
          type: integer
          minimum: 10
          maximum: 20
        cached:
          description: '1 minute to calculate. Default: the ship has cached this jump.'
          type: boolean
        mass_shadow:
          description: 'The ship is in a mass shadow: +15.'
          type: boolean
        waive_range:
          description: 'GM: reach past the adjacent systems without long-range sensors.'
          type: boolean
        travel_hours_added:
          description: '-1 for each 2 hours, down to -10. Negative cuts: +2 an hour, or +4 on a trade
            route.'
          type: number
          minimum: -100000
          maximum: 100000
        calculation_minutes_added:
          description: With a nav computer and a charted destination, -1 an hour down to -10, and a cut
            is +1 for each 2 minutes. Otherwise a cut is +1 an hour.
          type: integer
          minimum: -1000000
          maximum: 1000000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
      required:
      - to
      additionalProperties: false
    SagaScattering:
      type: object
      properties:
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        except:
          description: Ships of the group that stay behind.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        arrive_by:
          description: When they are due. Under D6 each takes the safest way that arrives by then.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
        min_chance:
          description: The least chance that every leg goes well. Default 0.9.
          type: number
          minimum: 0
          maximum: 1
        via:
          description: Places to call at, in order.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 10
        avoid:
          description: Systems, squares, sectors or regions not to stop in.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 200
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        squares:
          description: The distance, in place of the map's.
          type: integer
          minimum: 1
          maximum: 1000
        stop_after:
          description: Plot only this many squares of the way.
          type: integer
          minimum: 1
          maximum: 1000
        in_combat:
          description: 'Shots are being fired: -5.'
          type: boolean
        moving:
          description: 'The ship moved during the steps: -5.'
          type: boolean
        rushed:
          description: 'Steps folded into another round: -5 each.'
          type: integer
          minimum: 0
          maximum: 2
        slowed_days:
          description: 'Days added: +1 each to the roll and the DC.'
          type: integer
          minimum: 0
          maximum: 10000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
      required:
      - to
      additionalProperties: false
    D6Scattering:
      type: object
      properties:
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        except:
          description: Ships of the group that stay behind.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        arrive_by:
          description: When they are due. Under D6 each takes the safest way that arrives by then.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
        min_chance:
          description: The least chance that every leg goes well. Default 0.9.
          type: number
          minimum: 0
          maximum: 1
        via:
          description: Places to call at, in order.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 10
        avoid:
          description: Systems, squares, sectors or regions not to stop in.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 200
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        proximity:
          description: The distance, in place of the map's.
          type: string
          maxLength: 200
          enum:
          - same_system
          - adjacent_system
          - same_sector
          - across_sector
          - border_world
          - adjacent_sector
        sectors:
          description: 'The distance in sectors: +5 each.'
          type: integer
          minimum: 1
          maximum: 1000
        origin:
          description: Facts about the origin, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        destination:
          description: Facts about the destination, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        trade_route:
          description: '-5, and no regional factor. Default: both ends are on one lane.'
          type: boolean
        trade_route_discount:
          description: The percentage that the route saves. Default 15.
          type: integer
          minimum: 10
          maximum: 20
        cached:
          description: '1 minute to calculate. Default: the ship has cached this jump.'
          type: boolean
        mass_shadow:
          description: 'The ship is in a mass shadow: +15.'
          type: boolean
        waive_range:
          description: 'GM: reach past the adjacent systems without long-range sensors.'
          type: boolean
        travel_hours_added:
          description: '-1 for each 2 hours, down to -10. Negative cuts: +2 an hour, or +4 on a trade
            route.'
          type: number
          minimum: -100000
          maximum: 100000
        calculation_minutes_added:
          description: With a nav computer and a charted destination, -1 an hour down to -10, and a cut
            is +1 for each 2 minutes. Otherwise a cut is +1 an hour.
          type: integer
          minimum: -1000000
          maximum: 1000000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
      required:
      - to
      additionalProperties: false
    SagaQuoteOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        with:
          description: Further ships at the same place, which jump on this one's check and come out with
            it.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        follow:
          description: A trace's id, or a ship's name for its latest departure from here.
          type: string
          minLength: 1
          maxLength: 80
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/SagaRolls'
        squares:
          description: The distance, in place of the map's.
          type: integer
          minimum: 1
          maximum: 1000
        stop_after:
          description: Plot only this many squares of the way.
          type: integer
          minimum: 1
          maximum: 1000
        in_combat:
          description: 'Shots are being fired: -5.'
          type: boolean
        moving:
          description: 'The ship moved during the steps: -5.'
          type: boolean
        rushed:
          description: 'Steps folded into another round: -5 each.'
          type: integer
          minimum: 0
          maximum: 2
        slowed_days:
          description: 'Days added: +1 each to the roll and the DC.'
          type: integer
          minimum: 0
          maximum: 10000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
        from:
          description: As if the ship were at rest there.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
      required:
      - ship
      additionalProperties: false
    D6QuoteOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        with:
          description: Further ships at the same place, which jump on this one's check and come out with
            it.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        follow:
          description: A trace's id, or a ship's name for its latest departure from here.
          type: string
          minLength: 1
          maxLength: 80
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/D6Rolls'
        proximity:
          description: The distance, in place of the map's.
          type: string
          maxLength: 200
          enum:
          - same_system
          - adjacent_system
          - same_sector
          - across_sector
          - border_world
          - adjacent_sector
        sectors:
          description: 'The distance in sectors: +5 each.'
          type: integer
          minimum: 1
          maximum: 1000
        origin:
          description: Facts about the origin, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        destination:
          description: Facts about the destination, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        trade_route:
          description: '-5, and no regional factor. Default: both ends are on one lane.'
          type: boolean
        trade_route_discount:
          description: The percentage that the route saves. Default 15.
          type: integer
          minimum: 10
          maximum: 20
        cached:
          description: '1 minute to calculate. Default: the ship has cached this jump.'
          type: boolean
        mass_shadow:
          description: 'The ship is in a mass shadow: +15.'
          type: boolean
        redirect:
          description: 'Jump anew from within hyperspace: +30.'
          type: boolean
        waive_range:
          description: 'GM: reach past the adjacent systems without long-range sensors.'
          type: boolean
        travel_hours_added:
          description: '-1 for each 2 hours, down to -10. Negative cuts: +2 an hour, or +4 on a trade
            route.'
          type: number
          minimum: -100000
          maximum: 100000
        calculation_minutes_added:
          description: With a nav computer and a charted destination, -1 an hour down to -10, and a cut
            is +1 for each 2 minutes. Otherwise a cut is +1 an hour.
          type: integer
          minimum: -1000000
          maximum: 1000000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
        from:
          description: As if the ship were at rest there.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
      required:
      - ship
      additionalProperties: false
    SagaResolution:
      type: object
      properties:
        from:
          description: Where the ship is.
          type: string
          minLength: 1
          maxLength: 80
        to:
          description: Where it is going.
          type: string
          minLength: 1
          maxLength: 80
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        name:
          description: What to call the ship in the summary.
          type: string
          minLength: 1
          maxLength: 80
        hyperdrive:
          description: The main drive's rating. Default 1.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        backup_hyperdrive:
          description: The backup drive's rating. Default none.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        drives:
          description: The drives' states.
          $ref: '#/components/schemas/SagaDrives'
        astrogation:
          description: The skill bonus for jumps. Default 0.
          type: integer
          minimum: -1000
          maximum: 1000
        mechanics:
          description: The skill bonus for repairs. Default 0.
          type: integer
          minimum: -1000
          maximum: 1000
        trained_pilot:
          description: Can read an unposted course. Default true.
          type: boolean
        private_charts:
          description: Places and lanes that this ship has charts of.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 1000
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/SagaRolls'
        squares:
          description: The distance, in place of the map's.
          type: integer
          minimum: 1
          maximum: 1000
        stop_after:
          description: Plot only this many squares of the way.
          type: integer
          minimum: 1
          maximum: 1000
        in_combat:
          description: 'Shots are being fired: -5.'
          type: boolean
        moving:
          description: 'The ship moved during the steps: -5.'
          type: boolean
        rushed:
          description: 'Steps folded into another round: -5 each.'
          type: integer
          minimum: 0
          maximum: 2
        slowed_days:
          description: 'Days added: +1 each to the roll and the DC.'
          type: integer
          minimum: 0
          maximum: 10000
      required:
      - from
      - to
      additionalProperties: false
    D6Resolution:
      type: object
      properties:
        from:
          description: Where the ship is.
          type: string
          minLength: 1
          maxLength: 80
        to:
          description: Where it is going.
          type: string
          minLength: 1
          maxLength: 80
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        name:
          description: What to call the ship in the summary.
          type: string
          minLength: 1
          maxLength: 80
        hyperdrive:
          description: The main drive's rating. Default 1.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        backup_hyperdrive:
          description: The backup drive's rating. Default none.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        drives:
          description: The drives' states.
          $ref: '#/components/schemas/D6Drives'
        astrogation:
          description: For jumps, and for fine-tuning in a resonance. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        piloting:
          description: For turbulence and mass shadows. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        repair:
          description: For repairing a drive. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        survival:
          description: For shutting down a damaged drive. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        hull:
          description: Resists damage. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        nav_computer:
          description: Has a nav computer. Default true.
          type: boolean
        charts:
          description: Carries star charts. Default true.
          type: boolean
        long_range_sensors:
          description: Can fix places beyond the adjacent systems. Default false.
          type: boolean
        jump_memory:
          description: How many cached jumps it holds. Default 10.
          type: integer
          minimum: 0
          maximum: 100
        damage:
          description: The ship's damage level. Default `none`.
          type: string
          maxLength: 200
          enum:
          - none
          - light
          - heavy
          - severe
          - destroyed
        private_charts:
          description: Places and lanes that this ship has charts of.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 1000
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/D6Rolls'
        proximity:
          description: The distance, in place of the map's.
          type: string
          maxLength: 200
          enum:
          - same_system
          - adjacent_system
          - same_sector
          - across_sector
          - border_world
          - adjacent_sector
        sectors:
          description: 'The distance in sectors: +5 each.'
          type: integer
          minimum: 1
          maximum: 1000
        origin:
          description: Facts about the origin, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        destination:
          description: Facts about the destination, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        trade_route:
          description: '-5, and no regional factor. Default: both ends are on one lane.'
          type: boolean
        trade_route_discount:
          description: The percentage that the route saves. Default 15.
          type: integer
          minimum: 10
          maximum: 20
        cached:
          description: '1 minute to calculate. Default: the ship has cached this jump.'
          type: boolean
        mass_shadow:
          description: 'The ship is in a mass shadow: +15.'
          type: boolean
        waive_range:
          description: 'GM: reach past the adjacent systems without long-range sensors.'
          type: boolean
        travel_hours_added:
          description: '-1 for each 2 hours, down to -10. Negative cuts: +2 an hour, or +4 on a trade
            route.'
          type: number
          minimum: -100000
          maximum: 100000
        calculation_minutes_added:
          description: With a nav computer and a charted destination, -1 an hour down to -10, and a cut
            is +1 for each 2 minutes. Otherwise a cut is +1 an hour.
          type: integer
          minimum: -1000000
          maximum: 1000000
      required:
      - from
      - to
      additionalProperties: false
    SagaInterruption:
      type: object
      properties:
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/SagaRolls'
      additionalProperties: false
    D6Interruption:
      type: object
      properties:
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/D6Rolls'
      additionalProperties: false
    SagaAmendment:
      type: object
      properties:
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        arrives_at:
          description: When the travel time is up.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
        correct:
          description: 'As if it had been ordered so: it is plotted again, and its trace and events change
            for everyone. Only then may the circumstances be given.'
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/SagaRolls'
        squares:
          description: The distance, in place of the map's.
          type: integer
          minimum: 1
          maximum: 1000
        stop_after:
          description: Plot only this many squares of the way.
          type: integer
          minimum: 1
          maximum: 1000
        in_combat:
          description: 'Shots are being fired: -5.'
          type: boolean
        moving:
          description: 'The ship moved during the steps: -5.'
          type: boolean
        rushed:
          description: 'Steps folded into another round: -5 each.'
          type: integer
          minimum: 0
          maximum: 2
        slowed_days:
          description: 'Days added: +1 each to the roll and the DC.'
          type: integer
          minimum: 0
          maximum: 10000
      additionalProperties: false
    D6Amendment:
      type: object
      properties:
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        arrives_at:
          description: When the travel time is up.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
        correct:
          description: 'As if it had been ordered so: it is plotted again, and its trace and events change
            for everyone. Only then may the circumstances be given.'
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/D6Rolls'
        proximity:
          description: The distance, in place of the map's.
          type: string
          maxLength: 200
          enum:
          - same_system
          - adjacent_system
          - same_sector
          - across_sector
          - border_world
          - adjacent_sector
        sectors:
          description: 'The distance in sectors: +5 each.'
          type: integer
          minimum: 1
          maximum: 1000
        origin:
          description: Facts about the origin, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        destination:
          description: Facts about the destination, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        trade_route:
          description: '-5, and no regional factor. Default: both ends are on one lane.'
          type: boolean
        trade_route_discount:
          description: The percentage that the route saves. Default 15.
          type: integer
          minimum: 10
          maximum: 20
        cached:
          description: '1 minute to calculate. Default: the ship has cached this jump.'
          type: boolean
        mass_shadow:
          description: 'The ship is in a mass shadow: +15.'
          type: boolean
        waive_range:
          description: 'GM: reach past the adjacent systems without long-range sensors.'
          type: boolean
        travel_hours_added:
          description: '-1 for each 2 hours, down to -10. Negative cuts: +2 an hour, or +4 on a trade
            route.'
          type: number
          minimum: -100000
          maximum: 100000
        calculation_minutes_added:
          description: With a nav computer and a charted destination, -1 an hour down to -10, and a cut
            is +1 for each 2 minutes. Otherwise a cut is +1 an hour.
          type: integer
          minimum: -1000000
          maximum: 1000000
      additionalProperties: false
    CheckAnswer:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        roll:
          description: Dice plus skill. Without it, the roll is thrown.
          type: integer
          minimum: -1000
          maximum: 1000
      required:
      - ship
      additionalProperties: false
    LaneFields:
      type: object
      properties:
        systems:
          description: The worlds along it, in order. A new lane needs two.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 1000
        discount:
          description: Percent off the travel time. Default 15.
          anyOf:
          - type: integer
            minimum: 10
            maximum: 20
          - type: 'null'
        private:
          description: Players cannot find or use it. Default false.
          type: boolean
        rename:
          description: A new name. The charts of ships follow.
          type: string
          minLength: 1
          maxLength: 80
      additionalProperties: false
    SectorFields:
      type: object
      properties:
        adjacent:
          description: Its neighbours.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
      required:
      - adjacent
      additionalProperties: false
    Discoverer:
      type: object
      properties:
        ship:
          description: A ship that is off the map.
          type: string
          minLength: 1
          maxLength: 80
      required:
      - ship
      additionalProperties: false
    SystemFields:
      type: object
      properties:
        grid:
          description: Its square.
          anyOf:
          - type: string
            maxLength: 200
            examples:
            - L-9
          - type: 'null'
        sector:
          description: Its sector.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: 'null'
        region:
          description: Such as `Mid Rim`, or one of your own.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: 'null'
        development:
          description: Without it, the D6 rules go by the region.
          anyOf:
          - type: string
            maxLength: 200
            enum:
            - industrial
            - developing
            - fringe
            - charted_only
            - uncharted
          - type: 'null'
        charted:
          description: Whether public charts show the way.
          anyOf:
          - type: boolean
          - type: 'null'
        at:
          description: Makes it of the place where a ship is. It is then hidden, unless `hidden` says
            not.
          $ref: '#/components/schemas/Discoverer'
        neighbours:
          description: How far other systems are, under D6. It holds both ways, and null removes one.
          type: object
          maxProperties: 100
          additionalProperties:
            enum:
            - same_system
            - adjacent_system
            - same_sector
            - across_sector
            - border_world
            - adjacent_sector
            - null
          examples:
          - Geonosis: adjacent_system
        hidden:
          description: Players cannot find it. Default false.
          type: boolean
        rename:
          description: A new name. Its lanes and all that refers to it follow.
          type: string
          minLength: 1
          maxLength: 80
      additionalProperties: false
    NoteFields:
      type: object
      properties:
        about:
          description: What it is about.
          anyOf:
          - type: object
            properties:
              system:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - system
            additionalProperties: false
          - type: object
            properties:
              sector:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - sector
            additionalProperties: false
          - type: object
            properties:
              region:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - region
            additionalProperties: false
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
          - type: string
            enum:
            - hyperspace
        text:
          description: '`[[2d6]]`, or for the GM `[[Table]]`, is rolled when it shows.'
          type: string
          maxLength: 2000
        audience:
          description: 'Default: `gm` for the GM''s, and `crew` for a player''s.'
          type: string
          maxLength: 200
          enum:
          - gm
          - players
          - crew
        once:
          description: It shows by itself only the first time. Giving this again renews it.
          type: boolean
      additionalProperties: false
    TableFields:
      type: object
      properties:
        rows:
          description: Each with a weight, or each with a range.
          type: array
          items:
            type: object
            properties:
              text:
                type: string
                maxLength: 2000
                description: A row of only `nothing` makes no event.
              weight:
                type: integer
                minimum: 1
                maximum: 100000
                description: 'Without `dice`: how often it comes up. Default 1.'
              from:
                type: integer
                minimum: -100000
                maximum: 100000
                description: 'With `dice`: its lowest total.'
              to:
                type: integer
                minimum: -100000
                maximum: 100000
                description: 'Its highest total. Default: `from`.'
            required:
            - text
            additionalProperties: false
          maxItems: 2000
        dice:
          description: 'Such as `2d6`. Default: the dice that fit the ranges.'
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: 'null'
        text:
          description: 'Or as text: one line with commas, lines such as `1-3 pirates`, or Foundry''s export.'
          type: string
          maxLength: 4194304
      additionalProperties: false
    RollOrder:
      type: object
      properties:
        roll:
          description: A dice code such as `2d6+1`, or for the GM a table's name.
          type: string
          minLength: 1
          maxLength: 80
        audience:
          description: 'Default: `gm` for the GM''s roll, and `players` for a player''s.'
          type: string
          maxLength: 200
          enum:
          - gm
          - players
      required:
      - roll
      additionalProperties: false
    SagaPlanOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        with:
          description: Further ships at the same place, which jump on this one's check and come out with
            it.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        min_chance:
          description: The least chance that every leg goes well. Default 0.9.
          type: number
          minimum: 0
          maximum: 1
        via:
          description: Places to call at, in order.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 10
        avoid:
          description: Systems, squares, sectors or regions not to stop in.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 200
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/SagaRolls'
        squares:
          description: The distance, in place of the map's.
          type: integer
          minimum: 1
          maximum: 1000
        stop_after:
          description: Plot only this many squares of the way.
          type: integer
          minimum: 1
          maximum: 1000
        in_combat:
          description: 'Shots are being fired: -5.'
          type: boolean
        moving:
          description: 'The ship moved during the steps: -5.'
          type: boolean
        rushed:
          description: 'Steps folded into another round: -5 each.'
          type: integer
          minimum: 0
          maximum: 2
        slowed_days:
          description: 'Days added: +1 each to the roll and the DC.'
          type: integer
          minimum: 0
          maximum: 10000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
        from:
          description: As if the ship were at rest there.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
      required:
      - ship
      - to
      additionalProperties: false
    D6PlanOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        with:
          description: Further ships at the same place, which jump on this one's check and come out with
            it.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
        to:
          description: A system, a grid square or any other name, or a ship for where it is.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        arrive_by:
          description: Asks for the safest way that arrives by then, whatever `min_chance` is.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 31557600000000
          - type: string
            examples:
            - Day 25, 14:00
        min_chance:
          description: The least chance that every leg goes well. Default 0.9.
          type: number
          minimum: 0
          maximum: 1
        via:
          description: Places to call at, in order.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 10
        avoid:
          description: Systems, squares, sectors or regions not to stop in.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 200
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/D6Rolls'
        proximity:
          description: The distance, in place of the map's.
          type: string
          maxLength: 200
          enum:
          - same_system
          - adjacent_system
          - same_sector
          - across_sector
          - border_world
          - adjacent_sector
        sectors:
          description: 'The distance in sectors: +5 each.'
          type: integer
          minimum: 1
          maximum: 1000
        origin:
          description: Facts about the origin, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        destination:
          description: Facts about the destination, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        trade_route:
          description: '-5, and no regional factor. Default: both ends are on one lane.'
          type: boolean
        trade_route_discount:
          description: The percentage that the route saves. Default 15.
          type: integer
          minimum: 10
          maximum: 20
        cached:
          description: '1 minute to calculate. Default: the ship has cached this jump.'
          type: boolean
        mass_shadow:
          description: 'The ship is in a mass shadow: +15.'
          type: boolean
        redirect:
          description: 'Jump anew from within hyperspace: +30.'
          type: boolean
        waive_range:
          description: 'GM: reach past the adjacent systems without long-range sensors.'
          type: boolean
        travel_hours_added:
          description: '-1 for each 2 hours, down to -10. Negative cuts: +2 an hour, or +4 on a trade
            route.'
          type: number
          minimum: -100000
          maximum: 100000
        calculation_minutes_added:
          description: With a nav computer and a charted destination, -1 an hour down to -10, and a cut
            is +1 for each 2 minutes. Otherwise a cut is +1 an hour.
          type: integer
          minimum: -1000000
          maximum: 1000000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
        from:
          description: As if the ship were at rest there.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
      required:
      - ship
      - to
      additionalProperties: false
    SagaRepairOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        drive:
          description: 'Default: the one that needs it, the main drive first.'
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        dc:
          description: 'GM only: in place of the DC that the rules give.'
          type: integer
          minimum: 1
          maximum: 1000000
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/SagaRolls'
        docked:
          description: 'Default true at a system. In open space: -10, and a week a check.'
          type: boolean
        rushed:
          description: 'Half the time for each check: -5.'
          type: boolean
        unskilled_aid:
          description: 'Untrained hands: +1 each.'
          type: integer
          minimum: 0
          maximum: 1000
        trained_aid:
          description: 'Helpers who made their aid check: +2 each.'
          type: integer
          minimum: 0
          maximum: 1000
      required:
      - ship
      additionalProperties: false
    D6RepairOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        drive:
          description: 'Default: the one that needs it, the main drive first.'
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        dc:
          description: 'GM only: in place of the DC that the rules give.'
          type: integer
          minimum: 1
          maximum: 1000000
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/D6Rolls'
        facilities:
          description: A workshop and materials, which an overloaded drive needs.
          type: boolean
      required:
      - ship
      additionalProperties: false
    SurveyOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        duration:
          description: 'GM only: how long it takes.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
      required:
      - ship
      additionalProperties: false
    SagaShipFields:
      type: object
      properties:
        location:
          description: A place, or a ship to be beside. In flight, it ends the jump there.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        rename:
          description: A new name. Its orders, traces and tokens follow.
          type: string
          minLength: 1
          maxLength: 80
        party:
          description: The players crew it. Default false.
          type: boolean
        hidden:
          description: Players do not see it, even beside them. Default false.
          type: boolean
        like:
          description: 'A stock model or another ship, whose sheet is copied once. Fields beside it win.
            Default in a PUT: the model that the ship is named after. Null for none.'
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
          - type: 'null'
        hyperdrive:
          description: The main drive's rating. Default 1.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        backup_hyperdrive:
          description: The backup drive's rating. Default none.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        drives:
          description: The drives' states.
          $ref: '#/components/schemas/SagaDrives'
        astrogation:
          description: The skill bonus for jumps. Default 0.
          type: integer
          minimum: -1000
          maximum: 1000
        mechanics:
          description: The skill bonus for repairs. Default 0.
          type: integer
          minimum: -1000
          maximum: 1000
        trained_pilot:
          description: Can read an unposted course. Default true.
          type: boolean
        private_charts:
          description: Places and lanes that this ship has charts of.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 1000
        sure:
          description: Its checks pass without dice. Default false.
          type: boolean
        consumables:
          description: 'How long full supplies last. Default: not counted.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        supplies_seconds:
          description: How long what is left lasts.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
      additionalProperties: false
    D6ShipFields:
      type: object
      properties:
        location:
          description: A place, or a ship to be beside. In flight, it ends the jump there.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        rename:
          description: A new name. Its orders, traces and tokens follow.
          type: string
          minLength: 1
          maxLength: 80
        party:
          description: The players crew it. Default false.
          type: boolean
        hidden:
          description: Players do not see it, even beside them. Default false.
          type: boolean
        like:
          description: 'A stock model or another ship, whose sheet is copied once. Fields beside it win.
            Default in a PUT: the model that the ship is named after. Null for none.'
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
          - type: 'null'
        hyperdrive:
          description: The main drive's rating. Default 1.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        backup_hyperdrive:
          description: The backup drive's rating. Default none.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        drives:
          description: The drives' states.
          $ref: '#/components/schemas/D6Drives'
        astrogation:
          description: For jumps, and for fine-tuning in a resonance. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        piloting:
          description: For turbulence and mass shadows. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        repair:
          description: For repairing a drive. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        survival:
          description: For shutting down a damaged drive. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        hull:
          description: Resists damage. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        nav_computer:
          description: Has a nav computer. Default true.
          type: boolean
        charts:
          description: Carries star charts. Default true.
          type: boolean
        long_range_sensors:
          description: Can fix places beyond the adjacent systems. Default false.
          type: boolean
        jump_memory:
          description: How many cached jumps it holds. Default 10.
          type: integer
          minimum: 0
          maximum: 100
        damage:
          description: The ship's damage level. Default `none`.
          type: string
          maxLength: 200
          enum:
          - none
          - light
          - heavy
          - severe
          - destroyed
        private_charts:
          description: Places and lanes that this ship has charts of.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 1000
        sure:
          description: Its checks pass without dice. Default false.
          type: boolean
        consumables:
          description: 'How long full supplies last. Default: not counted.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        supplies_seconds:
          description: How long what is left lasts.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
      additionalProperties: false
    SagaSeveralShips:
      type: object
      properties:
        name:
          description: Each gets this name and a number.
          type: string
          minLength: 1
          maxLength: 80
        count:
          description: How many.
          type: integer
          minimum: 1
          maximum: 100
        location:
          description: A place, or a ship to be beside. In flight, it ends the jump there.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        party:
          description: The players crew it. Default false.
          type: boolean
        hidden:
          description: Players do not see it, even beside them. Default false.
          type: boolean
        like:
          description: 'A stock model or another ship, whose sheet is copied once. Fields beside it win.
            Default in a PUT: the model that the ship is named after. Null for none.'
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
          - type: 'null'
        hyperdrive:
          description: The main drive's rating. Default 1.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        backup_hyperdrive:
          description: The backup drive's rating. Default none.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        drives:
          description: The drives' states.
          $ref: '#/components/schemas/SagaDrives'
        astrogation:
          description: The skill bonus for jumps. Default 0.
          type: integer
          minimum: -1000
          maximum: 1000
        mechanics:
          description: The skill bonus for repairs. Default 0.
          type: integer
          minimum: -1000
          maximum: 1000
        trained_pilot:
          description: Can read an unposted course. Default true.
          type: boolean
        private_charts:
          description: Places and lanes that this ship has charts of.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 1000
        sure:
          description: Its checks pass without dice. Default false.
          type: boolean
        consumables:
          description: 'How long full supplies last. Default: not counted.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        supplies_seconds:
          description: How long what is left lasts.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
      required:
      - count
      - name
      additionalProperties: false
    D6SeveralShips:
      type: object
      properties:
        name:
          description: Each gets this name and a number.
          type: string
          minLength: 1
          maxLength: 80
        count:
          description: How many.
          type: integer
          minimum: 1
          maximum: 100
        location:
          description: A place, or a ship to be beside. In flight, it ends the jump there.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        off_map:
          description: A name that is close to one on the map is meant as typed.
          type: boolean
        party:
          description: The players crew it. Default false.
          type: boolean
        hidden:
          description: Players do not see it, even beside them. Default false.
          type: boolean
        like:
          description: 'A stock model or another ship, whose sheet is copied once. Fields beside it win.
            Default in a PUT: the model that the ship is named after. Null for none.'
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
          - type: 'null'
        hyperdrive:
          description: The main drive's rating. Default 1.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        backup_hyperdrive:
          description: The backup drive's rating. Default none.
          anyOf:
          - type: number
            minimum: 0.1
            maximum: 100
          - type: number
            minimum: 0
            maximum: 0
          - type: string
            examples:
            - x2
          - type: 'null'
        drives:
          description: The drives' states.
          $ref: '#/components/schemas/D6Drives'
        astrogation:
          description: For jumps, and for fine-tuning in a resonance. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        piloting:
          description: For turbulence and mass shadows. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        repair:
          description: For repairing a drive. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        survival:
          description: For shutting down a damaged drive. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        hull:
          description: Resists damage. Default `2D`.
          type: string
          maxLength: 200
          examples:
          - 4D+2
        nav_computer:
          description: Has a nav computer. Default true.
          type: boolean
        charts:
          description: Carries star charts. Default true.
          type: boolean
        long_range_sensors:
          description: Can fix places beyond the adjacent systems. Default false.
          type: boolean
        jump_memory:
          description: How many cached jumps it holds. Default 10.
          type: integer
          minimum: 0
          maximum: 100
        damage:
          description: The ship's damage level. Default `none`.
          type: string
          maxLength: 200
          enum:
          - none
          - light
          - heavy
          - severe
          - destroyed
        private_charts:
          description: Places and lanes that this ship has charts of.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 1000
        sure:
          description: Its checks pass without dice. Default false.
          type: boolean
        consumables:
          description: 'How long full supplies last. Default: not counted.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
        supplies_seconds:
          description: How long what is left lasts.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 3155760000
          - type: string
            examples:
            - 3d 4h
          - type: 'null'
      required:
      - count
      - name
      additionalProperties: false
    SublightOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        hours:
          description: How far to fly out. Without it, the ship flies in.
          type: integer
          minimum: 1
          maximum: 10000
        to:
          description: With `hours`, a label for where it goes. Or a ship in the system to fly to.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: object
            properties:
              ship:
                type: string
                minLength: 1
                maxLength: 80
            required:
            - ship
            additionalProperties: false
        with:
          description: Further ships at the same spot, which stay together.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
      required:
      - ship
      additionalProperties: false
    NewToken:
      type: object
      properties:
        role:
          description: Its role.
          type: string
          maxLength: 200
          enum:
          - gm
          - player
        ships:
          description: 'The ships that it crews. Default: the party''s.'
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 50
        spectator:
          description: It crews no ship, and sees only what every crew is told. Default false.
          type: boolean
        label:
          description: Whose it is.
          type: string
          minLength: 1
          maxLength: 80
      required:
      - role
      additionalProperties: false
    RecoveryToken:
      type: object
      properties:
        role:
          description: Default `gm`.
          type: string
          maxLength: 200
          enum:
          - gm
          - player
        ships:
          description: 'The ships that it crews. Default: the party''s.'
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 50
        spectator:
          description: It crews no ship, and sees only what every crew is told. Default false.
          type: boolean
        label:
          description: Whose it is.
          type: string
          minLength: 1
          maxLength: 80
      additionalProperties: false
    Pairing:
      type: object
      properties:
        code:
          description: From `POST /v1/pairing-codes`.
          type: string
          maxLength: 200
        label:
          description: What the GM's list of tokens calls the new one.
          type: string
          minLength: 1
          maxLength: 80
      required:
      - code
      additionalProperties: false
    Witnesses:
      type: object
      properties:
        witnesses:
          description: Ships that count as having seen it go, besides those that were there.
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 80
          maxItems: 100
      required:
      - witnesses
      additionalProperties: false
    SagaPursuitOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        quarry:
          description: The ship to pursue.
          type: string
          minLength: 1
          maxLength: 80
        max_legs:
          description: When to give up. Default 20.
          type: integer
          minimum: 1
          maximum: 100
        tail:
          description: 'Stay with the quarry, and do not catch it. Default: while hidden.'
          type: boolean
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/SagaRolls'
        squares:
          description: The distance, in place of the map's.
          type: integer
          minimum: 1
          maximum: 1000
        stop_after:
          description: Plot only this many squares of the way.
          type: integer
          minimum: 1
          maximum: 1000
        in_combat:
          description: 'Shots are being fired: -5.'
          type: boolean
        moving:
          description: 'The ship moved during the steps: -5.'
          type: boolean
        rushed:
          description: 'Steps folded into another round: -5 each.'
          type: integer
          minimum: 0
          maximum: 2
        slowed_days:
          description: 'Days added: +1 each to the roll and the DC.'
          type: integer
          minimum: 0
          maximum: 10000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
      required:
      - quarry
      - ship
      additionalProperties: false
    D6PursuitOrder:
      type: object
      properties:
        ship:
          description: The ship that does it.
          type: string
          minLength: 1
          maxLength: 80
        quarry:
          description: The ship to pursue.
          type: string
          minLength: 1
          maxLength: 80
        max_legs:
          description: When to give up. Default 20.
          type: integer
          minimum: 1
          maximum: 100
        tail:
          description: 'Stay with the quarry, and do not catch it. Default: while hidden.'
          type: boolean
        posted:
          description: Whether the course is posted for all to see. Default true.
          type: boolean
        drive:
          description: Default `main`.
          type: string
          maxLength: 200
          enum:
          - main
          - backup
        bonus:
          description: 'Added to the check: gear, a Force Point.'
          type: integer
          minimum: -1000
          maximum: 1000
        blind:
          description: Keep the check from players until the jump ends.
          type: boolean
        sure:
          description: 'GM only: its checks pass without dice. Default: the ship''s `sure`.'
          type: boolean
        rolls:
          description: 'What the table rolled: dice plus skill for a check, the sum for a table.'
          $ref: '#/components/schemas/D6Rolls'
        proximity:
          description: The distance, in place of the map's.
          type: string
          maxLength: 200
          enum:
          - same_system
          - adjacent_system
          - same_sector
          - across_sector
          - border_world
          - adjacent_sector
        sectors:
          description: 'The distance in sectors: +5 each.'
          type: integer
          minimum: 1
          maximum: 1000
        origin:
          description: Facts about the origin, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        destination:
          description: Facts about the destination, over the map's.
          $ref: '#/components/schemas/D6EndFacts'
        trade_route:
          description: '-5, and no regional factor. Default: both ends are on one lane.'
          type: boolean
        trade_route_discount:
          description: The percentage that the route saves. Default 15.
          type: integer
          minimum: 10
          maximum: 20
        cached:
          description: '1 minute to calculate. Default: the ship has cached this jump.'
          type: boolean
        mass_shadow:
          description: 'The ship is in a mass shadow: +15.'
          type: boolean
        redirect:
          description: 'Jump anew from within hyperspace: +30.'
          type: boolean
        waive_range:
          description: 'GM: reach past the adjacent systems without long-range sensors.'
          type: boolean
        travel_hours_added:
          description: '-1 for each 2 hours, down to -10. Negative cuts: +2 an hour, or +4 on a trade
            route.'
          type: number
          minimum: -100000
          maximum: 100000
        calculation_minutes_added:
          description: With a nav computer and a charted destination, -1 an hour down to -10, and a cut
            is +1 for each 2 minutes. Otherwise a cut is +1 an hour.
          type: integer
          minimum: -1000000
          maximum: 1000000
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        if_risky:
          description: 'What to do if the order needs confirmation: `ask` refuses it with `too_risky`,
            and `accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless.'
          type: string
          maxLength: 200
          enum:
          - ask
          - accept
      required:
      - quarry
      - ship
      additionalProperties: false
    PursuitEdit:
      type: object
      properties:
        accept_risk:
          description: 'No leg that is rolled later is started with a greater risk of losing a ship. Default:
            the house rule `confirm_above`, for a crew''s ship.'
          type: number
          minimum: 0
          maximum: 1
        tail:
          description: False springs the trap.
          type: boolean
      additionalProperties: false
    NewWebhook:
      type: object
      properties:
        url:
          description: Where events are posted.
          type: string
          maxLength: 2000
        format:
          description: By default `standard`, or the service of the URL.
          type: string
          maxLength: 200
          enum:
          - standard
          - discord
          - slack
        audience:
          description: 'By default `players`: what the party may know.'
          type: string
          maxLength: 200
          enum:
          - players
          - gm
        events:
          description: Send only these. Empty for all.
          type: array
          items:
            type: string
            maxLength: 200
            enum:
            - jump.ordered
            - jump.departed
            - jump.mishap
            - check.needed
            - check.passed
            - jump.arrived
            - jump.dropped_out
            - jump.voided
            - jump.amended
            - jump.off_map
            - ship.engine_stressed
            - ship.damaged
            - ship.destroyed
            - ship.moved
            - ship.docked
            - ship.launched
            - interdiction.raised
            - interdiction.lowered
            - gravity_well.lifted
            - beacon.planted
            - beacon.signal
            - beacon.removed
            - ship.supplies_low
            - ship.supplies_out
            - ship.restocked
            - repair.started
            - repair.checked
            - repair.completed
            - repair.called_off
            - survey.started
            - survey.completed
            - survey.called_off
            - chart.gained
            - cached_jump.started
            - cached_jump.ready
            - cached_jump.deleted
            - sublight.started
            - sublight.completed
            - sublight.called_off
            - pursuit.started
            - pursuit.waiting
            - pursuit.tailing
            - pursuit.caught
            - pursuit.lost
            - pursuit.called_off
            - voyage.completed
            - voyage.halted
            - voyage.called_off
            - agenda.due
            - agenda.failed
            - note.shown
            - roll.made
            - clock.changed
            - campaign.undone
            - campaign.nearly_full
            - campaign.full
            - jump.*
            - check.*
            - ship.*
            - interdiction.*
            - gravity_well.*
            - beacon.*
            - repair.*
            - survey.*
            - chart.*
            - cached_jump.*
            - sublight.*
            - pursuit.*
            - voyage.*
            - agenda.*
            - note.*
            - roll.*
            - clock.*
            - campaign.*
          maxItems: 74
        label:
          description: To tell it from the others.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: 'null'
        enabled:
          description: While it is false, events wait.
          type: boolean
      required:
      - url
      additionalProperties: false
    WebhookEdit:
      type: object
      properties:
        url:
          description: Where events are posted.
          type: string
          maxLength: 2000
        format:
          description: By default `standard`, or the service of the URL.
          type: string
          maxLength: 200
          enum:
          - standard
          - discord
          - slack
        audience:
          description: 'By default `players`: what the party may know.'
          type: string
          maxLength: 200
          enum:
          - players
          - gm
        events:
          description: Send only these. Empty for all.
          type: array
          items:
            type: string
            maxLength: 200
            enum:
            - jump.ordered
            - jump.departed
            - jump.mishap
            - check.needed
            - check.passed
            - jump.arrived
            - jump.dropped_out
            - jump.voided
            - jump.amended
            - jump.off_map
            - ship.engine_stressed
            - ship.damaged
            - ship.destroyed
            - ship.moved
            - ship.docked
            - ship.launched
            - interdiction.raised
            - interdiction.lowered
            - gravity_well.lifted
            - beacon.planted
            - beacon.signal
            - beacon.removed
            - ship.supplies_low
            - ship.supplies_out
            - ship.restocked
            - repair.started
            - repair.checked
            - repair.completed
            - repair.called_off
            - survey.started
            - survey.completed
            - survey.called_off
            - chart.gained
            - cached_jump.started
            - cached_jump.ready
            - cached_jump.deleted
            - sublight.started
            - sublight.completed
            - sublight.called_off
            - pursuit.started
            - pursuit.waiting
            - pursuit.tailing
            - pursuit.caught
            - pursuit.lost
            - pursuit.called_off
            - voyage.completed
            - voyage.halted
            - voyage.called_off
            - agenda.due
            - agenda.failed
            - note.shown
            - roll.made
            - clock.changed
            - campaign.undone
            - campaign.nearly_full
            - campaign.full
            - jump.*
            - check.*
            - ship.*
            - interdiction.*
            - gravity_well.*
            - beacon.*
            - repair.*
            - survey.*
            - chart.*
            - cached_jump.*
            - sublight.*
            - pursuit.*
            - voyage.*
            - agenda.*
            - note.*
            - roll.*
            - clock.*
            - campaign.*
          maxItems: 74
        label:
          description: To tell it from the others.
          anyOf:
          - type: string
            minLength: 1
            maxLength: 80
          - type: 'null'
        enabled:
          description: While it is false, events wait.
          type: boolean
      additionalProperties: false
    NoWebhookFields:
      type: object
      properties: {}
      additionalProperties: false
    Replay:
      type: object
      properties:
        from:
          description: The first event to send again.
          type: string
          maxLength: 200
        after:
          description: Or the last one not to. `0` is the start.
          type: string
          maxLength: 200
        passed_over:
          description: Or just the events in the webhook's `passed_over`.
          type: boolean
      additionalProperties: false
  responses:
    Problem:
      description: A refusal, and what to do.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  parameters:
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: For 24 hours, a repeat with this key gets the first reply.
      schema:
        type: string
        maxLength: 255
  securitySchemes:
    token:
      type: http
      scheme: bearer
webhooks:
  standard:
    post:
      tags:
      - Webhooks
      summary: An event, signed
      security: []
      parameters:
      - name: webhook-id
        in: header
        required: true
        description: The same on each retry and replay, and on no other message.
        schema:
          type: string
          maxLength: 255
      - name: webhook-timestamp
        in: header
        required: true
        description: When it was sent, in seconds since 1970.
        schema:
          type: string
          maxLength: 255
      - name: webhook-signature
        in: header
        required: true
        description: '`v1,` and an HMAC-SHA256. After a rotation, several with spaces between.'
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Event'
      responses:
        2XX:
          description: Delivered.
        '400':
          description: Tried again, and passed over once a later event is taken. Likewise 413 and 422.
        '410':
          description: Disables the subscription.
        default:
          description: Tried again, no sooner than any `Retry-After`.
  test:
    post:
      tags:
      - Webhooks
      summary: A test in the standard format
      security: []
      parameters:
      - name: webhook-id
        in: header
        required: true
        description: The same on each retry and replay, and on no other message.
        schema:
          type: string
          maxLength: 255
      - name: webhook-timestamp
        in: header
        required: true
        description: When it was sent, in seconds since 1970.
        schema:
          type: string
          maxLength: 255
      - name: webhook-signature
        in: header
        required: true
        description: '`v1,` and an HMAC-SHA256. After a rotation, several with spaces between.'
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - at
              - timestamp
              - ship
              - summary
              - data
              properties:
                id:
                  type: string
                type:
                  const: webhook.test
                at:
                  type: integer
                timestamp:
                  type: string
                ship:
                  type: 'null'
                summary:
                  type: string
                data:
                  type: object
      responses:
        2XX:
          description: Delivered.
        '400':
          description: Tried again, and passed over once a later event is taken. Likewise 413 and 422.
        '410':
          description: Disables the subscription.
        default:
          description: Tried again, no sooner than any `Retry-After`.
  discord:
    post:
      tags:
      - Webhooks
      summary: Up to ten events as Discord cards
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - embeds
              - allowed_mentions
              properties:
                embeds:
                  type: array
                  items:
                    type: object
                    required:
                    - title
                    - description
                    - color
                    - timestamp
                    - footer
                    properties:
                      title:
                        type: string
                        maxLength: 256
                      description:
                        type: string
                        maxLength: 4096
                      color:
                        type: integer
                      timestamp:
                        type: string
                      footer:
                        type: object
                        required:
                        - text
                        properties:
                          text:
                            type: string
                            maxLength: 2048
                allowed_mentions:
                  type: object
                  required:
                  - parse
                  properties:
                    parse:
                      const: []
      responses:
        2XX:
          description: Delivered.
        '400':
          description: Tried again, and passed over once a later event is taken. Likewise 413 and 422.
        '410':
          description: Disables the subscription.
        default:
          description: Tried again, no sooner than any `Retry-After`.
  slack:
    post:
      tags:
      - Webhooks
      summary: An event as a Slack card
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - text
              - mrkdwn
              - blocks
              properties:
                text:
                  type: string
                  maxLength: 3000
                mrkdwn:
                  const: false
                blocks:
                  type: array
                  items:
                    type: object
                    description: A header, section or context of plain text.
      responses:
        2XX:
          description: Delivered.
        '400':
          description: Tried again, and passed over once a later event is taken. Likewise 413 and 422.
        '410':
          description: Disables the subscription.
        default:
          description: Tried again, no sooner than any `Retry-After`.
