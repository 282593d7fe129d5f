"""Whose row of a roster each hand-in belongs to, and the roster with their marks added."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from tutor.core.text import counted
from tutor.frontends.classroom.roster import Roster, Student
from tutor.progress.gradebook import Gradebook
from tutor.progress.handins import HandIn
from tutor.progress.owner import Owner
from tutor.progress.spreadsheet import CsvRow, KeptCell


@dataclass
class Enrolment:
    """A class's work, by the roster."""

    roster: Roster
    hand_ins: list[HandIn] = field(default_factory=list)  # one for each student, under their user, even with no work
    names: dict[str, list[str]] = field(default_factory=dict)  # by user: those that their work came under
    notices: list[str] = field(default_factory=list)


def enrol(roster: Roster, hand_ins: Sequence[HandIn], served: Collection[str]) -> Enrolment:
    """Match hand-ins to students by name. `served` holds the users that `serve` has ever given out."""
    enrolment = Enrolment(roster)
    finder = _StudentFinder(roster.students, served)
    work: dict[str, list[HandIn]] = defaultdict(list)
    strangers = []
    for hand_in in hand_ins:
        users = finder.users_called(hand_in.owner.learner)
        if len(users) == 1:
            work[users[0]].append(hand_in)
        elif users:
            enrolment.notices.append(_describe_ambiguity(hand_in, users, roster))
        else:
            strangers.append(hand_in.quoted_name)
    # Someone who never came is taken to be asked what the others are.
    can_run_code = any(hand_in.owner.can_run_code for found in work.values() for hand_in in found)
    for student in roster.students:
        found = work[student.user]
        enrolment.hand_ins.append(_as_one(student, found, can_run_code))
        enrolment.names[student.user] = [hand_in.owner.learner for hand_in in found]
        if len(found) > 1:
            names = " and ".join(hand_in.quoted_name for hand_in in found)
            enrolment.notices.append(f"The work of {names} is merged, as that of {student.name}.")
    if strangers:
        enrolment.notices.append(
            f"Not on the roster, and left out: the work of {counted(len(strangers), 'name')}, {', '.join(strangers)}. "
            "Put the name in that student's row, in a column 'user'; without --roster, everyone is listed."
        )
    return enrolment


def marked_roster(enrolment: Enrolment, gradebook: Gradebook) -> Iterator[CsvRow]:
    """Yield the roster's header and rows as they came, each followed by the gradebook's columns."""
    columns = [*gradebook.student_columns(), "handed in as"]
    yield [*map(KeptCell, enrolment.roster.header), *columns]
    for row in enrolment.roster.rows:
        marks: CsvRow = ["" for _ in columns]
        if row.student:
            user = row.student.user
            marks = [*gradebook.student_cells(user), ", ".join(enrolment.names[user])]
        yield [*map(KeptCell, row.cells), *marks]


class _StudentFinder:
    def __init__(self, students: Sequence[Student], served: Collection[str]) -> None:
        self._served = served
        self._users = {student.user for student in students}
        self._by_id: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        for student in students:
            for one in student.ids:
                self._by_id[one.casefold()].add(student.user)
            for name in (student.name, student.user, *(one.partition("@")[0] for one in student.ids if "@" in one)):
                self._by_name[_loosely(name)].add(student.user)

    def users_called(self, name: str) -> list[str]:
        """List the students whom a name may mean, by the first rule that gives any."""
        if name in self._served:  # it stays theirs, even once they have left the roster
            return [name] if name in self._users else []
        return sorted(self._by_id.get(name.casefold()) or self._by_name.get(_loosely(name)) or ())


def _loosely(name: str) -> str:
    """Spell a name so that "Lee, Zoë", "zoe.lee" and "Zoe Lee" are the same."""
    family, _, given = name.partition(",")
    decomposed = unicodedata.normalize("NFKD", f"{given} {family}".casefold())
    plain = re.sub("[\u0300-\u036f'’]", "", decomposed)
    return re.sub(r"[-_.\s]+", " ", plain).strip()


def _as_one(student: Student, found: Sequence[HandIn], can_run_code: bool) -> HandIn:
    if not found:
        return HandIn(Owner(course="", learner=student.user, can_run_code=can_run_code), [], "")
    whole = found[0]
    for hand_in in found[1:]:
        whole = whole.joined(hand_in)
    return replace(whole, owner=replace(whole.owner, learner=student.user))


def _describe_ambiguity(hand_in: HandIn, users: Sequence[str], roster: Roster) -> str:
    lines = " or ".join(str(row.line) for row in roster.rows if row.student and row.student.user in users)
    return (
        f"{hand_in.place}: {hand_in.quoted_name} could be the student on line {lines} of the roster, so the work is "
        "left out; put that name in the right one's row, in a column 'user'"
    )
