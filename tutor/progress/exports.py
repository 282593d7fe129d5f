"""Progress as one file, to hand in or to carry to another machine."""

import stat
from collections.abc import Sequence
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.progress import disk
from tutor.progress.events import Event, history, lasting_ids
from tutor.progress.learner import Progress
from tutor.progress.logfile import decode, encode
from tutor.progress.owner import Owner

_NAME_AN_EXPORT = "name a file made by `export`"


def read_export(path: Path, course_id: str) -> tuple[Owner, list[Event]]:
    """Read an export. Raises TutorError unless it is whole, sound and of this course."""
    place = str(path)
    try:
        data = disk.read_whole(path)
    except OSError as error:
        raise TutorError(f"can't read it ({error.strerror})", _NAME_AN_EXPORT, place) from None
    log = decode(data, place)
    if not log.owner and not log.events:
        raise TutorError("this is not exported progress", _NAME_AN_EXPORT, place)
    if log.damage or not log.owner:
        raise TutorError(f"this export is damaged: {log.damage}", "export it again, and send it unedited", place)
    if log.owner.course != course_id:
        cause = f"this is progress in the course '{log.owner.course[:200]}', not '{course_id}'"
        raise TutorError(cause, "name that course's folder with --lessons", place)
    return log.owner, [_with_branch(event) for event in log.events]


def encode_export(owner: Owner, events: Sequence[Event]) -> bytes:
    """Give an export's bytes. Raises TutorError if they are more than `read_export` would take."""
    data = encode(owner, events)
    try:
        disk.check_size(len(data))
    except OSError as error:
        cause = f"the export would be {error.strerror}, and could not be read back"
        raise TutorError(cause, "copy the state folder instead, which `report` also reads") from None
    return data


def write_export(progress: Progress, path: Path) -> list[Event]:
    """Write an export. Gives the drafts that were only in the file that it replaces, which it keeps too."""
    events = progress.events()
    known = {event.id for event in events}
    try:
        earlier = _replaceable_events(path, progress)
        events = history([*events, *(event for event in earlier if event.kind == "draft" and event.id not in known)])
        disk.write_whole(path.resolve(), encode_export(progress.owner, events))
    except OSError as error:
        raise TutorError(f"can't write it ({error.strerror})", "choose another place", str(path)) from None
    return [event for event in events if event.id not in known]


def _with_branch(event: Event) -> Event:
    """Give a draft of format 1 a branch of its own, so that it replaces no draft made on another machine."""
    if event.kind == "draft" and not event.branch:
        return event._replace(branch=event.id)
    return event


def _replaceable_events(path: Path, progress: Progress) -> list[Event]:
    """Give the events in the file. Raises TutorError unless it is absent, empty or an export of this very progress."""
    place = str(path)
    try:
        found = path.stat()
    except FileNotFoundError:
        return []
    if not stat.S_ISREG(found.st_mode):
        raise TutorError("this is not a file", "give a file name, such as progress.jsonl, or - to print", place)
    if not found.st_size:
        return []
    not_yours = TutorError("this file exists and is not your export of this course", "choose another name", place)
    try:
        owner, events = read_export(path, progress.owner.course)
    except TutorError:
        raise not_yours from None
    if (owner.learner, owner.student) != (progress.owner.learner, progress.owner.student):
        raise not_yours
    if lasting_ids(events) - lasting_ids(progress.events()):
        raise TutorError("this export holds work that is not here", "import it first, or choose another name", place)
    return events
