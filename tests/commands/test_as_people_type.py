"""Lines as a hurried GM types them. Each does what was meant, or asks and changes nothing."""

import pytest

from tests.commands.chat import audiences, cards, command, offers
from tests.support.table import DAY, HOUR

MINUTE = HOUR // 60


@pytest.fixture
def game(d6):
    d6.add_ship("Mynock", "Tatooine", party=True, astrogation="30D")
    for name in ("Mule", "Ox", "Hound's Tooth"):
        d6.add_ship(name, "Naboo", astrogation="30D")
    return d6


def data(game, text):
    return command(game.gm, text)["data"]


def picked(shown, expected):
    return {field: shown[field] for field in expected}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("system Keep at R-16 sector Arkanis secret", {"sector": "Arkanis", "hidden": True}),
        ("system Keep at R-16 sector Tamber private", {"sector": "Tamber", "hidden": True}),
        ("system Keep at R-16 region Outer Rim gm only", {"region": "Outer Rim", "hidden": True}),
        ("system Keep at R-16 sector Arkanis developing", {"development": "developing"}),
        ("add system Keep at S-17 in Tamber sector", {"grid": "S-17", "sector": "Tamber"}),
        ("system Keep S-17 sector Tamber", {"grid": "S-17", "sector": "Tamber"}),
        ("planet Keep in S-17, Arkanis, the Mid Rim", {"sector": "Arkanis", "region": "Mid Rim"}),
        ("new world Keep at grid s17 in the Outer Rim", {"grid": "S-17", "region": "Outer Rim"}),
        ("add a secret system Keep at R-16", {"grid": "R-16", "hidden": True}),
        ("system Keep at R-16 hidden from the players", {"hidden": True}),
        ("system Keep at T-18 charted only", {"development": "charted_only"}),
    ],
)
def test_a_system_is_added(game, text, expected):
    command(game.gm, text)
    assert picked(game.gm.get("/v1/systems/Keep"), expected) == expected


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("system Ash, Tallow at S-18", ['"Ash", "Tallow"', '"Ash, Tallow"']),
        ("ship Ash and Tallow at S-18", ['"Ash", "Tallow"', '"Ash and Tallow"']),
        ("ship Ash, a YT-1300 at S-18", ['"Ash" like YT-1300', '"Ash, a YT-1300"']),
        ("system Ash, a mining world at S-18", ['"Ash, a mining world"']),
        ("add four Barges at S-18", ['"Barge" 1-4', '"four Barges"']),
        ("ship Unit 7-11 at S-18", ['"Unit 7-11"', '"Unit" 7-11']),
    ],
)
def test_a_new_name_that_could_be_several_is_asked_about(game, text, readings):
    reply, verb = command(game.gm, text, 422), text.split()[0]
    assert reply["code"] == "two_readings"
    assert offers(reply) == [f"{verb} {reading} at S-18" for reading in readings]


@pytest.mark.parametrize(
    "text",
    [
        "ship Falcon, a YT-1300, at Corellia",
        "ship war party at Hoth",
        "ship all at Naboo hidden",
        "add pirate ship Reaver at Hoth",
        "system Hideout secret at R-16",
        "system Keep at R-16 sector Arkanis rich",
        "system Keep at R-16 in Tamber",
        "system Keep at R-16 sector Tamber Hiden",
        "system Keep at R-16 sector Tamber Outer Rim",
        "system Hoth rename Ice Fringe",
        "add System Keep at R-16",
        "sector Tamber borders Arkanis secret",
        "remind day 5 meet at noon",
        "remind day 5 dawn raid",
        "remind all guards leave in 3 days",
        "remind in 3 days 2 hours of rain",
        "remind day 5 public execution",
        "remind day 5 pay the rent every 30 days",
        "every week remind wait until day 9",
        "deadline Mule at Hoth by day 9 for spice public",
    ],
)
def test_each_reading_has_a_button_that_works(game, text):
    before = game.gm.get("/v1/clock")["undo"]
    readings = offers(command(game.gm, text, 422))
    assert len(readings) > 1 and game.gm.get("/v1/clock")["undo"] == before
    results = []
    for reading in readings:
        results.append(str(data(game, reading)))
        command(game.gm, "undo")
    assert len(set(results)) == len(readings)


