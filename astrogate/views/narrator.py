"""A jump in sentences: in full for replies and cards, and briefly for the recap."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from string import Template

from astrogate.campaign.core.turn import Turn
from astrogate.common.text import figure, percent
from astrogate.rules.contract import PendingCheck
from astrogate.rules.places import Place
from astrogate.views.known import (
    ENDINGS,
    KnownBeat,
    KnownCourse,
    KnownEnding,
    KnownEvent,
    KnownJump,
    KnownQuote,
    Leg,
    Sighting,
)
from astrogate.views.words import (
    NAMELESS,
    Sentences,
    Text,
    at_place,
    bearing,
    each_sentence,
    public_map,
    risk_sentences,
    rough_date,
    rough_duration,
    sentences,
    some_of,
    spoken_check,
    spoken_claims,
    spoken_modifiers,
    spoken_place,
    waiting_for,
    with_convoy,
)

GRAVITY_WELL = "A gravity well here counts as a mass shadow."
UNKNOWN_ODDS = "The DC, the time and the risk of losing the ship cannot be known beforehand."
HARM = {
    "ship.engine_stressed": "{}'s drive is overstressed.",
    "ship.damaged": "{} is damaged.",
    "ship.destroyed": "{} is destroyed.",
}
TALLIES = {
    "ship.destroyed": "$Ship is destroyed.",
    "ship.damaged": "$Ship is damaged.",
    "ship.engine_stressed": "The drive is overstressed.",
}
CAUSES: dict[str | None, str] = {
    "drive": ": the drive can no longer make it",
    "member": ": a ship of its convoy can no longer make it",
    "hidden_member": ": a hidden ship of its convoy can no longer make it",
    "mishap": ": a mishap has put the ship somewhere else",
    "gravity_well": ": a gravity well has come up around the ship",
    "too_late": ": the jump that it was to change has ended",
}
MOST_HARM_TOLD = 5


class _Names(dict[str, str]):
    """Fills a beat's placeholders: with the name at first, and then with "the ship".

    Where several ships are about, it gives the name every time.
    """

    def __init__(self, ship: str, always: bool = False, leader_is_seen: bool = True) -> None:
        self.ship, self.always, self.leader_is_seen = ship, always, leader_is_seen
        self.is_said = False

    def __missing__(self, placeholder: str) -> str:
        was_said, self.is_said = self.is_said, True
        if placeholder == "Leader" and not self.leader_is_seen:
            return f"On {self.ship}'s jump, the leading ship"
        if self.always or not was_said:
            return self.ship
        return "the ship" if placeholder == "ship" else "The ship"

    def fill(self, text: str) -> str:
        return Template(text).safe_substitute(self)


def _names_for(jump: KnownJump) -> _Names:
    is_convoy = bool(jump.course.others) or not jump.leader_is_seen
    return _Names(jump.ship, is_convoy, jump.leader_is_seen)


def tell(turn: Turn, event: KnownEvent, briefly: bool = False) -> Sentences:
    """What an event says. Told briefly, a jump has no dice, and a voyage is one trip."""
    jump = event.jump
    if not jump:
        return each_sentence(event.text)
    if briefly:
        return each_sentence(_briefly(turn, event, jump))
    if isinstance(jump, Sighting):
        return (_as_seen(turn, event, jump),)
    if event.type == "jump.ordered":
        return each_sentence(_plotting(turn, jump.course), spoken_claims(jump.course.claims))
    if event.type == "jump.departed":
        claims = {} if jump.course.calculation_seconds else jump.course.claims
        leaving = _leaving(turn, jump.course)
        return each_sentence(leaving, spoken_claims(claims), check_made(jump), _ambush(turn, jump))
    if event.type == "jump.voided":
        return (_called_off(turn, jump.ship, jump.course.origin, jump.void_because),)
    return _news(turn, event, jump)


def whole_story(turn: Turn, jump: KnownJump) -> str:
    """All that is known of a jump, from its order on."""
    course = jump.course
    if jump.status == "calculating":
        opening = _plotting(turn, course)
    elif jump.has_departed:
        opening = _leaving(turn, course)
    else:
        opening = f"{jump.ship} plots a course {_heading(turn, course)}."
    is_void = jump.status == "void"
    return sentences(
        opening,
        spoken_claims(course.claims),
        check_made(jump),
        _story(turn, jump, jump.beats, jump.ending, _names_for(jump)),
        _asking(jump, jump.ask) if jump.ask else "",
        _called_off(turn, jump.ship, course.origin, jump.void_because) if is_void else "",
    )


def still_to_come(turn: Turn, jump: KnownJump) -> Sentences:
    """What the GM knows of a jump's future. An ordinary arrival needs no telling."""
    if jump.is_over or jump.goes_on_as_plotted:
        return ()
    beats, ending = jump.beats[jump.played :], jump.ending
    after = beats[0].after if beats else ending.after if ending else 0
    date = rough_date(turn, jump.course.departs_at + after)
    return (f"Still to come on {date}:", *_story(turn, jump, beats, ending, _names_for(jump)))


