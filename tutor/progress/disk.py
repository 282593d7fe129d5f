"""Reads that end, and writes that are private to the user and survive a crash."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

MOST_BYTES = 50_000_000
UNFINISHED = ".tmp"
_WRITE = os.O_WRONLY | getattr(os, "O_BINARY", 0)


def unique_name() -> str:
    return os.urandom(8).hex()


def make_folder(folder: Path) -> None:
    """Unlike mkdir(parents=True), this makes the new parents private too."""
    for each in reversed((folder, *folder.parents)):
        if not each.is_dir():
            each.mkdir(mode=0o700, exist_ok=True)


def read_whole(path: Path) -> bytes:
    found = path.stat()
    if not stat.S_ISREG(found.st_mode):
        raise OSError(errno.EINVAL, "not an ordinary file")
    if found.st_size > MOST_BYTES:
        raise OSError(errno.EFBIG, f"larger than {MOST_BYTES // 10**6} MB")
    return path.read_bytes()


def write_whole(path: Path, data: bytes, sync: bool = True) -> None:
    """The file appears complete or not at all."""
    unfinished = path.with_name(f".{unique_name()}{UNFINISHED}")
    try:
        _write(unfinished, os.O_CREAT | os.O_EXCL, data, sync)
        _rename(unfinished, path, sync)
    except BaseException:
        with suppress(OSError):
            unfinished.unlink()
        raise


def append_and_rename(path: Path, data: bytes, new_path: Path, sync: bool) -> None:
    """Fails if the file has gone, at any moment before it has its new name."""
    _write(path, os.O_APPEND, data, sync)
    _rename(path, new_path, sync)


def _write(path: Path, flags: int, data: bytes, sync: bool) -> None:
    with os.fdopen(os.open(path, _WRITE | flags, 0o600), "wb") as file:
        file.write(data)
        if sync:
            file.flush()
            os.fsync(file.fileno())


def _rename(path: Path, new_path: Path, sync: bool) -> None:
    path.replace(new_path)
    if sync:
        with suppress(OSError):  # not every system can sync a folder
            folder = os.open(new_path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
