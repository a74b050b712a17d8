"""Thousands of seeded jumps, with every kind of ship and order."""

import json
from collections import defaultdict
from random import Random

import pytest
from msgspec import to_builtins

from astrogate.rules.contract import EarlyExit
from astrogate.rules.d6 import RULES
from astrogate.rules.d6.tables import MISHAP_NAMES
from astrogate.rules.dice import Dice
from astrogate.rules.places import REGIONS, Place
from astrogate.schemas.d6 import FIELDS
from astrogate.schemas.d6_replies import KINDS
from tests.rules.d6.table import AWAY, HOME, after, fly, house, plot, ship
from tests.support.contract import closed_validator

HOUSES = [house(wild_die=mode) for mode in ("explode", "drop", "off")]
SKILLS = ("astrogation", "piloting", "survival", "hull")


def jumps(seed, number):
    random = Random(seed)
    for index in range(number):
        vessel = ship(
            random.choice(["1/2", "1", "7/3"]),
            random.choice(["ok"] * 6 + ["light_damage", "heavy_damage"]),
            random.choice([None, 10]),
            damage=random.choice(["none"] * 5 + ["light", "heavy", "severe"]),
            **{name: f"{random.randint(1, 9)}D+{random.randint(0, 2)}" for name in SKILLS},
        )
        rules = random.choice(HOUSES)
        facts = {"region": random.choice(REGIONS)}
        plotted = plot(vessel, rules=rules, sectors=random.randint(1, 4), destination=facts)
        yield random, vessel, {"plotted": plotted, "rules": rules, "key": b"%d %d" % (seed, index)}


def assert_sound(flight, vessel):
    ending, left = flight.ending, after(flight, vessel)
    assert ending
    assert not flight.ask
    times = [beat.after for beat in flight.beats] + [ending.after]
    assert times == sorted(times)
    assert ending.facts["damage"] == left.sheet["damage"]
    assert ending.share is None or 0 <= ending.share < 1
    assert (ending.onward is None) == (ending.share is None and not ending.off_course)
    told = [event for beat in flight.beats for event in beat.events]
    assert told.count("jump.mishap") == len(ending.facts["mishaps"])
    assert told.count("ship.destroyed") == RULES.destroyed(left)
    assert bool(ending.facts["mishaps"]) != flight.check.success
    if ending.result == "arrived":
        assert not any([ending.onward, ending.facts.get("sublight_hours"), RULES.destroyed(left)])


def test_every_jump_ends_once_and_the_ship_can_go_on_or_is_destroyed():
    met = set()
    for _, vessel, jump in jumps(1, 6000):
        dice = Dice(jump["key"], {})
        flight = RULES.fly(jump["plotted"], vessel, jump["rules"], dice)
        assert_sound(flight, vessel)
        assert dice.take() == ()
        ending, left = flight.ending, after(flight, vessel)
        assert ending.after <= jump["plotted"].travel_seconds
        for roll in [*flight.rolls, *(roll for beat in flight.beats for roll in beat.rolls)]:
            kind = RULES.rolls[roll.name]
            assert kind.lowest <= roll.total <= kind.highest
        met |= {each["name"] for each in ending.facts["mishaps"]}
        met.add((ending.facts["surroundings"] or {}).get("kind"))
        if RULES.destroyed(left):
            assert not RULES.can_jump(left, "main")
            continue
        if not RULES.can_jump(left, "main"):
            RULES.repairs.plan({"facilities": True}, left, "main", HOME, HOUSES[0])
            left = left.with_drive("main", state="ok")
        if ending.onward:
            here = Place("Deep space", kind="deep_space")
            way = {"remembered": ending.onward}
            assert plot(left.surveyed(here), here, AWAY, way=way).travel_seconds > 0
    assert met >= {*MISHAP_NAMES, *KINDS}


def test_an_answer_or_a_cut_keeps_the_beats_that_have_happened():
    asks = 0
    for random, vessel, jump in jumps(2, 3000):
        answers = defaultdict(list)
        jump["asked"] = random.choice([(), RULES.asked_in_flight])
        flight = fly(vessel, **jump)
        while flight.ask and random.random() < 0.8:
            asks += 1
            answers[flight.ask.roll].append(random.choice([None, 5, 15, 25]))
            earlier, flight = flight, fly(vessel, **jump, **answers)
            assert flight.beats[: len(earlier.beats)] == earlier.beats
            assert len(flight.beats) > len(earlier.beats)
        if flight.ask:
            waited = random.randrange(jump["plotted"].travel_seconds)
            cut = EarlyExit(flight.ask.after + waited, random.random() < 0.5)
        else:
            assert_sound(flight, vessel)
            if not flight.ending.after:
                continue
            cut = EarlyExit(random.randrange(flight.ending.after))
        happened = tuple(beat for beat in flight.beats if beat.after <= cut.after)
        short = fly(vessel, **jump, cut=cut, **answers)
        assert_sound(short, vessel)
        assert (short.beats[: len(happened)], short.ending.after) == (happened, cut.after)
    assert asks > 200


def test_replies_are_json_and_fit_their_schemas():
    plot_reply, outcome = map(closed_validator, (FIELDS.plot_reply, FIELDS.outcome_reply))
    for _, vessel, jump in jumps(3, 600):
        plotted, ending = jump["plotted"], fly(vessel, **jump).ending
        stored = [plotted.distance, plotted.basis, ending.facts, ending.distance, ending.onward]
        assert json.loads(json.dumps(stored)) == stored
        plot_reply.validate(plotted.distance | plotted.figures)
        outcome.validate(ending.facts | ending.distance)
        assert RULES.describe(plotted, True).startswith("The jump ")


@pytest.mark.parametrize("sectors", [1, 7])
def test_a_plain_jump_is_stored_in_under_900_bytes(sectors):
    vessel = ship(astrogation="30D")
    plotted = plot(vessel, sectors=sectors)
    stored = to_builtins([plotted, fly(vessel, plotted)], enc_hook=str)
    assert len(json.dumps(stored, separators=(",", ":"))) < 900