@pytest.mark.parametrize(
    ("text", "at", "note"),
    [
        ("in 3 days a week of mourning begins", 4 * DAY, "A week of mourning begins"),
        ("in 3 days a second patrol arrives", 4 * DAY, "A second patrol arrives"),
        ("in 3 days two weeks of leave begin", 4 * DAY, "Two weeks of leave begin"),
        ("in an hour and a half check", DAY + 90 * MINUTE, "Check"),
        ("day 5 at noon meet", 5 * DAY + 12 * HOUR, "Meet"),
        ("in 3 days at 14:00 meet", 4 * DAY + 14 * HOUR, "Meet"),
        ("at 2pm on day 5 meet", 5 * DAY + 14 * HOUR, "Meet"),
        ("tomorrow pay", 2 * DAY, "Pay"),
        ("tomorrow morning pay", 2 * DAY + 8 * HOUR, "Pay"),
        ("at 9am wake", DAY + 9 * HOUR, "Wake"),
        ("me to pay in 3 days", 4 * DAY, "Pay"),
        ("me to pay tomorrow", 2 * DAY, "Pay"),
        ("next week: dawn raid", 8 * DAY, "Dawn raid"),
        ("day 5 secret meeting", 5 * DAY, "Secret meeting"),
        ("day 5 the loan is due in 3 days", 5 * DAY, "The loan is due in 3 days"),
        ("day 5 every man for himself", 5 * DAY, "Every man for himself"),
        ("players every 30 days the loan is due", 31 * DAY, "The loan is due"),
    ],
)
def test_a_reminder_keeps_its_time_and_its_words_apart(table, text, at, note):
    table.advance("1d")
    assert picked(data(table, f"remind {text}"), ("at", "note")) == {"at": at, "note": note}


def test_a_day_without_its_year_is_the_next_one_or_the_last_one(new_table):
    table = new_table(calendar="Day 360, 2 ABY")
    assert data(table, "remind day 5 pay")["date"] == "Day 5, 3 ABY"
    command(table.gm, "remind day 359 pay", 422)
    command(table.gm, "remind players day 362 fair")
    assert data(table, "advance to day 10")["date"] == "Day 10, 3 ABY"
    assert "Fair" in data(table, "recap since day 361")["markdown"]
    assert "Fair" not in data(table, "recap since yesterday")["markdown"]


def test_an_arrival_counts_from_now(game):
    game.advance("12d")
    command(game.gm, "jump Mule to Hoth")
    assert data(game, "amend Mule arrives 20 days")["arrives_at"] == 32 * DAY
    assert data(game, "amend Mule arrives in 3 days")["arrives_at"] == 15 * DAY


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("list systems in Arkanis", "Geonosis"),
        ("systems in the Outer Rim", "Bespin"),
        ("show me the systems at R-16", "Tatooine"),
        ("where is Arkanis", "Tatooine"),
        ("info Tatooine", "R-16"),
        ("where am I", "Place: Tatooine"),
        ("who is here?", "Tatooine: Mynock"),
        ("how long to Geonosis", "Tatooine → Geonosis"),
        ("how far is Dagobah from Sullust", "Sullust → Dagobah"),
        ("quote from Dagobah to Sullust x2", "Hyperdrive: x2"),
    ],
)
def test_a_player_asks(game, text, says):
    assert says in cards(command(game.player, text), "players")
    assert game.gm.ship("Mynock")["hyperdrive"] == 1


def test_who_is_somewhere_is_told_to_those_who_can_see_it(game):
    told = command(game.gm, "who is at Naboo")
    assert audiences(told) == ["gm"] and "Mule" in cards(told, "gm")
    assert "Mule" not in str(command(game.player, "who is at Naboo"))


