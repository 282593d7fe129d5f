"""Decoded copies of long logs, so that a launch doesn't parse a year's events. Deleting one loses nothing."""

import marshal
import sys
import zlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import astuple
from functools import partial
from itertools import islice
from pathlib import Path

from tutor import __version__
from tutor.progress import disk
from tutor.progress.events import REPLACEABLE, Event
from tutor.progress.logfile import Log, decode
from tutor.progress.owner import Owner

SETTLED_EVENTS = 500  # a sound log with so many, besides drafts and visits, is cached, and is merged no more

_SUFFIX = ".cache"
_CHECK_BYTES = 4
_LAYOUT = ascii((__version__, sys.implementation.cache_tag, Event._fields)).encode()
_make_event = partial(tuple.__new__, Event)  # much quicker than its constructor


def is_settled(log: Log) -> bool:
    """Say whether a log is long and sound, and so best left as it is."""
    lasting = (event for event in log.events if event.kind not in REPLACEABLE)
    return not log.damage and next(islice(lasting, SETTLED_EVENTS - 1, None), None) is not None


def read_cached(path: Path) -> Log:
    """Read a log, from its copy if that was made from these very bytes. Otherwise make the copy, if it is settled."""
    data = disk.read_whole(path)
    with suppress(OSError):
        saved = disk.read_whole(_copy_of(path))
        decoded = saved[_CHECK_BYTES:]
        if saved[:_CHECK_BYTES] == _check(data, decoded):
            owner, events = marshal.loads(decoded)
            return Log(Owner(*owner), list(map(_make_event, events)))
    log = decode(data, str(path))
    if log.owner and is_settled(log):
        decoded = marshal.dumps((astuple(log.owner), _sharing_texts(log.events)))
        with suppress(OSError):  # then the next launch reads the log again
            disk.write_whole(_copy_of(path), _check(data, decoded) + decoded, sync=False)
    return log


def remove_stale_copies(folder: Path, logs: Collection[Path]) -> None:
    """Delete the copies of all logs but these."""
    with suppress(OSError):
        for path in set(folder.glob(f".*{_SUFFIX}")).difference(map(_copy_of, logs)):
            path.unlink()


def _copy_of(path: Path) -> Path:
    return path.with_name(f".{path.stem}{_SUFFIX}")


def _check(data: bytes, decoded: bytes) -> bytes:
    """Give a checksum of a log and its copy together. It changes if either does, or the tutor's version."""
    return zlib.crc32(decoded, zlib.crc32(data, zlib.crc32(_LAYOUT))).to_bytes(_CHECK_BYTES)


def _sharing_texts(events: list[Event]) -> list[tuple[object, ...]]:
    """Give plain tuples in which equal texts are one object, which marshal then writes and reads only once."""
    texts: dict[str, str] = {}
    return [tuple(texts.setdefault(one, one) if isinstance(one, str) else one for one in event) for event in events]
