"""Progress as one file, to hand in or to carry to another machine."""

import stat
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.progress import disk
from tutor.progress.events import Event, lasting_ids
from tutor.progress.learner import Progress
from tutor.progress.logfile import Owner, decode, encode

_NAME_AN_EXPORT = "name a file made by `export`"


def read_export(path: Path, course_id: str) -> tuple[Owner, list[Event]]:
    """An export of this course, whole and sound, or else a TutorError."""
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
    return log.owner, log.events


def write_export(progress: Progress, path: Path) -> None:
    try:
        _check_replaceable(path, progress)
        disk.write_whole(path.resolve(), encode(progress.owner, progress.events()))
    except OSError as error:
        raise TutorError(f"can't write it ({error.strerror})", "choose another place", str(path)) from None


def _check_replaceable(path: Path, progress: Progress) -> None:
    """Only an empty file or an earlier export of this very progress may go."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return
    if not stat.S_ISREG(found.st_mode):
        raise TutorError("this is not a file", "give a file name, such as progress.jsonl, or - to print", str(path))
    if not found.st_size:
        return
    try:
        owner, events = read_export(path, progress.owner.course)
    except TutorError:
        owner, events = None, []
    if owner != progress.owner:
        raise TutorError("this file exists and is not your export of this course", "choose another name", str(path))
    if lasting_ids(events) - lasting_ids(progress.events()):
        raise TutorError(
            "this export holds work that is not here", "import it first, or choose another name", str(path)
        )
