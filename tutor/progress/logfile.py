"""The one file format, for saved progress and exports alike: a header line, then a line of JSON for each event."""

import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.progress.events import KINDS, Event

FORMAT = "erm-tutor progress"
VERSION = 1

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", re.ASCII)
_UNDECODED = "\ufffd"
# Written as escapes: what could drive a terminal, what UTF-8 cannot hold, and the mark of a byte that was not text.
_ESCAPED = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffd]")


@dataclass(frozen=True)
class Owner:
    course: str
    learner: str
    student: bool = False  # named by --student, and so unable to run code


@dataclass(frozen=True)
class Log:
    owner: Owner | None  # None if the header cannot be read
    events: list[Event]
    damage: str = ""  # the first thing wrong with the file


def encode(owner: Owner, events: Sequence[Event]) -> bytes:
    """A whole file. Its header counts the events, so that a copy that was cut short shows it."""
    header = {"format": FORMAT, "version": VERSION, **asdict(owner), "events": len(events)}
    return _line(header) + encode_events(events)


def encode_events(events: Iterable[Event]) -> bytes:
    defaults = Event._field_defaults.items()
    return b"".join(_line(dict(item for item in event._asdict().items() if item not in defaults)) for event in events)


def decode(data: bytes, place: str) -> Log:
    """Everything that can be read. Only a file from a newer version is refused."""
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors="replace").read()
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    owner, promised = _header(_fields(lines[0][1]) if lines else {}, place)
    damage = "" if owner else "its header cannot be read"
    events = []
    for number, line in lines[1:] if owner else lines:
        if event := _event(_fields(line)):
            events.append(event)
        elif not damage and not _is_torn(line, number, text):
            damage = f"line {number} cannot be read"
    if not damage and len(events) < promised:
        damage = f"it has only {len(events)} of its {promised} events"
    return Log(owner, events, damage)


def _line(fields: dict[str, Any]) -> bytes:
    text = json.dumps(fields, ensure_ascii=False)
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode() + b"\n"


def _fields(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) and _UNDECODED not in line else {}


def _header(fields: dict[str, Any], place: str) -> tuple[Owner | None, int]:
    version, course, learner, count = map(fields.get, ("version", "course", "learner", "events"))
    if fields.get("format") != FORMAT or not isinstance(version, int):
        return None, 0
    if version > VERSION:
        cause = f"a newer tutor saved this in progress format {version}, and this one reads up to {VERSION}"
        raise TutorError(cause, "upgrade erm-tutor", place)
    if isinstance(course, str) and isinstance(learner, str) and isinstance(count, int):
        return Owner(course, learner, fields.get("student") is True), count
    return None, 0


def _event(fields: dict[str, Any]) -> Event | None:
    try:
        event = Event(**fields)
    except TypeError:
        return None
    sound = (
        type(event.order) is int
        and type(event.id) is type(event.time) is type(event.kind) is type(event.subject) is type(event.text) is str
        and type(event.graded) is bool
        and (event.right is None or type(event.right) is bool)
        and event.kind in KINDS
        and _TIME.fullmatch(event.time)
    )
    return event if sound else None


def _is_torn(line: str, number: int, text: str) -> bool:
    """Whether this is the start of an event whose writer is still at it, or was killed."""
    return '{"order": '.startswith(line[:10]) and number == text.count("\n") + 1