def test_a_quote_between_two_places_needs_no_ship(table):
    slow, fast = (data(table, f"quote from Hoth to Naboo x{it}") for it in (2, 1))
    assert slow["travel_seconds"] > fast["travel_seconds"]
    assert table.gm.items("/v1/ships") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("damage Mynock heavy", {"damage": "heavy"}),
        ("ship Mynock hyperdrive damaged", {"drives": {"main": "light_damage", "backup": None}}),
        ("damage Mynock's drive", {"drives": {"main": "light_damage", "backup": None}}),
        ("give Mynock Hydian Way", {"private_charts": ["Hydian Way"]}),
        ("give Hoth and Bespin to Mynock", {"private_charts": ["Hoth", "Bespin"]}),
        ("set Mynock's drive to burnt out", {"drives": {"main": "burnt_out", "backup": None}}),
        ("ship Mynock 2 months of consumables, 5D hull", {"consumables": 60 * DAY, "hull": "5D"}),
        ("set Mynock secret", {"hidden": True}),
    ],
)
def test_a_ship_is_changed(game, text, expected):
    assert picked(data(game, text), expected) == expected


def test_orders_as_they_are_said(game):
    assert data(game, "lane Back Way via Tatooine, Geonosis secret")["private"]
    assert data(game, "clock 1 week per real day")["rate"] == 7
    voyage = data(game, "jump Mule to Dagobah then Sullust")
    assert voyage["to"]["name"] == "Sullust"
    game.advance("1 month")
    assert "Dagobah" in [it["to"]["name"] for it in game.gm.items("/v1/jumps")]
    for said in ("row 12", "truncated jump"):
        jump = data(game, f"jump Mynock to Ryloth roll 1 mishap {said} anyway")
        assert jump["outcome"]["mishaps"][0] == {"row": 12, "name": "truncated_jump"}
        command(game.gm, "undo")
    command(game.player, "ok, let's jump to Ryloth")
    game.advance("2h")
    assert command(game.player, "shut off the drive")["data"]["status"] == "ended"
    assert "Mynock leaves" in cards(command(game.player, "what did I miss"), "players")
    assert command(game.player, "I roll 19", 409)["code"] == "not_waiting"


def test_a_word_beside_a_ships_name_is_never_dropped(game):
    for text in (
        "delete Mule's drive",
        "delete Mule jump",
        "hide Mule's jump",
        "jump Mule Ox to Hoth",
    ):
        assert offers(command(game.gm, text, 404)) == []
    command(game.gm, "jump Mule to Hoth")
    command(game.gm, "stop Mule's repair", 409)


def test_a_suggestion_never_changes_the_meaning(game):
    for text in (
        "send message from Mule",
        "wiat for Mule",
        "restock Mule, Mynok",
        "plna the party",
    ):
        reply = game.gm.request("POST", "/v1/commands", {"text": text})
        assert reply.status >= 400 and offers(reply.json) == [], text
    assert offers(command(game.player, "advnce 3 days", 422)) == []
    assert offers(command(game.gm, "jump Mule to Hoth mishap 12", 422)) == [
        "jump Mule to Hoth mishap roll 12",
        "jump Mule to Hoth mishap row 12",
    ]


@pytest.mark.parametrize(
    ("name", "text", "button"),
    [
        ("Do or Die", "status Do ore Die", 'status "Do or Die"'),
        ("TIME BANDIT", "status TIME BANDT", 'status "TIME BANDIT"'),
        ("TIME BANDIT", "jump TIME BANDIT to Hoth unpostd", "jump TIME BANDIT to Hoth unposted"),
    ],
)
def test_any_name_gets_its_button(table, name, text, button):
    table.add_ship(name)
    assert offers(table.gm.request("POST", "/v1/commands", {"text": text}).json) == [button]
    command(table.gm, button)


def test_a_name_in_quotes_is_exact(table):
    table.add_ship("Ghost II", party=True)
    for text in ('jump "Ghost" to Naboo', 'ship "Ghost" hidden', 'follow "Ghost" after "Ghost II"'):
        assert offers(command(table.gm, text, 404)) == []
    assert table.gm.events() == []


def test_a_ship_that_is_left_out_is_one_click_away(table):
    for name in ("Mule", "Ox"):
        table.add_ship(name, party=True)
    assert offers(command(table.player, "quote Naboo", 422)) == [
        'quote "Mule" Naboo',
        'quote "Ox" Naboo',
    ]


