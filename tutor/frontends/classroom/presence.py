"""Who is connected, and since when: a private record in the state folder, which each server keeps for `watch`.

A server holds a lock for as long as it lives, so the record of one that was killed is known to be stale.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from tutor.core.folders import make_private_folder
from tutor.frontends.classroom.folder import classroom_folder
from tutor.progress import disk


@dataclass(frozen=True)
class Visit:
    """One open tutor. A student may have several."""

    course: str
    user: str
    name: str
    via: str  # "ssh" or "web"
    since: float  # in seconds of the epoch


def read_visits(state: Path | None = None) -> list[Visit]:
    """List the open tutors of every running server of a state folder, by default this account's, oldest first."""
    visits = []
    for record in classroom_folder(state).glob("visits-*.json"):
        with suppress(OSError, ValueError, TypeError):  # its server is just stopping, or it is damaged
            if _is_live(record):
                visits += [Visit(**fields) for fields in json.loads(disk.read_whole(record))]
    return sorted(visits, key=lambda visit: visit.since)


class VisitRecord:
    """One server's record."""

    def __init__(self) -> None:
        import fcntl

        folder = classroom_folder()
        make_private_folder(folder)
        for record in folder.glob("visits-*.json"):
            if not _is_live(record):
                _remove(record)
        self._path = folder / f"visits-{disk.unique_name()}.json"
        self._lock = os.open(_lock_of(self._path), os.O_RDWR | os.O_CREAT, 0o600)
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        self.write([])

    def write(self, visits: Iterable[Visit]) -> None:
        """Replace the record. A full disk leaves it behind the times, which is no reason to turn a student away."""
        with suppress(OSError):
            disk.write_whole(self._path, json.dumps([asdict(visit) for visit in visits]).encode(), sync=False)

    def close(self) -> None:
        """Delete the record."""
        _remove(self._path)
        os.close(self._lock)


def _lock_of(record: Path) -> Path:
    return record.with_suffix(".lock")


def _is_live(record: Path) -> bool:
    import fcntl

    try:
        with _lock_of(record).open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        return False
    return False


def _remove(record: Path) -> None:
    for path in (record, _lock_of(record)):
        with suppress(OSError):
            path.unlink()