def expected(turn: Turn, jump: KnownJump) -> str:
    """A jump's end, as the agenda lists it."""
    ships, ending, to = _ships(jump.course), jump.ending, jump.course.to
    if ending and ending.by_interdiction:
        return f"{ending.interdictor}'s field pulls {ships} out {at_place(turn, ending.place)}."
    return f"{ships} is expected {at_place(turn, to) if to else 'out of hyperspace'}."


def quoted(turn: Turn, quote: KnownQuote) -> str:
    """What a jump would take, and risk."""
    course, odds = quote.course, quote.odds
    if not odds or not quote.timing or course.travel_seconds is None:
        return f"{_ships(course)} would jump {_heading(turn, course)}. {UNKNOWN_ODDS}"
    time = rough_duration(course.calculation_seconds + course.travel_seconds)
    return sentences(
        f"{_ships(course)} would take {time} {_heading(turn, course)}.",
        f"Against DC {course.dc}, the chance of success is {percent(odds['success'])}.",
        risk_sentences(odds, bool(course.others)),
        GRAVITY_WELL if course.gravity_well else "",
        quote.timing["timing"],
    )


def working(turn: Turn, course: KnownCourse) -> Sentences:
    """How a course's figures come about."""
    if course.description is None:
        return ()
    backup = " backup" if course.drive == "backup" else ""
    needs = f"x{figure(course.rating):g}{backup} drive needs" if course.rating else "trip takes"
    wait, trip = course.calculation_seconds, course.travel_seconds
    return each_sentence(
        "The worst drive of the convoy sets the pace." if course.others and course.rating else "",
        course.description,
        f"It takes {rough_duration(wait)} before the ship can leave." if wait else "",
        f"The {needs} {rough_duration(trip)}." if trip is not None else "",
        *spoken_modifiers(turn, course.modifiers),
    )


def check_made(jump: KnownJump) -> str:
    if not jump.check or jump.course.dc is None:
        return ""
    return spoken_check("astrogation", jump.check, jump.course.dc)


def about_ships(ships: Sequence[str], text: str) -> str:
    """A beat's text, said of each of these ships."""
    if text.startswith("$Ship "):
        return _Names(f"{'Each of ' * (len(ships) > 1)}{some_of(ships)}").fill(text)
    return _aboard(some_of(ships), _Names("the ship").fill(text))


def docking_sentence(event_type: str, ships: Sequence[str], carrier: str | None) -> str:
    one, many = (
        ("docks in", "dock in") if event_type == "ship.docked" else ("launches from", "launch from")
    )
    return f"{some_of(ships)} {many if ships[1:] else one} {carrier or 'an unknown ship'}."


def _aboard(ships: str, sentence: str) -> str:
    return f"Aboard {ships}, {sentence[0].lower()}{sentence[1:]}"


def _ships(course: KnownCourse | Sighting) -> str:
    return with_convoy(course.ship, course.others)


def _heading(turn: Turn, course: KnownCourse) -> str:
    to = spoken_place(turn, course.to) if course.to else "parts unknown"
    if course.towards:
        to += f", on the way to {spoken_place(turn, course.towards)}"
    following = f", following {course.following}" if course.following else ""
    return f"from {spoken_place(turn, course.origin)} to {to}{following}"


def _plotting(turn: Turn, course: KnownCourse) -> str:
    wait = rough_duration(course.calculation_seconds)
    return f"{_ships(course)} plots a course {_heading(turn, course)}, and can leave in {wait}."