@pytest.mark.parametrize("asked", ["quote", "plan"])
@pytest.mark.parametrize("start", ["Coruscant", "L-12", "Far, Moving Rock"])
def test_a_quotes_button_is_refused_once_the_ship_has_left(table, asked, start):
    table.add_ship(location=start, party=True, astrogation=40)
    distance = " 3 squares" * start.startswith("Far")
    offered = offers(command(table.gm, f"{asked} Naboo{distance}"))
    buttons = [text for text in offered if not text.startswith("why")]
    command(table.gm, "move Falcon to Hoth")
    assert {command(table.player, text, 409)["code"] for text in buttons} == {"not_there"}
    command(table.gm, "undo")
    command(table.gm, buttons[0])


@pytest.mark.parametrize(
    "text",
    [
        "Mynock jumps to Geonosis roll 40",
        "have the party jump to Geonosis, we rolled 40",
        "tell myn to jump to Geonosis, I rolled 40",
        "set a course for Geonosis roll 40",
        "go to Geonosis using the main hyperdrive roll 40",
    ],
)
def test_a_jump_in_other_words(game, text):
    jump = data(game, text)
    assert (jump["ship"], jump["to"]["name"], jump["check"]["roll"]) == ("Mynock", "Geonosis", 40)


def test_a_ship_that_comes_first_is_changed_but_not_by_a_question(game):
    assert data(game, "Mule takes heavy damage")["damage"] == "heavy"
    assert data(game, "hound consumables 2 days")["consumables"] == 2 * DAY
    command(game.gm, "Mule is at Hoth?", 422)
    command(game.gm, "Mule hides", 422)
    command(game.player, "Mynock is at Hoth", 403)
    assert data(game, "Mule is at Hoth")["location"]["name"] == "Hoth"


def test_an_advance_until_an_arrival_passes_other_things(game):
    command(game.gm, "remind in 2 hours patrol")
    command(game.gm, "advance until they arrive", 409)
    due = data(game, "jump Mule to Hoth")["arrives_at"]
    assert data(game, "wait until Mule arrives")["now"] == due


def test_things_are_named_as_they_are_spoken_of(game):
    command(game.gm, "ship Barge 1-2 at Hoth\nOx interdicts Mule\nremind day 9 docking fees")
    assert len(data(game, "hide the barges")["items"]) == 2
    assert data(game, "rename Ox to Ox of the Party")["name"] == "Ox of the Party"
    command(game.gm, "lower the field")
    command(game.gm, "cancel the docking fees deadline", 404)
    command(game.gm, "cancel the docking fees reminder")
    lane = data(game, "make a lane Long Run from Naboo via Hoth to Bespin")
    assert (lane["name"], lane["systems"]) == ("Long Run", ["Naboo", "Hoth", "Bespin"])
    assert "Long Run" in cards(command(game.player, "lanes through Hoth"), "players")


@pytest.mark.parametrize(
    "text",
    [
        "jump Mule to Hoth in 1 day unposted",
        "jump Mule to Hoth tomorrow",
        "voyage Mule to Hoth on day 1",
        "tomorrow Mule jumps to Hoth",
    ],
)
def test_an_order_with_a_time_is_for_later(game, text):
    assert picked(data(game, text), ("at", "ship")) == {"at": DAY, "ship": "Mule"}
    assert game.gm.items("/v1/jumps") == []


def test_numbered_ships_are_listed_by_their_numbers(game):
    command(game.gm, "ship Blue 1 to 4 at Hoth")
    hidden = data(game, "hide Blue 1, 2 and 4")["items"]
    assert [ship["name"] for ship in hidden] == ["Blue 1", "Blue 2", "Blue 4"]


def test_a_table_is_shown_and_rolled_to_the_players(table):
    command(table.gm, "table Trouble: a leak")
    assert command(table.gm, "show table Trouble")["data"]["row_count"] == 1
    [message] = command(table.gm, "roll Trouble to players")["messages"]
    assert message["audience"] == "players" and "A leak" in message["content"]


@pytest.mark.parametrize("secret", [" gm", " for the gm", ", keep it secret"])
def test_more_words_for_a_secret_are_no_part_of_a_new_sector(table, secret):
    system = command(table.gm, f"system Nook at S-18 sector Tamber{secret}")["data"]
    assert (system["sector"], system["hidden"]) == ("Tamber", True)
