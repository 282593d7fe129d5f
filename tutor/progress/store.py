"""One learner's folder of logs for one course, which any number of tutors use at once without locks.

A tutor appends only to a file of its own, and renames it after every write. A merge copies the files that it has
read into a new one, and then deletes them by the names it read them under. So the file system settles each race,
even over NFS: either the rename comes first and the deletion misses, or the deletion comes first, the rename
fails, and the writer saves its events again in a new file.
"""

import errno
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from tutor.core.folders import PROGRESS, make_private_folder, state_folder
from tutor.progress import disk
from tutor.progress.events import BROWSING, Event, Slots, history, slots
from tutor.progress.log_cache import is_settled, read_cached, remove_stale_copies
from tutor.progress.logfile import Log, decode, encode, encode_events
from tutor.progress.owner import Owner

SUFFIX = ".jsonl"
DAMAGED = ".damaged"
MOST_FILES = 8
MOST_REPLACED_EVENTS = 500
SPARE_BYTES = 32_000  # a tutor writes its file afresh once it has doubled and grown by this much more
_MOST_LISTINGS = 1000
_DAY = 24 * 60 * 60


def folder_for(course_id: str, student: str | None) -> Path:
    """Give the folder of a --student's progress, or else of the account's own."""
    return state_folder() / PROGRESS / folder_name(course_id) / ("own" if student is None else folder_name(student))


def is_folder_name(name: str) -> bool:
    """Say whether `folder_name` could have given this."""
    return bool(re.fullmatch("[a-z0-9-]+-[0-9a-f]{24}", name))


def folder_name(name: str) -> str:
    """Give a folder's name that is recognisable, safe on any file system, and different for every name."""
    slug = "-".join(re.findall("[a-z0-9]+", name.lower()))[:32] or "x"
    return f"{slug}-{sha256(name.encode(errors='surrogatepass')).hexdigest()[:24]}"


@dataclass(frozen=True)
class FolderLogs:
    """The files of one learner's folder."""

    logs: dict[Path, Log] = field(default_factory=dict)
    unreadable: dict[Path, OSError] = field(default_factory=dict)

    def events(self) -> list[Event]:
        """Give the history that the files hold between them."""
        return history(event for log in self.logs.values() for event in log.events)


def _read_log(path: Path) -> Log:
    return decode(disk.read_whole(path), str(path))


def read_folder(folder: Path, read: Callable[[Path], Log] = _read_log) -> FolderLogs:
    """Read every log, and change none. If one is renamed or merged meanwhile, the folder is listed again."""
    found = FolderLogs()
    for _ in range(_MOST_LISTINGS):
        try:
            paths = [path for path in folder.iterdir() if path.suffix == SUFFIX and not path.name.startswith(".")]
        except (FileNotFoundError, NotADirectoryError):
            return found
        except OSError as error:
            return FolderLogs(found.logs, {folder: error})
        found.unreadable.clear()
        for path in sorted(set(paths) - found.logs.keys()):
            try:
                found.logs[path] = read(path)
            except OSError as error:
                found.unreadable[path] = error
        if not any(error.errno in (errno.ENOENT, errno.ESTALE) for error in found.unreadable.values()):
            break
    return found


