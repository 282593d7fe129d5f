"""Reads that end, and writes that are private to the user and survive a crash."""

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

MOST_BYTES = 50_000_000
UNFINISHED = ".tmp"
_WRITE = os.O_WRONLY | getattr(os, "O_BINARY", 0)


def unique_name() -> str:
    """Give a random name, for a file or an event."""
    return os.urandom(8).hex()


def check_size(size: int) -> None:
    """Raise OSError if a file of this many bytes is too large to read."""
    if size > MOST_BYTES:
        raise OSError(errno.EFBIG, f"larger than {MOST_BYTES // 10**6} MB")


def read_whole(path: Path) -> bytes:
    """Read an ordinary file. Raises OSError for a pipe, a device or a file that is too large."""
    found = path.stat()
    if not stat.S_ISREG(found.st_mode):
        raise OSError(errno.EINVAL, "not an ordinary file")
    check_size(found.st_size)
    return path.read_bytes()


def write_whole(path: Path, data: bytes, sync: bool = True) -> None:
    """Write a file that appears complete or not at all. One that `read_whole` would refuse is not written."""
    check_size(len(data))
    unfinished = path.with_name(f".{unique_name()}{UNFINISHED}")
    try:
        _write(unfinished, os.O_CREAT | os.O_EXCL, data, sync)
        _rename(unfinished, path, sync)
    except BaseException:
        with suppress(OSError):
            unfinished.unlink()
        raise


def append_and_rename(path: Path, data: bytes, new_path: Path, sync: bool) -> None:
    """Append to a file and then rename it. Fails if the file has gone, at any moment before it has its new name."""
    _write(path, os.O_APPEND, data, sync)
    _rename(path, new_path, sync)


def _write(path: Path, flags: int, data: bytes, sync: bool) -> None:
    with os.fdopen(os.open(path, _WRITE | flags, 0o600), "wb") as file:
        file.write(data)
        if sync:
            file.flush()
            _sync(file.fileno())


def _rename(path: Path, new_path: Path, sync: bool) -> None:
    path.replace(new_path)
    if sync:
        with suppress(OSError):  # not every system can sync a folder
            folder = os.open(new_path.parent, os.O_RDONLY)
            try:
                _sync(folder)
            finally:
                os.close(folder)


def _sync(descriptor: int) -> None:
    """Wait until what was written would survive a power cut."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, fsync leaves it in the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
