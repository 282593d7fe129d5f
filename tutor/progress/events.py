"""The events that progress is made of. Any two collections of them merge by union."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from time import gmtime, strftime
from typing import NamedTuple

QUESTION_KINDS = frozenset({"answer", "play", "compare", "hint", "reveal", "draft"})  # their subject is a question
KINDS = QUESTION_KINDS | {"visit", "look", "prefer", "reset"}
BROWSING = frozenset({"visit", "prefer"})  # not work, so saving them does not wait for the disk
REPLACEABLE = frozenset({"visit", "draft", "prefer"})  # only the latest for each subject and branch is kept


class Event(NamedTuple):
    """One thing that a learner did. It is a tuple, because thousands are loaded at launch."""

    order: int  # microseconds since 1970, raised if need be to follow every event already seen
    id: str
    time: str  # what the clock said, in UTC: 2027-01-02T09:30:00Z
    kind: str
    subject: str  # a step, a question, a preference, or the lesson that was reset ("" for all)
    text: str = ""  # an answer, a draft, a look's settings, a preference's value, or the ids that a reset clears
    right: bool | None = None
    graded: bool = False  # of an answer: the question stays open until it is right
    key: str = ""  # of an answer: a digest of the question that it was marked against
    branch: str = ""  # of a draft: the run of edits that it belongs to; format 1 has none
    seed: int | None = None  # of a look: the sample that was unsealed
    round: int = 0  # of work at a question; format 1 has only round 0
    variant: str = ""  # of an answer or a reveal: the settings that the round varied
    committed: bool = False  # of an answer or a reveal: the question wanted a commit, and so was not a goal

    @property
    def lesson_id(self) -> str | None:
        """The lesson in which this is work. None for preferences and resets."""
        return None if self.kind in ("prefer", "reset") else self.subject.partition("/")[0]

    @property
    def closes(self) -> bool:
        """Whether this closes a question: a right answer, a reveal, or an answer that need not be right."""
        return self.kind == "reveal" or (self.kind == "answer" and (bool(self.right) or not self.graded))


Slots = dict[str | tuple[str, str, str], Event]
_WHEN = attrgetter("order", "id")


def timestamp(seconds: float) -> str:
    """Spell a time as events hold it. These sort as text."""
    return strftime("%Y-%m-%dT%H:%M:%SZ", gmtime(seconds))


def slots(events: Iterable[Event]) -> Slots:
    """Key events that come in order, so that a copy or a replacement takes the place of the one before."""
    return {
        (event.kind, event.subject, event.branch) if event.kind in REPLACEABLE else event.id: event for event in events
    }


def history(events: Iterable[Event]) -> list[Event]:
    """Give each event once and in order, less those that a later one replaces."""
    return sorted(slots(sorted(events, key=_WHEN)).values(), key=_WHEN)


def clearing_resets(events: Iterable[Event]) -> dict[str, str]:
    """Give the id of the reset that cleared each event, by the event's id."""
    return {event_id: event.id for event in events if event.kind == "reset" for event_id in event.text.split()}


def in_force(events: Sequence[Event]) -> list[Event]:
    """Give the events that no reset has cleared. A reset names what it clears, and so spares work done elsewhere."""
    cleared = clearing_resets(events)
    return [event for event in events if event.id not in cleared]


def lasting_ids(events: Iterable[Event]) -> set[str]:
    """Give the ids that every later copy of this history will have too."""
    return {event.id for event in events if event.kind not in REPLACEABLE}
