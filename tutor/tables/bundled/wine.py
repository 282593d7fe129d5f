"""The red wine table of Cortez, Cerdeira, Almeida, Matos and Reis (2009; UCI, CC BY 4.0), installed on request."""

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from tutor.core.errors import TutorError
from tutor.core.folders import make_private_folder, state_folder

URL = "https://archive.ics.uci.edu/ml/machine-learning-databases/wine-quality/winequality-red.csv"
SIZE = 84_199
SHA256 = "4a402cf041b025d4566d954c3b9ba8635a3a8a01e039005d97d6a710278cf05e"
SECONDS = 30.0  # for the whole download
CREDIT = "Cortez, Cerdeira, Almeida, Matos and Reis (2009), UCI Machine Learning Repository, CC BY 4.0"

_BY_HAND = "fetch winequality-red.csv from the UCI repository elsewhere, and run `data wine --from FILE`"


def wine_path() -> Path:
    return state_folder() / "data" / "winequality-red.csv"


def is_installed() -> bool:
    """Whether the table is there. A damaged copy counts as none, so that installing again mends it."""
    try:
        return _is_genuine(_read(wine_path()))
    except OSError:
        return False


def install_from(source: Path) -> None:
    try:
        data = _read(source)
    except OSError as error:
        raise TutorError(f"can't be read ({error.strerror})", "name a copy of the table", str(source)) from None
    data = data.replace(b"\r\n", b"\n")  # as a copy made through Windows may have
    if not _is_genuine(data):
        remedy = "use winequality-red.csv exactly as downloaded, or open this file with `lab --data`"
        raise TutorError("this is not the red wine table (its checksum differs)", remedy, str(source))
    _save(data)


def download(url: str, progress: Callable[[int], None], seconds: float) -> None:
    """Download and install the table, telling `progress` the bytes so far.

    The download runs in a thread, since a socket's timeout can't bound a trickle.
    """
    from http.client import HTTPException
    from urllib.request import urlopen

    data = bytearray()
    faults: list[Exception] = []
    abandoned = Event()

    def fetch() -> None:
        try:
            with urlopen(url, timeout=seconds + 1) as response:
                while len(data) <= SIZE and (piece := response.read1(16_384)) and not abandoned.is_set():
                    data.extend(piece)
                    progress(min(len(data), SIZE))
        except (OSError, HTTPException, ValueError) as error:
            faults.append(error)

    thread = Thread(target=fetch, daemon=True)
    thread.start()
    thread.join(seconds)
    abandoned.set()
    if thread.is_alive():
        raise TutorError(f"the download took over {seconds:g} seconds", _BY_HAND)
    if faults:
        raise _failure(faults[0])
    if not _is_genuine(bytes(data)):
        raise TutorError("what was downloaded is not the red wine table (its checksum differs)", _BY_HAND)
    _save(bytes(data))


def _failure(error: Exception) -> TutorError:
    from ssl import SSLCertVerificationError

    reason = getattr(error, "reason", error)
    if not isinstance(reason, SSLCertVerificationError):
        return TutorError(f"the download failed ({' '.join(str(reason).split())[:100]})", _BY_HAND)
    if sys.platform == "darwin":  # python.org's build trusts no one until this script has been run
        folder = f"/Applications/Python {sys.version_info.major}.{sys.version_info.minor}"
        remedy = f"if Python came from python.org, run 'Install Certificates.command' in {folder}"
    else:
        remedy = "install the system's certificates"
    return TutorError("Python can't verify the server's certificate", f"{remedy}, or else {_BY_HAND}")


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(2 * SIZE)


def _is_genuine(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == SHA256


def _save(data: bytes) -> None:
    path = wine_path()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        make_private_folder(path.parent)
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        remedy = "set TUTOR_HOME to a folder that you can write to"
        raise TutorError(f"can't be written ({error.strerror})", remedy, str(path)) from None
