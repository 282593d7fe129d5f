"""Who is in a class."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

from tutor.core.errors import TutorError
from tutor.core.text import printable
from tutor.frontends.classroom.roster.cells import RosterCells, read_cells
from tutor.frontends.classroom.roster.headings import find_columns, plain_heading
from tutor.frontends.classroom.roster.users import Identity, assign_users, read_register, write_register

LONGEST_NAME = 200
MOST_NAMESAKES = 100
_DETAIL_COLUMNS = 30
_NO_STUDENT = ("points possible", "total", "totals", "average", "overall average")  # unless the row has an id
_CANVAS_STAND_IN = "test student"  # whom Canvas enrols for its student view
_NO_ID = ("", "-", "--", "?", "na", "n/a", "#n/a", "none", "null")


@dataclass(frozen=True)
class Student:
    name: str
    user: str  # their login, and their name for --student
    ids: tuple[str, ...]  # the logins, addresses and numbers in their row, as written


@dataclass(frozen=True)
class RosterRow:
    line: int
    cells: list[str]  # as they came, one for each heading
    student: Student | None  # None in a row such as Canvas's "Points Possible"


@dataclass(frozen=True)
class Roster:
    header: list[str]  # ["name"] for a bare list
    rows: list[RosterRow]  # a student who is listed twice, as for two sections, has two

    @property
    def students(self) -> list[Student]:
        """Everyone once, in the roster's order."""
        return list({row.student.user: row.student for row in self.rows if row.student}.values())


@dataclass(frozen=True)
class _Entry:
    """A student who has no user yet."""

    name: str
    ids: tuple[str, ...]
    identity: Identity
    lines: list[int]


def read_roster(path: Path, *, state: Path | None = None, remember: bool = False) -> Roster:
    """Read a roster, and give each student the user that they have in a state folder, by default this account's.

    Nothing is written, unless `remember` is to add the students to this account's register.
    """
    cells = read_cells(path)
    entries = _merge_repeats(_entries(cells, folder=str(path.absolute().parent.resolve())), path)
    _check(entries, path)
    identities = _without_common_ids([entry.identity for entry in entries])
    register = read_register(state)
    users = assign_users(identities, register)
    if remember:
        present = dict(zip(users, identities, strict=True))
        # The present come first, in order, which is all that tells apart two who are listed alike.
        write_register(present | {user: known for user, known in register.items() if user not in present})
    by_line = {
        line: Student(entry.name, user, entry.ids)
        for entry, user in zip(entries, users, strict=True)
        for line in entry.lines
    }
    return Roster(cells.header, [RosterRow(line, row, by_line.get(line)) for line, row in cells.rows])


def _entries(cells: RosterCells, folder: str) -> list[_Entry]:
    columns = find_columns(cells.header)
    headings = [plain_heading(cell) for cell in cells.header]
    id_columns = [column for column in columns.ids if not (columns.name and _counts_rows(cells, column))]
    entries = []
    for line, untidy in cells.rows:
        row = [_tidied(cell) for cell in untidy]
        ids = {headings[column]: row[column] for column in id_columns if row[column].casefold() not in _NO_ID}
        name = " ".join(row[column] for column in columns.name).strip() or next(iter(ids.values()), "")
        key = _name_key(name)
        is_stand_in = key == _CANVAS_STAND_IN and "sisloginid" in headings
        is_remark = not ids and (key in _NO_STUDENT or name.startswith("# ") or not any(map(str.isalnum, name)))
        if not name or is_stand_in or is_remark:
            continue
        identity = Identity(
            name=key,
            ids={heading: value.casefold() for heading, value in ids.items()},
            details=_digests(headings, row),
            folder=folder,
        )
        entries.append(_Entry(name, tuple(ids.values()), identity, [line]))
    return entries


def _tidied(cell: str) -> str:
    return printable(" ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split()))


def _name_key(name: str) -> str:
    """Spell a name so that "Lee, Ann" and "ann lee" are the same."""
    family, _, given = name.partition(",")
    return " ".join(f"{given} {family}".casefold().split())


def _digests(headings: Sequence[str], row: Sequence[str]) -> list[str]:
    pairs = list(zip(headings, row, strict=True))[:_DETAIL_COLUMNS]
    return [f"{crc32(f'{heading}={cell}'.encode()):08x}" for heading, cell in pairs if cell]


def _counts_rows(cells: RosterCells, column: int) -> bool:
    """Say whether a column is 1, 2, 3 and so on. Those numbers pass to others when a row is added."""
    return all(row[column].strip() == str(number) for number, (_, row) in enumerate(cells.rows, 1))


def _merge_repeats(entries: Sequence[_Entry], path: Path) -> list[_Entry]:
    """Make one entry of rows with the same ids. Namesakes with no ids stay apart."""
    merged = []
    by_ids: dict[tuple[tuple[str, str], ...], _Entry] = {}
    for entry in entries:
        ids = tuple(entry.identity.ids.items())
        first = by_ids.setdefault(ids, entry) if ids else entry
        if first is entry:
            merged.append(entry)
        elif first.identity.name == entry.identity.name:
            first.lines.extend(entry.lines)
        else:
            cause = f"the id '{entry.ids[0][:60]}' is also that of '{first.name[:60]}', on line {first.lines[0]}"
            raise TutorError(cause, "give each student their own", f"{path}:{entry.lines[0]}")
    return merged


def _check(entries: Sequence[_Entry], path: Path) -> None:
    if not entries:
        raise TutorError("the roster names no student", "give one name a line, or a table with a header", str(path))
    namesakes: Counter[str] = Counter()
    for entry in entries:
        place = f"{path}:{entry.lines[0]}"
        if len(entry.name) > LONGEST_NAME:
            raise TutorError(f"a name is over {LONGEST_NAME} characters long", "check that this is the roster", place)
        namesakes[entry.identity.name] += 1
        if namesakes[entry.identity.name] > MOST_NAMESAKES:
            cause = f"over {MOST_NAMESAKES} students are called '{entry.name}'"
            raise TutorError(cause, "check which column is headed 'name'", place)


def _without_common_ids(identities: Sequence[Identity]) -> list[Identity]:
    """Leave out any id that several students have, such as a family's address."""
    holders = Counter(pair for identity in identities for pair in identity.ids.items())
    return [
        replace(identity, ids=dict(pair for pair in identity.ids.items() if holders[pair] == 1))
        for identity in identities
    ]
