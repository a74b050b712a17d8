"""Putting a file's worlds on the map, each under a name of its own, and keeping the secrets."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from astrogate.common.pacing import paced
from astrogate.common.text import fold, series
from astrogate.errors import Fix
from astrogate.galaxy.files.cells import quoted
from astrogate.galaxy.files.findings import Findings, Unclear, WorldRow
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import MapNote, sector_key, stem
from astrogate.limits import NAME_LENGTH
from astrogate.rules.places import Place, parse_square, plain_name

FACTS = ("grid", "sector", "region", "development", "charted", "surroundings")
MOST_COMPARED = 20
LAST_USUAL_ROW = 22
FEW_STRAYS = 5
KEEP_FAR_SQUARES = Fix(
    "Correct the file, or send ?far_squares=true if it is right.",
    console="Correct the file, or tick “Keep far squares” if it is right.",
)


def check_squares(found: Findings, old: Galaxy) -> None:
    """Ask about squares far below all the others. Letters end at Z, so only a number can stray."""
    grids = Counter(row.place.grid for row in paced(found.worlds))
    rows = {grid: square.row for grid in grids if grid and (square := parse_square(grid))}
    if max(rows.values(), default=0) <= LAST_USUAL_ROW:
        return
    last = max([LAST_USUAL_ROW, *(square.row for square in old.keys_by_square)])
    for number in sorted(rows.values()):
        last = number if last < number <= last + last // 3 else last
    far = {grid for grid, number in rows.items() if number > last}
    strays = [row for row in paced(found.worlds) if row.place.grid in far]
    # Many such squares are no slips, but a grid of the GM's own.
    if strays and len(strays) <= max(FEW_STRAYS, len(found.worlds) // 10):
        named = [f"{it.place.name} at {it.place.grid} (row {it.source.row})" for it in strays[:10]]
        verb = "is" if len(strays) == 1 else "are"
        cause = f"{series(named)} {verb} far outside the rest of the map."
        raise Unclear(cause, found.tables, KEEP_FAR_SQUARES, "far_square")


def place_worlds(found: Findings, old: Galaxy, keep: bool) -> "Worlds":
    """Place every row. With `keep`, the old worlds stay, and a blank cell keeps what they had."""
    worlds = Worlds(found, old, keep)
    for key, rows in paced(worlds.rows_by_name.items()):
        worlds.add(key, rows)
    worlds.hide_what_may_be_secret()
    for row in paced(found.updates):
        worlds.update(row)
    return worlds


class Worlds:
    def __init__(self, found: Findings, old: Galaxy, keep: bool) -> None:
        self.systems = dict(old.systems) if keep else {}
        self.hidden = set(old.hidden) if keep else set()
        self.updated = False
        self.notes: dict[str, list[MapNote]] = {}
        """For each world whose notes the file gives. With `keep`, a blank cell gives none."""
        self.rows_by_name: dict[str, list[WorldRow]] = defaultdict(list)
        for row in paced(found.worlds):
            self.rows_by_name[fold(row.place.name)].append(row)
        self._found, self._old, self._keep = found, old, keep
        self._secrets: dict[str, list[Place]] = defaultdict(list)
        """The old map's hidden worlds, by their names without a label."""
        for key in paced(sorted(old.hidden)):
            self._secrets[stem(key)].append(old.systems[key])
        self._recognised: set[str] = set()
        self._like_a_secret: list[WorldRow] = []

    def add(self, key: str, rows: list[WorldRow]) -> None:
        """Place the rows of one name."""
        known = self._known(key)
        if len(rows) == 1 and not known:
            self._put_new(key, rows[0])
            return
        rows, new = _distinct(rows, self._found), []
        for row in paced(rows):
            same = _same_world(row.place, known, alone=len(rows) == 1)
            if same and (same.key == key or same.key not in self.rows_by_name):
                known.remove(same)
                self._put_over(same, row)
            else:
                new.append(row)
        if new:
            is_free = len(new) == len(rows) and not (self._keep and known)
            self._name_apart(new, rows, is_free)

    def _name_apart(self, new: list[WorldRow], rows: list[WorldRow], name_is_free: bool) -> None:
        labels = Counter(fold(label) for row in paced(rows) for label in set(_labels(row.place)))
        # A label on the only one that players can see would tell them that there is another.
        seen = new if len(new) == 1 else [row for row in new if not row.hidden]
        for row in paced(new):
            if name_is_free and seen == [row]:
                self._put_new(row.place.key, row)
                continue
            name = row.place.name
            names = (f"{name} ({each})" for each in _labels(row.place) if labels[fold(each)] == 1)
            free = (
                each
                for each in names
                if len(each) <= NAME_LENGTH
                and fold(each) not in self.systems
                and fold(each) not in self.rows_by_name
            )
            if own := next(free, None):
                self._found.note(row.source, f"Another world is called {name}, so this is {own}.")
                self._put_new(fold(own), row._replace(place=replace(row.place, name=own)))
            else:
                self._found.skip(row.source, f"Nothing tells it from another {name}. Rename it.")

    def hide_what_may_be_secret(self) -> None:
        """Hide each new world that has a hidden one's name. It may be that one, moved."""
        for source, place, *_ in paced(self._like_a_secret):
            for secret in self._secrets[stem(place.key)][:MOST_COMPARED]:
                if secret.key not in self._recognised or _agreement(place, secret) >= 0:
                    self.hidden.add(place.key)
                    why = f"{place.name} is hidden, since it may be the hidden {secret.name}."
                    if secret.key != place.key:
                        self._found.note(source, why)
                    break

    def update(self, row: WorldRow) -> None:
        if world := self.systems.get(row.place.key):
            self.systems[world.key] = _with_facts(world, row.place)
            if not any(other.hidden for other in self.rows_by_name.get(world.key, ())):
                self._set_hidden(world.key, row.hidden)
            self._take_notes(world.key, row)
            self.updated = True
            return
        name = row.place.name
        choices = series([each.name for each in self._old.namesakes(name)[:3]], "or")
        fault = f"could be {choices}" if choices else "is not on the map"
        self._found.skip(
            row.source, f"{quoted(name)} {fault}, and the row has no square, sector or region."
        )

    def _known(self, key: str) -> list[Place]:
        """The old worlds that a row may speak of. Of a replaced map, only the secrets matter."""
        if not (self._keep or stem(key) in self._secrets):
            return []
        namesakes = (self._old.systems.get(key), *self._old.namesakes(key)[:MOST_COMPARED])
        return [world for world in namesakes if world]

    def _put_new(self, key: str, row: WorldRow) -> None:
        self.systems[key] = row.place
        self._take_notes(key, row)
        if row.hidden:
            self.hidden.add(key)
        elif self._secrets and row.hidden is None and stem(key) in self._secrets:
            self._like_a_secret.append(row)

    def _put_over(self, old: Place, row: WorldRow) -> None:
        key, place = fold(old.name), row.place
        if old.grid and place.grid and old.grid != place.grid:
            self._found.note(row.source, f"{old.name} moved from {old.grid} to {place.grid}.")
        self.systems[key] = _with_facts(old if self._keep else Place(old.name), place)
        self._take_notes(key, row)
        self._recognised.add(key)
        self._set_hidden(key, key in self._old.hidden if row.hidden is None else row.hidden)

    def _take_notes(self, key: str, row: WorldRow) -> None:
        if row.notes or (row.notes is not None and not self._keep):
            self.notes.setdefault(key, []).extend(row.notes)

    def _set_hidden(self, key: str, hidden: bool | None) -> None:
        if hidden:
            self.hidden.add(key)
        elif hidden is False:
            self.hidden.discard(key)


