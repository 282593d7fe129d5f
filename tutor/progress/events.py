"""The events that progress is made of. Any two collections of them merge by union."""

from collections.abc import Iterable
from typing import NamedTuple

KINDS = frozenset({"visit", "answer", "hint", "reveal", "draft", "prefer", "reset"})
REPLACEABLE = frozenset({"visit", "draft", "prefer"})  # only the latest for each subject matters


class Event(NamedTuple):
    """A tuple, so that events sort into the order in which they happened and are cheap to load."""

    order: int  # microseconds since 1970, raised if need be to follow every event already seen
    id: str
    time: str  # what the clock said, in UTC: 2027-01-02T09:30:00Z
    kind: str
    subject: str  # a step, a question, a preference, or the lesson that was reset ("" for all)
    text: str = ""
    right: bool | None = None
    graded: bool = False


def history(events: Iterable[Event]) -> list[Event]:
    """Each event once and in order, less those that a later one replaces."""
    ordered = sorted({event.id: event for event in events}.values())
    latest = {(event.kind, event.subject): event for event in ordered if event.kind in REPLACEABLE}
    return [event for event in ordered if latest.get((event.kind, event.subject), event) is event]