def _leaving(turn: Turn, course: KnownCourse) -> str:
    seconds = course.travel_seconds
    trip = "" if seconds is None else f", a trip of {rough_duration(seconds)}"
    return f"{_ships(course)} jumps {_heading(turn, course)}{trip}."


def _ambush(turn: Turn, jump: KnownJump) -> str:
    ending = jump.ending
    if not ending or not ending.by_interdiction or jump.is_over:
        return ""
    return f"{ending.interdictor}'s field will pull it out on {rough_date(turn, ending.at)}."


def _called_off(turn: Turn, ship: str, origin: Place, because: str | None = None) -> str:
    return (
        f"{ship}'s jump from {spoken_place(turn, origin)} is called off{CAUSES.get(because, '')}."
    )


def _asking(jump: KnownJump, ask: PendingCheck) -> str:
    return f"{jump.ship} is {waiting_for(ask.roll, ask.dc, ask.may_shut_off)}."


def _as_seen(turn: Turn, event: KnownEvent, seen: Sighting) -> str:
    if seen.comes_out:
        return f"{_ships(seen)} drops out of hyperspace {at_place(turn, seen.comes_out)}."
    assert seen.origin
    if event.type == "jump.voided":
        return _called_off(turn, seen.ship, seen.origin)
    bound = f"bound for {spoken_place(turn, seen.to)}" if seen.to else "on an unknown course"
    return f"{_ships(seen)} jumps to hyperspace from {spoken_place(turn, seen.origin)}, {bound}."


def _news(turn: Turn, event: KnownEvent, jump: KnownJump) -> Sentences:
    """What an event in flight, or at the end, tells those aboard."""
    ends, names = event.type in ENDINGS, _names_for(jump)
    ask = jump.ask if event.type == "check.needed" else None
    told = each_sentence(
        check_made(jump) if ends and jump.blind else "",
        _story(turn, jump, beats_of(event, jump), jump.ending if ends else None, names),
        _asking(jump, ask) if ask else "",
        _company(jump) if ends else "",
    )
    if not told:
        return (HARM.get(event.type, "{}'s jump goes wrong.").format(jump.ship),)
    return told if names.is_said or ask else (_aboard(jump.ship, told[0]), *told[1:])


def beats_of(event: KnownEvent, jump: KnownJump) -> tuple[KnownBeat, ...]:
    return jump.beats[slice(*event.beats)] if event.beats else ()


def _story(
    turn: Turn,
    jump: KnownJump,
    beats: Sequence[KnownBeat],
    ending: KnownEnding | None,
    names: _Names,
) -> Sentences:
    harm = [_harm_to_the_convoy(beat) for beat in beats]
    tally = []
    if sum(map(len, harm)) > MOST_HARM_TOLD:
        harm, tally = [[] for _ in beats], _tally_of_harm(beats)

    def told(aftermath: bool) -> list[str]:
        wanted = (it for it in zip(beats, harm, strict=True) if it[0].aftermath == aftermath)
        return [text for beat, theirs in wanted for text in (names.fill(beat.text), *theirs)]

    on_the_way = told(aftermath=False)
    if ending:
        on_the_way += [
            names.fill(ending.text),
            out := _coming_out(turn, jump, ending),
            ending.aside,
        ]
        names.is_said |= bool(out)
    return each_sentence(*on_the_way, *told(aftermath=True), *tally)


def _harm_to_the_convoy(beat: KnownBeat) -> list[str]:
    """A sentence for each thing that a beat does to the other ships."""
    ships: dict[str, list[str]] = {}
    for ship, own in beat.convoy:
        if own.events:
            ships.setdefault(own.text, []).append(ship)
    return [about_ships(names, text) for text, names in ships.items()]


def _tally_of_harm(beats: Iterable[KnownBeat]) -> list[str]:
    """The last thing that happened to each ship, in place of every blow to a large convoy."""
    latest = {ship: own.events[-1] for beat in beats for ship, own in beat.convoy if own.events}
    return [
        about_ships(names, text)
        for event_type, text in TALLIES.items()
        if (names := [ship for ship, last in latest.items() if last == event_type])
    ]