def _with_facts(world: Place, row: Place) -> Place:
    if world == row:
        return world
    given = {name: fact for name in FACTS if (fact := getattr(row, name)) is not None}
    return replace(world, **given)


def _distinct(rows: list[WorldRow], found: Findings) -> list[WorldRow]:
    """Rows of one name, without those that are the same world over again."""
    if len(rows) == 1:
        return rows
    seen: dict[object, WorldRow] = {}
    for row in paced(rows):
        place = row.place
        where = (sector_key(place.sector or ""), place.grid or plain_name(place.region or ""))
        first = seen.setdefault(where, row)
        if first is not row:
            found.skip(row.source, f"It repeats {place.name}, of row {first.source.row}.")
            seen[where] = first._replace(hidden=row.hidden or first.hidden)
    return list(seen.values())


def _labels(place: Place) -> list[str]:
    facts = [fact for fact in (place.sector, place.grid, place.region) if fact]
    return [*facts, ", ".join(facts[:2])] if facts else []


def _same_world(place: Place, known: Sequence[Place], alone: bool) -> Place | None:
    """The world already on the map that a row speaks of."""
    if alone and len(known) == 1 and known[0] == place:
        return place
    scored = [(_agreement(place, each), each) for each in known]
    # The only row of a name corrects the only world of that name, unless all else differs.
    least = -1 if alone and [each.key for each in known] == [place.key] else 1
    best = max((score for score, _ in scored), default=least - 1)
    matches = [each for score, each in scored if score == best]
    if best >= least and len(matches) == 1:
        return matches[0]
    exact = (each for score, each in scored if each.key == place.key and score >= 0)
    return next(exact, None) if alone else None


def _agreement(one: Place, other: Place) -> int:
    """How alike two places are: a point for the same square or sector, minus one for another."""
    sectors = [each.sector and stem(sector_key(each.sector)) for each in (one, other)]
    pairs = ((one.grid, other.grid), sectors)
    return sum(1 if mine == theirs else -1 for mine, theirs in pairs if mine and theirs)
