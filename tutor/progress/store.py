"""One learner's folder of logs for one course, which any number of tutors use at once without locks.

A tutor appends only to a file of its own, and renames it after every write. A merge copies the files that it has
read into a new one, and then deletes them by the names it read them under. So the file system settles each race,
even over NFS: either the rename comes first and the deletion misses, or the deletion comes first, the rename
fails, and the writer saves its events again in a new file.
"""

import errno
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from tutor.core.folders import state_folder
from tutor.progress import disk
from tutor.progress.events import REPLACEABLE, Event, Slots, history, slots
from tutor.progress.logfile import Log, Owner, decode, encode, encode_events

PROGRESS = "progress"
SUFFIX = ".jsonl"
DAMAGED = ".damaged"
MOST_FILES = 8
MOST_REPLACED_EVENTS = 500
_MOST_LISTINGS = 1000
_DAY = 24 * 60 * 60


def folder_for(course_id: str, student: str | None) -> Path:
    return state_folder() / PROGRESS / folder_name(course_id) / ("own" if student is None else folder_name(student))


def is_folder_name(name: str) -> bool:
    return bool(re.fullmatch("[a-z0-9-]+-[0-9a-f]{24}", name))


def folder_name(name: str) -> str:
    """Recognisable, safe on any file system, and different for every name."""
    slug = "-".join(re.findall("[a-z0-9]+", name.lower()))[:32] or "x"
    return f"{slug}-{sha256(name.encode(errors='surrogatepass')).hexdigest()[:24]}"


@dataclass(frozen=True)
class Contents:
    logs: dict[Path, Log] = field(default_factory=dict)
    unreadable: dict[Path, OSError] = field(default_factory=dict)

    def events(self) -> list[Event]:
        return history(event for log in self.logs.values() for event in log.events)


def read_folder(folder: Path) -> Contents:
    """Changes nothing. A file that vanishes meanwhile was renamed or merged, so the folder is listed again."""
    found = Contents()
    for _ in range(_MOST_LISTINGS):
        try:
            paths = [path for path in folder.iterdir() if path.suffix == SUFFIX and not path.name.startswith(".")]
        except (FileNotFoundError, NotADirectoryError):
            return found
        except OSError as error:
            return Contents(found.logs, {folder: error})
        found.unreadable.clear()
        for path in sorted(set(paths) - found.logs.keys()):
            try:
                found.logs[path] = decode(disk.read_whole(path), str(path))
            except OSError as error:
                found.unreadable[path] = error
        if not any(error.errno in (errno.ENOENT, errno.ESTALE) for error in found.unreadable.values()):
            break
    return found


class Store:
    def __init__(self, folder: Path, owner: Owner) -> None:
        self.folder, self.owner = folder, owner
        self._file: Path | None = None
        self._added: Slots = {}

    def load(self) -> tuple[list[Event], list[str]]:
        """The events, and warnings. Merges the files if they have piled up, and sets damaged ones aside."""
        found = read_folder(self.folder)
        events = found.events()
        damaged = [path for path, log in found.logs.items() if log.damage]
        replaced = sum(len(log.events) for log in found.logs.values()) - len(events)
        if damaged or len(found.logs) > MOST_FILES or replaced > MOST_REPLACED_EVENTS:
            with suppress(OSError):  # nothing is lost, and the next launch tries again
                self._merge(found.logs, events)
        warnings = []
        if damaged:
            aside = damaged[0].with_suffix(DAMAGED)
            others = f" (and {len(damaged) - 1} more)" * (len(damaged) > 1)
            kept = aside if aside.exists() else damaged[0]
            warnings.append(f"A progress file was damaged; what could be read still counts. Kept: {kept}{others}")
        if found.unreadable:
            path, error = next(iter(found.unreadable.items()))
            warnings.append(f"Some progress cannot be read ({error.strerror}); it is left as it is in {path}")
        return events, warnings

    def add(self, events: Sequence[Event]) -> None:
        """Raises OSError if they are not saved; the next call then tries them again."""
        self._added |= slots(events)
        file, self._file = self._file, None  # a failed write may leave half a line, which must stay the last
        if file:
            with suppress(OSError):
                renamed = self._new_path()
                disk.append_and_rename(file, encode_events(events), renamed, _must_sync(events))
                self._file = renamed
                return
        added = history(self._added.values())
        self._file = self._write(added, _must_sync(added))

    def _new_path(self) -> Path:
        return self.folder / (disk.unique_name() + SUFFIX)

    def _write(self, events: Sequence[Event], sync: bool) -> Path:
        disk.make_folder(self.folder)
        path = self._new_path()
        disk.write_whole(path, encode(self.owner, events), sync)
        return path

    def _merge(self, logs: dict[Path, Log], events: Sequence[Event]) -> None:
        self._write(events, sync=True)
        for path, log in logs.items():
            with suppress(FileNotFoundError):
                if log.damage:
                    _set_aside(path)
                else:
                    path.unlink()
        for path in self.folder.glob(f".*{disk.UNFINISHED}"):
            if path.stat().st_mtime < time.time() - _DAY:
                path.unlink()


def _set_aside(path: Path) -> None:
    aside = path.with_suffix(DAMAGED)
    path.rename(path.with_suffix(f".{disk.unique_name()}{DAMAGED}") if aside.exists() else aside)


def _must_sync(events: Sequence[Event]) -> bool:
    """Turning a page does not wait for the disk; the learner's own work does."""
    return any(event.kind == "draft" or event.kind not in REPLACEABLE for event in events)
