"""The one file format, for saved progress and exports alike: a header line, then a line of JSON for each event."""

import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from tutor.core.errors import TutorError
from tutor.progress.events import KINDS, Event
from tutor.progress.owner import Owner

FORMAT = "erm-tutor progress"
VERSION = 2

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", re.ASCII)
_UNDECODED = "\ufffd"
# Written as escapes: what could drive a terminal, what UTF-8 cannot hold, and the mark of a byte that was not text.
_ESCAPED = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffd]")


@dataclass(frozen=True)
class Log:
    """What could be read of one file."""

    owner: Owner | None  # None if the header cannot be read
    events: list[Event]
    damage: str = ""  # the first thing wrong with the file


class _Header(NamedTuple):
    owner: Owner
    event_count: int


def encode(owner: Owner, events: Sequence[Event]) -> bytes:
    """Give a whole file. Its header counts the events, so that a copy that was cut short shows it."""
    header = {"format": FORMAT, "version": VERSION, **asdict(owner), "events": len(events)}
    return _line(header) + encode_events(events)


def encode_events(events: Iterable[Event]) -> bytes:
    """Give a line for each event, without the fields that have their default."""
    defaults = Event._field_defaults.items()
    return b"".join(_line(dict(item for item in event._asdict().items() if item not in defaults)) for event in events)


def decode(data: bytes, place: str) -> Log:
    """Read all that can be read of a file. Only one from a newer version is refused."""
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors="replace").read()
    lines = text.split("\n")
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    header = _header(_fields(numbered[0][1]), place) if numbered else None
    events = []
    bad_lines = []
    for number, line in numbered[1:] if header else numbered:
        if event := _event(_fields(line)):
            events.append(event)
        elif not (number == len(lines) and _is_start_of_event(line)):  # its writer is still at it, or was killed
            bad_lines.append(number)
    if header is None:
        return Log(None, events, "its header cannot be read")
    damage = ""
    if bad_lines:
        damage = f"line {bad_lines[0]} cannot be read"
    elif len(events) < header.event_count:
        damage = f"it has only {len(events)} of its {header.event_count} events"
    return Log(header.owner, events, damage)


def _line(fields: dict[str, Any]) -> bytes:
    text = json.dumps(fields, ensure_ascii=False)
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode() + b"\n"


def _fields(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) and _UNDECODED not in line else {}


def _header(fields: dict[str, Any], place: str) -> _Header | None:
    version = fields.get("version")
    if fields.get("format") != FORMAT or not isinstance(version, int):
        return None
    if version > VERSION:
        cause = f"a newer tutor saved this in progress format {version}, and this one reads up to {VERSION}"
        raise TutorError(cause, "upgrade erm-tutor", place)
    match fields:
        case {"course": str(course), "learner": str(learner), "events": int(event_count)}:
            student = fields.get("student") is True
            can_run_code = not student and fields.get("can_run_code") is not False  # format 1 doesn't say
            return _Header(Owner(course, learner, student, can_run_code), event_count)
    return None


def _event(fields: dict[str, Any]) -> Event | None:
    try:
        event = Event(**fields)
    except TypeError:
        return None
    is_sound = (
        type(event.order) is int
        and type(event.id) is type(event.time) is type(event.kind) is type(event.subject) is str
        and type(event.text) is type(event.key) is type(event.branch) is type(event.variant) is str
        and type(event.graded) is type(event.committed) is bool
        and type(event.round) is int
        and event.round >= 0
        and (event.right is None or type(event.right) is bool)
        and (type(event.seed) is int if event.kind == "look" else event.seed is None)
        and event.kind in KINDS
        and _TIME.fullmatch(event.time)
    )
    return event if is_sound else None


def _is_start_of_event(line: str) -> bool:
    start = '{"order": '
    return start.startswith(line[: len(start)])
