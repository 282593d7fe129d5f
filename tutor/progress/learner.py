"""One learner's progress in one course: asked from memory, and saved as it changes."""

import atexit
import getpass
import time
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from tutor.progress.disk import unique_name
from tutor.progress.events import Event, history, in_force, slots
from tutor.progress.logfile import Owner
from tutor.progress.state import UNTOUCHED, Standing, State
from tutor.progress.store import Store, folder_for


class Progress:
    def __init__(self, owner: Owner, store: Store | None) -> None:
        self.owner = owner
        self.save_error: OSError | None = None  # why something is in memory only, for as long as it is
        self._store = store
        events, self._warnings = store.load() if store else ([], [])
        self._adopt(events)
        self._has_warned_of_saving = False

    @classmethod
    def open(cls, course_id: str, student: str | None = None) -> "Progress":
        """Creates nothing until there is something to save."""
        owner = _owner(course_id, student)
        return cls(owner, Store(folder_for(course_id, student), owner))

    @classmethod
    def in_memory(cls, student: str | None = None) -> "Progress":
        return cls(_owner("", student), None)

    @property
    def place(self) -> str | None:
        """The last step visited."""
        return self._state.place

    def visited(self, step_id: str) -> bool:
        return step_id in self._state.visited

    def standing(self, question_id: str) -> Standing:
        return self._state.standings.get(question_id, UNTOUCHED)

    def standings(self) -> Mapping[str, Standing]:
        """Includes questions that are no longer in the course, and those with a hint but no status yet."""
        return MappingProxyType(self._state.standings)

    def draft(self, question_id: str) -> str | None:
        return self._state.drafts.get(question_id)

    def preference(self, name: str) -> str | None:
        return self._state.preferences.get(name)

    def events(self) -> list[Event]:
        return history(self._events.values())

    def take_warning(self) -> str | None:
        """Each warning is given out once."""
        return self._warnings.pop(0) if self._warnings else None

    def visit(self, step_id: str) -> None:
        self._record("visit", step_id)

    def answer(self, question_id: str, given: str, right: bool | None, graded: bool = True) -> None:
        # A comparison of numpy numbers is no bool, and JSON would refuse it.
        self._record("answer", question_id, given, None if right is None else bool(right), graded)

    def hint(self, question_id: str) -> None:
        self._record("hint", question_id)

    def reveal(self, question_id: str) -> None:
        self._record("reveal", question_id)

    def save_draft(self, question_id: str, text: str) -> None:
        if text != self.draft(question_id):
            self._record("draft", question_id, text)

    def prefer(self, name: str, value: str) -> None:
        if value != self.preference(name):
            self._record("prefer", name, value)

    def reset(self, lesson_id: str | None) -> None:
        """Starts a lesson, or the course, again. The earlier events stay in the log."""
        work = [event for event in in_force(self.events()) if event.lesson_id is not None]
        if cleared := [event.id for event in work if lesson_id in (None, event.lesson_id)]:
            self._record("reset", lesson_id or "", " ".join(cleared))
            self._adopt(self.events())

    def merge(self, events: Iterable[Event]) -> list[Event]:
        """Takes in events from elsewhere, and returns those that were news."""
        known = {event.id for event in self._events.values()}
        self._adopt(history([*self._events.values(), *(event for event in events if event.id not in known)]))
        if news := [event for event in self.events() if event.id not in known]:
            self._save(news)
        return news

    def _adopt(self, events: Sequence[Event]) -> None:
        self._events, self._state = slots(events), State(events)
        self._order = events[-1].order if events else 0

    def _record(self, kind: str, subject: str, text: str = "", right: bool | None = None, graded: bool = False) -> None:
        now = time.time()
        self._order = max(int(now * 1e6), self._order + 1)
        stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(now))
        event = Event(self._order, unique_name(), stamp, kind, subject, text, right, graded)
        self._events |= slots([event])
        self._state.apply(event)
        self._save([event])

    def _save(self, events: Sequence[Event]) -> None:
        if not self._store:
            return
        try:
            self._store.add(events)
            self.save_error = None
        except OSError as error:
            self.save_error = error
            if not self._has_warned_of_saving:
                self._has_warned_of_saving = True
                self._warnings.append(f"Progress is not being saved ({error.strerror}) in {self._store.folder}")
                atexit.register(self._save_if_behind)

    def _save_if_behind(self) -> None:
        if self.save_error:
            self._save([])


def _owner(course_id: str, student: str | None) -> Owner:
    return Owner(course_id, _login_name()) if student is None else Owner(course_id, student, student=True)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a user id with no account, as in many containers
        return "learner"
