"""The events that progress is made of. Any two collections of them merge by union."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

KINDS = frozenset({"visit", "answer", "hint", "reveal", "draft", "prefer", "reset"})
REPLACEABLE = frozenset({"visit", "draft", "prefer"})  # only the latest for each subject matters


class Event(NamedTuple):
    """A tuple, because thousands are loaded at launch."""

    order: int  # microseconds since 1970, raised if need be to follow every event already seen
    id: str
    time: str  # what the clock said, in UTC: 2027-01-02T09:30:00Z
    kind: str
    subject: str  # a step, a question, a preference, or the lesson that was reset ("" for all)
    text: str = ""  # an answer, a draft, a preference's value, or the ids that a reset clears
    right: bool | None = None
    graded: bool = False

    @property
    def lesson_id(self) -> str | None:
        """The lesson in which this is work; preferences and resets are none."""
        return None if self.kind in ("prefer", "reset") else self.subject.partition("/")[0]


Slots = dict[str | tuple[str, str], Event]
_WHEN = attrgetter("order", "id")


def slots(events: Iterable[Event]) -> Slots:
    """Events that come in order, keyed so that a copy or a replacement takes the place of the one before."""
    return {(event.kind, event.subject) if event.kind in REPLACEABLE else event.id: event for event in events}


def history(events: Iterable[Event]) -> list[Event]:
    """Each event once and in order, less those that a later one replaces."""
    return sorted(slots(sorted(events, key=_WHEN)).values(), key=_WHEN)


def in_force(events: Sequence[Event]) -> list[Event]:
    """Those not cleared by a reset. A reset names what it clears, and so spares work that was done elsewhere."""
    cleared = {event_id for event in events if event.kind == "reset" for event_id in event.text.split()}
    return [event for event in events if event.id not in cleared]


def lasting_ids(events: Iterable[Event]) -> set[str]:
    """The ids that every later copy of this history will have too."""
    return {event.id for event in events if event.kind not in REPLACEABLE}
