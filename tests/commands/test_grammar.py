import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.chat.commands.table import GRAMMAR
from tests.commands.chat import cards, command
from tests.support.table import DAY, HOUR

FALCON = "Millennium Falcon"


@pytest.fixture
def fleet(table):
    table.add_ship(FALCON, party=True, backup_hyperdrive=12)
    table.add_ship("Slave I")
    table.add_ship("Slave II")
    table.add_ship("Road to Ruin", "Naboo")
    table.add_ship("Thrawn's Moving Castle", "Hoth")
    return table


def test_a_command_means_what_the_same_request_to_its_route_means(fleet):
    to_nal_hutta = {"ship": FALCON, "to": "Nal Hutta"}
    hurried = {"posted": False, "in_combat": True}
    for text, body in {
        "quote Millennium Falcon to Nal Hutta": {},
        'quote "Millennium Falcon" “Nal Hutta”': {},
        "/nav Q  falcon\tnal hutta.": {},
        "odds nal hutta": {},
        "quote the falcon from coruscant -> nal hutta please": {},
        'quote "" to nal hutta': {},
        "quote falcon to nal hutta, unposted, in combat": hurried,
        "quote --unposted falcon for nal hutta (under fire)": hurried,
        "quote falcon to nal hutta posted=false in_combat:yes": hurried,
        "quote falcon to nal hutta not posted and in-combat not moving": hurried,
        "quote falcon to nal hutta with its backup drive +2": {"drive": "backup", "bonus": 2},
        "quote falcon to nal hutta rushed slow 4 days": {"rushed": 1, "slowed_days": 4},
        "quote falcon to nal hutta rushed 2 stop after 3 squares": {"rushed": 2, "stop_after": 3},
        "quote falcon to nal hutta rushed twice slowed by 4": {"rushed": 2, "slowed_days": 4},
        "quote falcon->nal hutta don't post, rolled a 9": {"posted": False},
        "quote ship=falcon to=nal hutta": {},
        "quote falcon to the Nal Hutta system": {},
        "quote falcon to Lost Sector 5 squares": {"to": "Lost Sector", "squares": 5},
        "quote falcon to Outpost 4 squares 3": {"to": "Outpost 4", "squares": 3},
        'quote falcon to "Yavin 4" 3 squares': {"to": "Yavin 4", "squares": 3, "off_map": True},
        'quote falcon to "Moving" squares=3': {"to": "Moving", "squares": 3},
        "quote to nal hutta with slave i": {"ship": "Slave I"},
        "quote road to ruin to nal hutta": {"ship": "Road to Ruin"},
        "quote Thrawn’s Moving Castle r16": {"ship": "Thrawn's Moving Castle", "to": "R-16"},
        "quote falcon to road to ruin": {"to": {"ship": "Road to Ruin"}},
    }.items():
        expected = fleet.gm.post("/v1/quotes", to_nal_hutta | body)
        assert command(fleet.gm, text)["data"] == expected, text


def test_numbers_and_names_are_read_as_people_and_macros_write_them(fleet):
    for name in ('The "Tin" Dame', "To", "Repair Tender", "Backup Plan"):
        fleet.add_ship(name)
    for text, body in {
        "quote Naboo –2": {"bonus": -2},
        "quote Naboo + 2": {"bonus": 2},
        "quote Naboo+2": {"bonus": 2},
        "quote Naboo 4squares -1": {"squares": 4, "bonus": -1},
        'quote "The "Tin" Dame" to "Naboo" rushed 0 bonus 0': {"ship": 'The "Tin" Dame'},
        "quote tin to Naboo": {"ship": 'The "Tin" Dame'},
        "quote To to Naboo": {"ship": "To"},
        "quote falcon to Naboo": {},
        "quote Repair Tender to Naboo": {"ship": "Repair Tender"},
        "quote Naboo with backup": {"drive": "backup"},
        "quote Naboo with Backup Plan": {"ship": "Backup Plan"},
        "quote falcon from Hoth to Naboo": {"from": "Hoth"},
    }.items():
        expected = fleet.gm.post("/v1/quotes", {"ship": FALCON, "to": "Naboo"} | body)
        assert command(fleet.gm, text)["data"] == expected, text
    for typed, roll, total in [("12+5", 17, 17), ("12 - 1", 11, 11), ("12 +5", 12, 17)]:
        check = command(fleet.gm, f"jump Naboo roll {typed}")["data"]["check"]
        assert (check["roll"], check["total"]) == (roll, total)
        command(fleet.gm, "undo")
    assert "named Fal`con`." in cards(command(fleet.gm, "jump Fal`con` to Hoth", 404), "gm")