class Store:
    """Loads a learner's folder, and saves one tutor's events in it."""

    def __init__(self, folder: Path, owner: Owner) -> None:
        self.folder = folder
        self.owner = owner
        self._added: Slots = {}  # all that this tutor has been given to save
        self._files: list[Path] = []  # this tutor's own; it appends to the last
        self._room = 0  # the bytes that may be appended before the files are written afresh

    def load(self) -> tuple[list[Event], list[str]]:
        """Give the events, and warnings. Merges the short files if they have piled up, and sets damaged ones aside."""
        found = read_folder(self.folder, read_cached)
        remove_stale_copies(self.folder, found.logs)
        events = found.events()
        damaged = [path for path, log in found.logs.items() if log.damage]
        recent = FolderLogs({path: log for path, log in found.logs.items() if not is_settled(log)})
        kept = recent.events()
        replaced = sum(len(log.events) for log in recent.logs.values()) - len(kept)
        if damaged or len(recent.logs) > MOST_FILES or replaced > MOST_REPLACED_EVENTS:
            with suppress(OSError):  # nothing is lost, and the next launch tries again
                self._merge(recent.logs, kept)
        warnings = []
        if damaged:
            warnings.append(_damage_warning(damaged))
        if found.unreadable:
            path, error = next(iter(found.unreadable.items()))
            warnings.append(f"Some progress cannot be read ({error.strerror}); it is left as it is in {path}")
        return events, warnings

    def add(self, events: Sequence[Event], sync: bool) -> None:
        """Save events, and with `sync` wait for the disk. Raises OSError, and the next call then tries them again."""
        self._added |= slots(events)
        data = encode_events(events)
        room = self._room - len(data)
        self._room = 0  # a failed write may leave half a line, which must stay the last
        if room > 0:
            with suppress(OSError):
                renamed = self._new_path()
                disk.append_and_rename(self._files[-1], data, renamed, sync)
                self._files[-1] = renamed
                self._room = room
                return
        self._write_afresh()

    def _write_afresh(self) -> None:
        """Replace this tutor's files with new ones, which leave out the drafts and visits that it has replaced."""
        events = history(self._added.values())
        parts = _split_into_files(self.owner, events)
        old_files = self._files
        holds_work = any(event.kind not in BROWSING for event in events)  # which the old files may hold synced
        self._files = self._write(parts, sync=holds_work)
        size = len(parts[-1])
        self._room = min(size + SPARE_BYTES, disk.MOST_BYTES - size)
        _remove(old_files)

    def _new_path(self) -> Path:
        return self.folder / (disk.unique_name() + SUFFIX)

    def _write(self, parts: Sequence[bytes], sync: bool) -> list[Path]:
        """Write a new file for each part, or else none."""
        make_private_folder(self.folder)
        paths = [self._new_path() for _ in parts]
        try:
            for path, data in zip(paths, parts, strict=True):
                disk.write_whole(path, data, sync)
        except OSError:
            _remove(paths)
            raise
        return paths

    def _merge(self, logs: dict[Path, Log], events: Sequence[Event]) -> None:
        self._write(_split_into_files(self.owner, events), sync=True)
        for path, log in logs.items():
            with suppress(FileNotFoundError):
                if log.damage:
                    _set_aside(path)
                else:
                    path.unlink()
        for path in self.folder.glob(f".*{disk.UNFINISHED}"):
            if path.stat().st_mtime < time.time() - _DAY:
                path.unlink()


def _split_into_files(owner: Owner, events: Sequence[Event]) -> list[bytes]:
    """Encode events as one file, or as several if one would be too large to read."""
    data = encode(owner, events)
    if len(data) <= disk.MOST_BYTES or len(events) < 2:
        return [data]
    half = len(events) // 2
    return _split_into_files(owner, events[:half]) + _split_into_files(owner, events[half:])


def _remove(paths: Sequence[Path]) -> None:
    for path in paths:
        with suppress(OSError):  # a merge took it first; and a copy that stays does no harm
            path.unlink()


def _set_aside(path: Path) -> None:
    aside = path.with_suffix(DAMAGED)
    if aside.exists():
        aside = path.with_suffix(f".{disk.unique_name()}{DAMAGED}")
    path.rename(aside)


def _damage_warning(damaged: Sequence[Path]) -> str:
    aside = damaged[0].with_suffix(DAMAGED)
    kept = aside if aside.exists() else damaged[0]
    warning = f"A progress file was damaged; what could be read still counts. Kept: {kept}"
    if len(damaged) > 1:
        warning += f" (and {len(damaged) - 1} more)"
    return warning
