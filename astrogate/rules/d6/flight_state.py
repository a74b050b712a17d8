"""A jump as it goes wrong: where the ship is, what state it is in, and the beats so far."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from astrogate.common.types import Json
from astrogate.rules.contract import Beat, EarlyExit, Escort, HouseRules, PendingCheck, Plot
from astrogate.rules.d6 import damage
from astrogate.rules.d6.codes import wild_die
from astrogate.rules.d6.damage import Damage, DamageLevel
from astrogate.rules.d6.damage_rolls import roll_damage
from astrogate.rules.d6.sheet import code_of, skill_check
from astrogate.rules.d6.tables import MOST_ROUNDS, CrewCheck, crew_gives_up
from astrogate.rules.dice import Dice
from astrogate.rules.places import Region
from astrogate.rules.vessel import DriveName, DriveState, Vessel

START, HALFWAY, END = Fraction(0), Fraction(1, 2), Fraction(1)

CREW_CHECK_TEXT = {
    "piloting": ("The pilot loses the fight for control", "The pilot keeps control"),
    "fine_tune": ("The astrogator cannot trim the course", "The astrogator trims the course"),
    "survival": ("The pilot cannot shut the drive down", "The pilot shuts the drive down"),
}


class WaitingForRoll(Exception):
    """The jump stops here until the table has rolled."""

    def __init__(self, ask: PendingCheck) -> None:
        self.ask = ask


class FlightState:
    def __init__(
        self,
        plot: Plot,
        vessel: Vessel,
        house: HouseRules,
        dice: Dice,
        cut: EarlyExit | None,
        convoy: Sequence[Escort] = (),
    ) -> None:
        self.plot, self.vessel, self.dice, self.cut = plot, vessel, dice, cut
        self.convoy = list(convoy)
        self.by_interdiction = bool(cut and cut.by_interdiction)
        self.wild = wild_die(house)
        self.now = 0
        self.share = START
        self.pulled_out = False
        self.beats: list[Beat] = []
        self.mishaps: list[Json] = []
        self.hits: list[Json] = []
        self._told_to_shut_off = bool(cut and cut.instead_of_rolling)

    @property
    def level(self) -> DamageLevel:
        return damage.level_of(self.vessel)

    @property
    def destroyed(self) -> bool:
        return self.level is DamageLevel.destroyed

    @property
    def drive_state(self) -> DriveState:
        return self.vessel.drive(self.plot.drive).state

    @property
    def region(self) -> Region:
        """That of the nearer end."""
        nearer = "origin" if self.share <= HALFWAY else "destination"
        region: Region = self.plot.distance[nearer]["region"]
        return region

    def fly_on(self, share: Fraction) -> None:
        """Go on to that share of the way, or as far as a cut allows."""
        due = ceil(share * self.plot.travel_seconds)
        if self.cut and self.cut.after < due:
            self.pulled_out = True
            due, share = self.cut.after, Fraction(self.cut.after, self.plot.travel_seconds)
        self.now, self.share = due, share

    def drop_out(self) -> None:
        """A ship that was waiting for the table leaves hyperspace at the cut, and no sooner."""
        if self.cut:
            self.now = max(self.now, self.cut.after)

    def add_beat(
        self,
        text: str,
        events: tuple[str, ...] = (),
        effect: Json | None = None,
        convoy: Sequence[Beat] = (),
    ) -> None:
        # A row that nobody forced is no roll of its own.
        rolls = [roll for roll in self.dice.take() if roll.faces or roll.supplied]
        self._play(Beat(self.now, text, events, tuple(rolls), effect or {}, convoy=tuple(convoy)))

    def passes(self, crew_check: CrewCheck, failures: int | None = None) -> bool:
        """Make a crew's check. `failures` counts those so far, if it is made round after round."""
        dc = crew_check.difficulty(self.drive_state)
        if self.dice.awaits(crew_check.roll):
            if not self.cut:
                gives_up = failures is not None and crew_gives_up(self.level, failures)
                ask = PendingCheck(self.now, crew_check.roll, dc, failures is not None, gives_up)
                raise WaitingForRoll(ask)
            self._told_to_shut_off = False
        check = skill_check(
            self.dice, crew_check.roll, code_of(self.vessel, crew_check.skill), self.wild, dc
        )
        told = CREW_CHECK_TEXT[crew_check.roll][check.success]
        if failures and not check.success:
            told = "The next try fails too"
        self.add_beat(f"{told}, with {check.total} against {dc}.")
        return check.success

    def shuts_off(self, crew_check: CrewCheck, failures: int) -> bool:
        """A table that is asked decides for itself, round by round."""
        unanswered = self.dice.awaits(crew_check.roll)
        if unanswered and self._told_to_shut_off:
            return True
        if self.dice.asks(crew_check.roll) and not (unanswered and self.cut):
            return failures >= MOST_ROUNDS
        return crew_gives_up(self.level, failures)

    def take_damage(
        self, damage_dealt: Damage, crew_damage_dice: int = 0, drive: DriveName | None = None
    ) -> None:
        """Roll a blow. A hit to the hyperdrive lands on `drive`, or else on the one in use."""

        def blow(vessel: Vessel, drive: DriveName) -> tuple[Beat, Json]:
            return roll_damage(
                vessel, drive, damage_dealt, crew_damage_dice, self.dice, self.wild, self.now
            )

        beat, hit = blow(self.vessel, drive or self.plot.drive)
        self.hits.append(hit)
        convoy = tuple(
            Beat(self.now)
            if damage.level_of(each.vessel) is DamageLevel.destroyed
            else blow(each.vessel, each.drive)[0]
            for each in self.convoy
        )
        self._play(replace(beat, convoy=convoy))

    def _play(self, beat: Beat) -> None:
        self.beats.append(beat)
        if beat.effect:
            self.vessel = damage.apply_effect(self.vessel, beat.effect)
        for number, own in enumerate(beat.convoy):
            ship = self.convoy[number]
            self.convoy[number] = replace(ship, vessel=damage.apply_effect(ship.vessel, own.effect))
