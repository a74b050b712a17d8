"""Which column holds what. The request has the first say, then the headings, then a guess."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from string import ascii_uppercase

from msgspec import json

from astrogate.common.pacing import give_way, paced
from astrogate.common.text import fold, series
from astrogate.errors import Fix
from astrogate.galaxy.files import grid_columns, headings, secrecy
from astrogate.galaxy.files.cells import quoted, restored, squares_in, tidy
from astrogate.galaxy.files.export import is_export
from astrogate.galaxy.files.findings import SAY_WHICH
from astrogate.galaxy.files.grid_columns import LETTER, mostly
from astrogate.galaxy.files.headings import LOCATING, NAMING, NOTES, SECRECY, roles, words
from astrogate.galaxy.files.table import Table
from astrogate.galaxy.map_data import is_placeholder
from astrogate.rules.places import parse_region

Choices = Mapping[str, str]
"""The role that the request gives a column, by its label or by `Sheet!Label`."""

SAMPLE, FEW = 200, 8
ONE_COLUMN_EACH = ("name", *LOCATING)


class Columns:
    def __init__(self, table: Table, choices: Choices) -> None:
        self.table = table
        self.labels = list(_labels(table.header))
        self.at: dict[str, list[int]] = defaultdict(list)
        """The columns that have each role."""
        self.guesses: dict[int, str] = {}
        self.questions: list[tuple[str, Fix]] = []
        self.in_doubt: set[str] = set()
        """The labels of the columns that may mark secrets, and are asked about."""
        self.doubts: list[str] = []
        self.marks_secrets: dict[int, str] = {}
        """Columns of any text in which some cells say `secret`, each with its note."""
        self.only_hides: set[int] = set()
        """Columns such as `Secret base?`, whose no is too unsure to make a world public."""
        self._samples: dict[int, list[str]] = {}
        self.is_export = is_export(table.header)
        texts = () if self.is_export else ["\t".join(cells) for _, cells in paced(table.rows)]
        self.suspects = dict(table.rows[at] for at in secrecy.may_have_marks(texts))
        """The rows that may say somewhere that they are secret."""
        self.chosen = {
            index: (key, choices[key])
            for index, label in enumerate(self.labels)
            for key in map(fold, (label, f"{table.sheet}!{label}"))
            if key in choices
        }
        self._take_headings()
        self._guess_name()
        self._guess_grid()
        self._guess_secrecy()
        self._find_marks()
        self.ticked = [
            at for at in self.at["visible"] if secrecy.leaves_noes_blank(set(self._filled(at)))
        ]
        """The `visible` columns that say no with a blank."""
        self.of_secrets = [(index, role) for role in SECRECY for index in self.at[role]]
        self.has_charts, self.has_notes = self.has("charted", "uncharted"), self.has(*NOTES)
        named = [(role, self.labels[index]) for role in NAMING for index in self.at[role][:1]]
        self.in_the_plural = {role for role, label in named if "stops" in roles(label)}
        self.in_use = {at for role, found in self.at.items() if role not in NOTES for at in found}
        """The columns that say what a row is. Prose beside a band does not make it a world."""
        headed = [index for index, text in enumerate(table.header) if text.strip()]
        self.width = 1 + max([*headed, *self.chosen], default=-1)

    def has(self, *any_of: str) -> bool:
        return any(self.at[role] for role in any_of)

    def all(self, cells: Sequence[str], role: str) -> list[str]:
        return [
            restored(text)
            for index in self.at[role]
            if index < len(cells) and (text := cells[index].strip())
        ]

    def first(self, cells: Sequence[str], role: str) -> str:
        for index in self.at[role]:
            if index < len(cells) and (text := cells[index].strip()):
                return restored(text) if "'" in text else text
        return ""

    def sample(self, index: int) -> list[str]:
        if index not in self._samples:
            give_way()
            self._samples[index] = list(islice(self._filled(index), SAMPLE))
        return self._samples[index]

    @property
    def is_of_worlds(self) -> bool:
        """Whether the GM or a heading says that the rows are worlds. `Name` does not say so."""
        return self._chose(*NAMING) or (self.has("planet", "system") and not self.has("name"))

    @property
    def is_chosen(self) -> bool:
        """Whether the request names this very sheet in choosing its column of names."""
        prefix = fold(f"{self.table.sheet}!")
        return any(key.startswith(prefix) and role in NAMING for key, role in self.chosen.values())

    @property
    def gives_places(self) -> bool:
        located = (index for role in LOCATING for index in self.at[role])
        return (
            any(map(self.sample, located))
            or bool(self.questions and not self.in_doubt)
            or self._has_place_bands()
        )

    @property
    def names(self) -> list[str]:
        """Some of the names."""
        return next((self.sample(at) for role in NAMING for at in self.at[role]), [])

    def is_about(self, *any_of: str) -> bool:
        """Whether the column that tells the rows apart has one of these roles."""
        return any(self._subject in self.at[role] for role in any_of)

    def why_not_worlds(self, asked_for: bool = False) -> str | None:
        """Why no row is a world. Asking for the sheet settles what its words leave in doubt."""
        if not self.has(*NAMING):
            return "No column is headed `name`, `planet` or `system`."
        if self._chose(*NAMING):
            return None
        if self.table.not_worlds:
            return self.table.not_worlds
        if self._subject not in self.in_use and self._subject is not None and not asked_for:
            subject = self.labels[self._subject]
            if headings.names_other_things(subject):
                return f"The rows seem to be about {quoted(subject)}, and not about worlds."
        if self.is_of_worlds:
            return None
        if headings.names_other_things(self.table.sheet) and not asked_for:
            return f"{quoted(self.table.sheet or '')} does not sound like a list of worlds."
        for index, heading in enumerate(self.table.header):
            if (headings.letters(heading) in headings.OF_OTHER_THINGS and not asked_for) or (
                headings.names_a_home(heading) and self._says_where_things_are(index)
            ):
                name, other = self._named(self.at["name"][:1]), self._named([index])
                return f"With {name} beside {other}, the rows seem to be people, ships or sites."
        return None

    @cached_property
    def _subject(self) -> int | None:
        """The first column that names the rows, as `NPC` does before a `Planet`."""
        for index, heading in enumerate(self.table.header):
            held = {role for role, found in self.at.items() if index in found}
            sample = self.sample(index)
            if held & {*NAMING, "lane", "from"}:
                return index
            if held == {"sector"} and len(set(sample)) == len(sample) and not self.has("grid"):
                return index
            if not (held or headings.numbers_rows(heading)) and 2 * len(set(sample)) > len(sample):
                return index
        return None

    def _has_place_bands(self) -> bool:
        rows = (*(self.table.titles or ()), *self.table.rows[:SAMPLE])
        return any(parse_region("".join(cells)[:80]) for _, cells in rows)

    def _says_where_things_are(self, index: int) -> bool:
        sample = self.sample(index)
        names = {text for at in self.at["name"] for text in self.sample(at)}
        is_a_fact = mostly(lambda text: text in names or secrecy.is_plain(text), sample)
        return bool(sample and names) and not is_a_fact and index not in self.chosen

    def _take_headings(self) -> None:
        for index, heading in enumerate(self.table.header):
            if index in self.chosen:
                self.at[self.chosen[index][1]].append(index)
                continue
            for role in roles(heading):
                if not (role in ONE_COLUMN_EACH and self._chose(role)):
                    self.at[role].append(index)

    def _guess_name(self) -> None:
        """Find the names under an unusual heading. Beside a `system`, it must be like `Body`."""
        if self.has("name", "planet") or self._chose(*NAMING):
            return
        found = [
            index
            for index in self._free()
            if headings.may_name_worlds(self.labels[index])
            and (sample := self.sample(index))
            and not mostly(lambda text: squares_in(text) or parse_region(text[:80]), sample, 0.6)
        ]
        bodies = [index for index in found if words(self.labels[index]) & headings.BODY_WORDS]
        found = bodies if bodies or self.has("system") else found
        if len(found) > 1:
            self._ask(f"Any of the columns {self._named(found)} could hold the names.")
        elif found:
            self._guess("name", found, "the names")

    def _guess_grid(self) -> None:
        header, headed = self.table.header, self.at["grid"]
        if self._chose("grid"):
            headed.sort(key=lambda index: not mostly(LETTER.fullmatch, self.sample(index)))
            return
        samples = {index: self.sample(index) for index in sorted((*headed, *self._free("order")))}
        likely = grid_columns.like_squares(header, samples)
        if said := [index for index in likely if index in headed]:
            self.at["grid"] = said[:1]
            return
        found = [index for index in likely if grid_columns.says_where(header[index])]
        if not found and (pair := grid_columns.letter_and_number(header, samples)):
            self._guess("grid", pair, "the grid squares")
            return
        self.at["grid"] = headed[:1]
        dashed = [index for index in likely if grid_columns.written_as_squares(samples[index])]
        if len({tuple(map(squares_in, samples[index])) for index in found or dashed}) > 1:
            self._ask(f"The columns {self._named(found or dashed)} all hold grid squares.")
        elif found or (dashed and (self.is_of_worlds or self.has("sector", "region"))):
            self._guess("grid", (found or dashed)[:1], "the grid squares")
        elif likely:
            self.doubts.append(f"{self._named(likely)} may hold grid squares, but was not read.")

    def _guess_secrecy(self) -> None:
        """Read or ask about each column that hints at secrets. To ignore one may give one away."""
        for index in self._free():
            heading, written = self.labels[index], self._written(index)
            hint = secrecy.hint_in(self.table.header[index]) if written else None
            sample = self.sample(index)
            is_flags = mostly(secrecy.is_plain, sample if hint else sample[:FEW])
            # A column headed `Secret planets` lists them, and marks no other world of its row.
            is_whole = hint and hint.whole and not words(heading) & headings.WORLD_WORDS
            if hint and hint.role == "hidden" and hint.strong and (is_whole or is_flags):
                self._guess("hidden", [index], "saying what is hidden from players")
                self.only_hides |= set() if hint.whole else {index}
            elif hint and hint.whole and is_flags:
                what = "is hidden from players" if hint.role == "hidden" else "players may see"
                self._guess(hint.role, [index], f"saying what {what}")
            elif hint and (hint.strong or hint.whole or is_flags):
                self._ask_about_secrets(heading, hint.role)
            elif is_flags and secrecy.is_misspelt_hint(heading):
                self._ask_about_secrets(heading, "hidden")
            elif secrecy.may_say_who_knows(set(written)):
                self._ask_about_secrets(heading, "visible")

    def _find_marks(self) -> None:
        """Find the cells that say `secret` under any other heading, or under none."""
        apart = (*NAMING, *SECRECY, "lane", "stops")
        settled = {*self.chosen, *(index for role in apart for index in self.at[role])}
        for number, cells in paced(self.suspects.items()):
            for index, text in enumerate(cells):
                if index in settled or not text:
                    continue
                if secrecy.has_mark(text):
                    note = f"Rows with a mark like {quoted(text)} in column {_letter(index)}"
                    self.marks_secrets.setdefault(index, f"{note} were hidden.")
                elif secrecy.begins_with_mark(text) and not (self.has(*SECRECY) or self.in_doubt):
                    self._ask_about_label(number, text, index)

    def _ask_about_label(self, number: int, text: str, index: int) -> None:
        label = self.labels[min(index, len(self.labels) - 1)]
        role = next((role for role, found in self.at.items() if index in found), headings.UNREAD)
        if_so = "If so, add a column headed `Hidden`, and mark the secret worlds in it. If not,"
        fix = Fix(
            f"{if_so} send ?columns={json.encode({label: role}).decode()}.",
            console=f"{if_so} choose below how to read “{label}”.",
        )
        self._ask(f"Row {number}: does {quoted(text)} mean that the world itself is secret?", fix)
        self.in_doubt.add(label)

    def _ask_about_secrets(self, heading: str, role: str) -> None:
        answer = json.encode({heading: role}).decode()
        fix = Fix(
            f"If so, send ?columns={answer}. If not, give it the role `unread`.",
            console="Choose below how to read it.",
        )
        self._ask(f"Does the column {quoted(heading)} say which worlds players may know of?", fix)
        self.in_doubt.add(heading)

    def _ask(self, question: str, fix: Fix = SAY_WHICH) -> None:
        self.questions.append((question, fix))

    def _guess(self, role: str, found: list[int], what: str) -> None:
        self.at[role] = [*self.at[role], *found] if role in SECRECY else found
        self.guesses |= dict.fromkeys(found, f"{self._named(found)} was read as {what}.")

    def _chose(self, *any_of: str) -> bool:
        return any(role in any_of for _, role in self.chosen.values())

    def _free(self, but_for: str = "") -> list[int]:
        taken = {index for role, found in self.at.items() if role != but_for for index in found}
        return [at for at in range(len(self.labels)) if at not in taken and at not in self.chosen]

    def _named(self, found: Sequence[int]) -> str:
        return series([quoted(self.labels[index]) for index in found[:10]])

    def _written(self, index: int) -> list[str]:
        """Some cells that are not blank, with the likes of `?` and `unknown`."""
        column = (cells[index].strip() for _, cells in paced(self.table.rows) if index < len(cells))
        return list(islice(filter(None, column), SAMPLE))

    def _filled(self, index: int) -> Iterator[str]:
        rows = paced(self.table.rows)
        column = (cells[index].strip() for _, cells in rows if index < len(cells))
        return (text for text in column if text and not is_placeholder(text))


def _labels(header: Sequence[str]) -> Iterator[str]:
    """A different label for each column: its heading, or else its letter as in a spreadsheet."""
    names = [tidy(heading)[:80] for heading in header]
    times = Counter(map(fold, names))
    for index, name in enumerate(names):
        if not name:
            yield f"Column {_letter(index)}"
        else:
            yield name if times[fold(name)] == 1 else f"{name} (column {_letter(index)})"


def _letter(index: int) -> str:
    return ["", *ascii_uppercase][index // 26 % 27] + ascii_uppercase[index % 26]