def test_the_d6_fields_are_words_too(d6):
    d6.add_ship(party=True, long_range_sensors=True)
    far = {"region": "outer_rim", "development": "fringe"}
    for text, body in {
        "same sector, mass shadow": {"proximity": "same_sector", "mass_shadow": True},
        "5 sectors destination outer rim destination fringe": {"sectors": 5, "destination": far},
        "in mass shadow +20 hours": {"mass_shadow": True, "travel_hours_added": 20},
        "+2, hours +20": {"bonus": 2, "travel_hours_added": 20},
        "hours -2 minutes 120": {"travel_hours_added": -2, "calculation_minutes_added": 120},
        "no trade route uncharted": {
            "trade_route": False,
            "destination": {"development": "uncharted"},
        },
    }.items():
        assert command(d6.gm, f"quote naboo {text}")["data"] == d6.gm.quote(
            "Falcon", "Naboo", **body
        )
    assert "not clear" in command(d6.gm, "jump naboo +20 hours +2", 422)["detail"]
    assert command(d6.gm, "ship falcon skill 4d6w+2")["data"]["astrogation"] == "4D+2"
    assert "Saga field" in command(d6.gm, "jump naboo in combat", 422)["detail"]


def test_what_is_not_understood_gets_the_nearest_command_and_changes_nothing(fleet):
    for text, nearest in {
        "jmup falcon to hoth": "jump falcon to hoth",
        "stat": "status",
        "asdf": "",
        "jump falcon hoth rushed unpostd": "jump falcon hoth rushed unposted",
        "jump to hoth, unpostd": "jump to hoth, unposted",
        "falcon to hoth": "jump falcon to hoth",
        "repaint falcon": "",
        "advance -3 days": "",
        "ship falcon skil 4": "ship falcon skill 4",
        "ship falcon skill 4D": "ship falcon skill NUMBER",
        "jump falcon": "jump falcon to PLACE",
        "jump falcon to hoth unpostd": "jump falcon to hoth unposted",
        "jump falcon to Far Away unpsted squares 3": "jump falcon to Far Away unposted squares 3",
        "jump falcon to Far Away sqares 3": "jump falcon to Far Away squares 3",
        "jump falcon to hoth in cmbat": "jump falcon to hoth in combat",
        "jump falcon to hoth roll 1d20+5": "jump falcon to hoth roll NUMBER",
        "jump falcon to hoth astrogation 8": "jump falcon to hoth astrogation roll 8",
        "advance 3": "advance 3 days",
        "advance 2 huors": "advance 2 hours",
        "advance 2 monts": "advance 2 months",
        "advance 2 moons": "",
    }.items():
        offer = command(fleet.gm, text, 422)["detail"].partition("Did you mean: ")[2]
        assert offer.partition(" — or: ")[0] == nearest, text
    for text, status, advice in [
        ("jump falcn tatooine", 404, f"Did you mean {FALCON}?"),
        ("jump falcon to tatoine", 422, "Did you mean Tatooine?"),
        ("jump " + "far " * 100, 422, "at most 80 characters"),
        ("undo 2", 422, "not understood"),
        ("jump slave to hoth", 422, "Slave I or Slave II"),
        ("jump Slave III to hoth", 404, "no ship named Slave III"),
        ("jump falcon from hoth to naboo", 409, "is at Coruscant"),
        ("jump falcon to hoth posted unposted", 422, "two values"),
    ]:
        assert advice in cards(command(fleet.gm, text, status), "gm"), text
    assert fleet.gm.events() == []


def test_a_suggested_name_is_one_click_away(fleet):
    for text, mended in {
        "jump falcon to tatoine unposted": "jump falcon to Tatooine unposted",
        'jump "" to "tatoine"': 'jump "" to "Tatooine"',
        "plan falcn to Hoth": f'plan "{FALCON}" to Hoth',
        "move Slave I to Nabo": "move Slave I to Naboo",
    }.items():
        (card,) = fleet.gm.request("POST", "/v1/commands", {"text": text}).json["messages"]
        assert card["actions"][0]["text"] == mended


def test_a_chase_is_typed_either_way_round(fleet):
    fleet.gm.jump("Slave I", "Naboo")
    for text in (
        "follow slave i",
        "follow falcon slave i",
        "follow Slave I with Falcon",
        "follow falcon after slave i",
        "jump falcon following slave i",
    ):
        jump = command(fleet.player, text)["data"]
        assert (jump["ship"], jump["following"]) == (FALCON, "Slave I"), text
        command(fleet.gm, "undo")
    assert command(fleet.player, "pursue slave i 3 legs")["data"]["max_legs"] == 3
    assert command(fleet.player, "stop")["data"]["status"] == "called_off"


