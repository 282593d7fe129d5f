"""The whole class at one moment."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.course.course import Course
from tutor.course.questions import Question
from tutor.frontends.classroom.board.student import SITTING_GAP_SECONDS, StudentWork, Trouble
from tutor.frontends.classroom.presence import Visit, read_visits
from tutor.frontends.classroom.roster.users import read_register
from tutor.frontends.classroom.state_folders import served_folders
from tutor.progress.gradebook import questions_of
from tutor.progress.handins import HandIn, HandInReader
from tutor.progress.owner import present_owner


@dataclass(frozen=True, kw_only=True)
class StudentStatus:
    user: str
    name: str  # the user, unless a server has told their name
    step_id: str  # "" until they have opened one
    seconds_on: float | None  # None if they are off
    seconds_here: float  # on the step or, if they are off, since their last work
    trouble: Trouble | None  # only if they are stuck


@dataclass(frozen=True)
class QuestionCounts:
    tried: int
    right_first_time: int


class ClassSurvey:
    """Call `refresh` to catch up. Only the students whose files have changed are read and marked again."""

    def __init__(self, course: Course, paths: Sequence[Path]) -> None:
        self.course = course
        self.steps = {step.id: step for step in course.steps()}
        self.questions = questions_of(course.lessons())
        self.work: dict[str, StudentWork] = {}  # by user
        self.students: list[StudentStatus] = []  # the stuck, then the others who are on, then those who are off
        self.stuck_on: Counter[str] = Counter()  # by question
        self.faults: list[TutorError] = []
        self._paths = paths
        self._reader = HandInReader(course.id)
        self._names: dict[str, str] = {}
        self._served: set[str] = set()
        self._registered: set[Path] = set()  # the state folders whose users have been read
        self.refresh()

    def refresh(self) -> None:
        """Read what has changed, and work out where everyone stands now."""
        hand_ins = {hand_in.owner.learner: hand_in for hand_in in self._reader.read(self._paths)}
        self.faults = [*self._reader.faults, *self._reader.doubts]
        visits = self._read_servers()
        for user in visits.keys() - hand_ins.keys():
            hand_ins[user] = HandIn(present_owner(self.course.id, user), [], "")
        self.work = {user: self._work_of(hand_in) for user, hand_in in hand_ins.items()}
        now = time.time()
        self.students = sorted((self._status(user, visits.get(user), now) for user in self.work), key=_urgency)
        self.stuck_on = Counter(student.trouble.question.id for student in self.students if student.trouble)

    def counts(self, question: Question) -> QuestionCounts:
        """Count the students who have tried a question, and those whose first try was right."""
        firsts = [rounds[0] for work in self.work.values() if (rounds := work.rounds(question)) and rounds[0].tries]
        return QuestionCounts(len(firsts), sum(bool(result.right_first_time) for result in firsts))

    def _read_servers(self) -> dict[str, Visit]:
        """Give the oldest open tutor of each student who is connected."""
        visits: dict[str, Visit] = {}
        for folder in served_folders(self._paths):
            for visit in read_visits(folder):
                if visit.course == self.course.id:
                    visits.setdefault(visit.user, visit)
            if folder not in self._registered:
                self._read_register(folder)
        self._served.update(visits)
        self._names.update((user, visit.name) for user, visit in visits.items())
        return visits

    def _read_register(self, folder: Path) -> None:
        try:
            self._served.update(read_register(folder))
        except TutorError as fault:
            self.faults.append(fault)
        except OSError as error:
            cause = f"can't read who is served here ({error.strerror})"
            self.faults.append(TutorError(cause, "run watch as the account that serves", str(folder)))
        else:
            self._registered.add(folder)

    def _work_of(self, hand_in: HandIn) -> StudentWork:
        known = self.work.get(hand_in.owner.learner)
        return known if known and known.hand_in == hand_in else StudentWork(hand_in, self.steps)

    def _status(self, user: str, visit: Visit | None, now: float) -> StudentStatus:
        work = self.work[user]
        on_since = visit.since if visit else None
        if user not in self._served and now - work.last_seen <= SITTING_GAP_SECONDS:
            on_since = work.sitting_since
        trouble = None
        if on_since is None:
            here_since = work.last_seen
        else:
            here_since = max(on_since, work.arrived)
            trouble = work.trouble(on_since)
        return StudentStatus(
            user=user,
            name=self._names.get(user, user),
            step_id=work.step_id,
            seconds_on=None if on_since is None else max(0.0, now - on_since),
            seconds_here=max(0.0, now - here_since),
            trouble=trouble if trouble and trouble.stuck_from <= now else None,
        )


def _urgency(student: StudentStatus) -> tuple[int, float, str, str]:
    if student.trouble:
        return 0, -student.seconds_here, student.name.casefold(), student.user
    return 2 if student.seconds_on is None else 1, 0, student.name.casefold(), student.user