def _coming_out(turn: Turn, jump: KnownJump, ending: KnownEnding) -> str:
    place, ships = ending.place, _ships(jump.course)
    if ending.result == "arrived":
        return f"{ships} drops out of hyperspace {at_place(turn, place)}."
    if ending.by_interdiction:
        cause = f"{ending.interdictor}'s field" if ending.interdictor else "A gravity well"
        return f"{cause} pulls {ships} out of hyperspace {at_place(turn, place)}."
    if ending.result == "mishap":
        # The story has said what is around the ship, so this only puts it on the map.
        what = f"the wreck of {ships}" if jump.is_wreck else ships
        if not NAMELESS.fullmatch(place.name):
            return f"That leaves {what} near {place.name}."
        where = bearing(public_map(turn), place)
        return f"On the map, {what} is {where}." if where else ""
    how = "falls short and comes out" if ending.result == "fell_short" else "comes out early"
    back = "back " if place.key == jump.course.origin.key else ""
    return f"{ships} {how} {back}{at_place(turn, place)}."


def _company(jump: KnownJump) -> Sentences:
    """Who else is there, if a crew is concerned. Otherwise every arrival would list the port."""

    def told(names: Sequence[str], how: str) -> str:
        return f"{some_of(names)} {'are' if names[1:] else 'is'} {how}." if names else ""

    company = jump.company
    if company.lurking:
        return (told(company.lurking, f"hidden beside {some_of(company.crews)}"),)
    seen, hidden = told(company.seen, "here too"), told(company.hidden, "hidden here")
    return (seen, hidden) if company.met_by_a_crew else ()


def _briefly(turn: Turn, event: KnownEvent, jump: KnownJump | Sighting) -> Text:
    course = jump if isinstance(jump, Sighting) else jump.course
    if event.type == "jump.departed":
        return _leaving_briefly(turn, course, event.leg)
    if isinstance(jump, Sighting):
        return _arriving_briefly(turn, course, jump.comes_out, None) if jump.comes_out else ""
    ending = jump.ending if event.type in ENDINGS else None
    names = _names_for(jump)
    gists = (
        (beat.aftermath, beat.gist or beat.text)
        for beat in beats_of(event, jump)
        if _is_memorable(turn, jump, beat)
    )
    beats = [(aftermath, names.fill(text)) for (aftermath, text), _ in groupby(gists)]
    end: Text = ""
    if ending and ending.result == "arrived":
        end = _arriving_briefly(turn, course, ending.place, event.leg)
    elif ending:
        end = _coming_out(turn, jump, ending)
    told = each_sentence(
        *(text for aftermath, text in beats if not aftermath),
        end,
        _company(jump) if ending and (ending.by_interdiction or jump.company.lurking) else "",
        *(text for aftermath, text in beats if aftermath),
    )
    return told if not told or end or names.is_said else (_aboard(jump.ship, told[0]), *told[1:])


def _is_memorable(turn: Turn, jump: KnownJump, beat: KnownBeat) -> bool:
    """Whether it is a mishap, harm, or the last beat, which says what the ship has found."""
    is_check = any(roll["name"] in turn.rules.asked_in_flight for roll in beat.rolls)
    is_last = beat is jump.beats[-1] and jump.ending and jump.ending.result != "arrived"
    return bool(beat.events or (is_last and not is_check and not beat.aftermath))


def _leaving_briefly(turn: Turn, course: KnownCourse | Sighting, leg: Leg | None) -> str:
    assert course.origin
    origin = spoken_place(turn, course.origin)
    if leg:
        goal = spoken_place(turn, leg.goal) if leg.goal else "parts unknown"
        return f"{_ships(course)} sets out from {origin} for {goal}." if leg.number == 1 else ""
    bound = f"for {spoken_place(turn, course.to)}" if course.to else "on an unknown course"
    return f"{_ships(course)} leaves {origin} {bound}."


def _arriving_briefly(
    turn: Turn, course: KnownCourse | Sighting, place: Place, leg: Leg | None
) -> str:
    if leg and not leg.is_last:
        return ""
    jumps = f", after {leg.number} jumps" if leg and leg.number > 1 else ""
    return f"{_ships(course)} arrives {at_place(turn, place)}{jumps}."
