"""When a learner last worked, by clocks that may be wrong."""

import time
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from tutor.progress.events import Event, timestamp

_SLACK_SECONDS = 24 * 60 * 60  # a clock set in the wrong time zone is still believed
LONG_AGO = datetime(1971, 1, 1, tzinfo=UTC)  # Windows has no local time for a moment before 1970


def latest_by_lesson(events: Sequence[Event]) -> dict[str, str]:
    """Give the time of the latest work in each lesson, from events in order.

    A time in the future can't be true. Such an event takes the time of the next one that is believable.
    """
    horizon = _horizon()
    following = ""
    times: dict[str, list[str]] = {}
    for event in reversed(events):
        if event.time <= horizon:
            following = event.time
        if event.lesson_id is not None:
            times.setdefault(event.lesson_id, []).append(following or event.time)
    return {lesson_id: latest(its_times) for lesson_id, its_times in times.items()}


def latest(times: Iterable[str]) -> str:
    """Give the latest time that is not in the future. If all are, give the earliest; if there is none, ""."""
    horizon = _horizon()
    in_order = sorted(times)
    believable = [each for each in in_order if each <= horizon]
    return believable[-1] if believable else min(in_order, default="")


def present_moment() -> datetime:
    """Give the time by the clock that stamps events."""
    return datetime.fromtimestamp(time.time(), UTC)


def moment_of(stamp: str) -> datetime:
    """Read an event's time. One that can't be true, being in the future or on no calendar, is LONG_AGO."""
    try:
        moment = datetime.fromisoformat(stamp)
    except ValueError:
        return LONG_AGO
    return moment if moment > LONG_AGO and moment.timestamp() <= time.time() + _SLACK_SECONDS else LONG_AGO


def readable_time(stamp: str) -> str:
    """Spell an event's time as people and spreadsheets read it: 2027-01-02 09:30:00."""
    return stamp.replace("T", " ").removesuffix("Z")


def _horizon() -> str:
    return timestamp(time.time() + _SLACK_SECONDS)
