"""A deadline, and the work that was done by it."""

import re
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from tutor.core.errors import TutorError
from tutor.progress.activity import readable_time
from tutor.progress.events import QUESTION_KINDS, timestamp
from tutor.progress.handins import HandIn

_TIME = re.compile(
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)"
    r"(?:(?:T|,? )(?P<hour>\d\d?)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|(?= ?[ap]m\b))"
    r"(?: ?(?P<half>[ap]m)\b)?)?"
    r"(?: ?(?P<zone>Z|UTC|GMT|[a-z]+/[-+\w/]+)|(?(hour) ?| )(?P<offset>[-+]\d\d(?::?\d\d)?))?",
    re.ASCII | re.IGNORECASE,
)
_EXAMPLES = "write it as 2027-01-15, '2027-01-15 17:00', '2027-01-15 17:00 Europe/Paris' or 2027-01-15T17:00+01:00"
_YEARS = range(1971, 3000)  # those for which every system has a local time


def read_cutoff(typed: str) -> datetime:
    """Read a time, year first. With no zone it is this machine's, and a bare date means the end of that day."""
    text = " ".join(typed.split())
    quoted = f"--until '{text[:60]}'"
    found = _TIME.fullmatch(text)
    if not found:
        raise TutorError(f"{quoted} is not a time with one meaning", _EXAMPLES)
    if found["half"] and int(found["hour"]) == 12:
        raise TutorError(f"{quoted} could be noon or midnight", "use the 24-hour clock, or the date alone for its end")
    try:
        on_the_clock = _clock_time(found)
        zone = _zone(found)
    except ValueError:
        raise TutorError(f"{quoted} is on no calendar", _EXAMPLES) from None
    first, second = (on_the_clock.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))
    if first != second and found["hour"]:
        cause = f"{quoted} happens twice or never, since the clocks change then"
        raise TutorError(cause, "give its offset from UTC, as in +01:00")
    return datetime.fromtimestamp(max(first, second), UTC).astimezone(zone)


def describe_cutoff(cutoff: datetime) -> str:
    """Spell a cut-off in its own zone and, if that differs, in UTC."""
    in_utc = f"{readable_time(timestamp(cutoff.timestamp()))} UTC"
    return f"{cutoff:%Y-%m-%d %H:%M:%S %Z} ({in_utc})" if cutoff.utcoffset() else in_utc


def work_until(hand_in: HandIn, cutoff: datetime) -> HandIn:
    """Leave out what is stamped after a time.

    So is all that follows late work at the same question, or a wrong clock could make a second try the first.
    """
    last = timestamp(cutoff.timestamp())
    late_questions = set()
    events = []
    for event in hand_in.events:
        if event.time > last and event.kind in QUESTION_KINDS:
            late_questions.add(event.subject)
        if event.time <= last and event.subject not in late_questions:
            events.append(event)
    return replace(hand_in, events=events)


def _clock_time(found: re.Match[str]) -> datetime:
    day = datetime(int(found["year"]), int(found["month"]), int(found["day"]))
    if day.year not in _YEARS:
        raise ValueError
    if not found["hour"]:
        return day.replace(hour=23, minute=59, second=59)
    hour = int(found["hour"])
    if found["half"] and found["half"].lower() == "pm" and hour < 12:
        hour += 12
    return day.replace(hour=hour, minute=int(found["minute"] or 0), second=int(found["second"] or 0))


def _zone(found: re.Match[str]) -> tzinfo | None:
    """Give the zone that is named, or None for this machine's."""
    if found["offset"]:
        return datetime.fromisoformat(f"2000-01-01T00:00{found['offset']}").tzinfo
    name = found["zone"]
    if not name:
        return None
    if "/" not in name:
        return UTC
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, OSError, ValueError):
        remedy = "spell it as in Europe/Paris, or give an offset such as +01:00"
        raise TutorError(f"--until names the unknown time zone '{name[:60]}'", remedy) from None