def test_time_passes_as_it_is_spoken(table):
    for text, passed in {
        "3d 4h": 3 * DAY + 4 * HOUR,
        "by a week": 7 * DAY,
        "two hrs.": 2 * HOUR,
        "2 months": 60 * DAY,
        "1 year": 365 * DAY,
        "2 1/2 days": 60 * HOUR,
        "2½ days": 60 * HOUR,
        "1,5 days": 36 * HOUR,
        "the clock by half an hour": HOUR // 2,
    }.items():
        before = table.gm.get("/v1/clock")["now"]
        assert command(table.gm, f"advance {text}")["data"]["now"] == before + passed
    before = table.gm.get("/v1/clock")["now"]
    assert command(table.gm, "advance", fields={"by": 90})["data"]["now"] == before + 90
    assert "600" in cards(command(table.gm, "advance to day 600"), "players")
    assert table.gm.get("/v1/clock")["now"] == 600 * DAY


def test_a_ship_is_added_jumps_is_repaired_and_rolls(new_table):
    table = new_table(crew_rolls="ask")
    ghost = command(table.gm, "ship add The Ghost at Lothal x2 skill +8 party")["data"]
    assert (ghost["name"], ghost["hyperdrive"], ghost["astrogation"]) == ("The Ghost", 2, 8)
    command(table.gm, "jump ghost to Far 3 squares roll 1 overstress roll 1")
    assert "overstressed" in cards(command(table.gm, "next"), "players")
    assert "“repair The Ghost”" in cards(command(table.player, "jump hoth", 409), "sender")
    assert (
        command(table.player, "repair ghost's drive docked 2 hands")["data"]["successes_needed"]
        == 2
    )
    for text in ("roll mechanics 17", "roll 17 for ghost"):
        assert "waiting for its mechanics roll" in cards(command(table.gm, "advance"), "players")
        assert command(table.player, text)["data"]["check"]["total"] == 19
    assert "x2, working" in cards(command(table.player, "where is the ghost?"), "players")


def test_a_plan_is_shown_and_flown(fleet):
    fleet.edit_ship(FALCON, astrogation=10)
    body = {"ship": FALCON, "to": "Tatooine", "min_chance": 0.8, "via": ["Naboo", "Nal Hutta"]}
    reply = command(fleet.player, "plan Tatooine via Naboo and Nal Hutta, 80%")
    assert reply["data"] == fleet.player.post("/v1/plans", body)
    assert "Leg 1: " in cards(reply, "players")
    assert command(fleet.player, "voyage to tatooine")["data"]["status"] == "under_way"
    assert command(fleet.player, "stop falcon")["data"]["status"] == "called_off"


def test_help_lists_what_the_token_may_do_and_explains_each(fleet):
    assert "advance" in cards(command(fleet.gm, "help"), "gm")
    assert "advance" not in cards(command(fleet.player, ""), "sender")
    assert "slowed days N" in cards(command(fleet.player, "help jump"), "sender")
    for verb in GRAMMAR.verbs.values():
        told = cards(command(fleet.gm, f"help {verb.name}"), "gm")
        assert told.startswith(f"{verb.name}\n") and verb.about in told


def test_no_field_from_a_client_is_a_fault(fleet):
    for verb in GRAMMAR.verbs.values():
        for field in (*(slot.field for slot in verb.slots), "part"):
            for value in (5, {"ship": [1]}, ["Hoth"]):
                body = {"text": f"{verb.name} {verb.example}" * (field == "part") or verb.name}
                reply = fleet.gm.request("POST", "/v1/commands", body | {"fields": {field: value}})
                assert reply.json["messages"]


def test_no_text_is_a_fault(fleet):
    words = ["falcon", "slave i", "hoth", "to", "with", "via", "from", "and", "no", "roll", "x2"]
    words += ['"', "'", ",", ".", "(", "=", "3", "-1", "9%", "rushed", "backup", "ſquares", "İ"]
    piece = st.sampled_from(words) | st.text(max_size=3)

    @settings(max_examples=120)
    @given(
        st.sampled_from(sorted(GRAMMAR.by_word)),
        st.lists(piece, max_size=7),
        st.sampled_from([" ", ""]),
    )
    def check(verb, pieces, gap):
        reply = fleet.gm.request("POST", "/v1/commands", {"text": f"{verb} {gap.join(pieces)}"})
        assert reply.json["messages"]

    check()
