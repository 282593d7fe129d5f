"""Each student's password and link, kept in logins.csv beside the roster.

That file is the only copy. Emptying a secret in it, or deleting the row, has both of the student's secrets replaced.
"""

import re
import secrets
import stat
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tutor.core.errors import TutorError, unknown
from tutor.frontends.classroom.roster import Student
from tutor.frontends.classroom.roster.cells import read_cells
from tutor.progress import disk
from tutor.progress.spreadsheet import CsvRow, as_csv

LOGINS = "logins.csv"
COLUMNS = ("name", "user", "password", "link")
_FORMER = ".former-logins.csv"  # of those who are off the roster, who get them back if they return
_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # none that looks like a digit; 16 of them hold 72 bits
_PASSWORD = re.compile("[a-z]{4}(-[a-z]{4}){3}")
_TOKEN = re.compile("[0-9a-f]{40}")


@dataclass(frozen=True)
class Login:
    name: str
    user: str
    password: str = field(repr=False)
    token: str = field(repr=False)
    page: str  # the address in the link

    @property
    def link(self) -> str:
        """The page's address, with the token as its fragment, which a browser puts in no request."""
        return f"{self.page}#{self.token}"


def logins_path(roster: Path) -> Path:
    """Give the place of a roster's logins."""
    if roster.name.casefold() in (LOGINS, _FORMER):
        raise TutorError("the logins are kept under this name", "name the roster, or rename it", str(roster))
    return roster.parent / LOGINS


def issue_logins(path: Path, students: Sequence[Student], page: str, in_use: dict[str, Login]) -> list[Login]:
    """Give each student the secrets that they had, or else new ones, and bring the file up to date.

    If the file has gone, those `in_use` are kept: moving it away during a class must not put everyone out.
    """
    former_path = path.with_name(_FORMER)
    former = _read(former_path)
    known = former | (_read(path) if path.exists() else in_use)
    logins = []
    for student in students:
        if kept := known.pop(student.user, None):
            logins.append(replace(kept, name=student.name, page=page))
        else:
            logins.append(_new_login(student.name, student.user, page))
    # In this order, a crash between any two writes loses no one's secrets.
    if known:
        _write(former_path, (former | known).values())
    _write(path, logins)
    if known:
        _write(former_path, known.values())
    else:
        former_path.unlink(missing_ok=True)
    return logins


def renew_login(path: Path, user: str) -> None:
    """Replace one student's password and link."""
    logins = _read(path)
    if user not in logins:
        raise unknown("user", user, logins, str(path))
    logins[user] = _new_login(logins[user].name, user, logins[user].page)
    _write(path, logins.values())


def _new_login(name: str, user: str, page: str) -> Login:
    groups = ("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
    return Login(name=name, user=user, password="-".join(groups), token=secrets.token_hex(20), page=page)


def _read(path: Path) -> dict[str, Login]:
    """Read the rows that have both secrets, by user. No message quotes a cell, which might be a secret."""
    if not path.exists():
        return {}
    cells = read_cells(path)
    header = [heading.strip().lower() for heading in cells.header]
    if not set(COLUMNS) <= set(header):
        remedy = "restore them, or delete the file while no server runs, to give everyone a new login"
        raise TutorError(f"the columns should be {', '.join(COLUMNS)}", remedy, str(path))
    logins = {}
    seen: set[str] = set()
    for line, row in cells.rows:
        name, user, password, link = (row[header.index(column)].strip() for column in COLUMNS)
        if not password or not link:
            continue
        page, _, token = link.rpartition("#")
        remedy = "empty its password, to have the login replaced"
        if not _PASSWORD.fullmatch(password) or not _TOKEN.fullmatch(token):
            raise TutorError("this row has a password or a link that the tutor did not make", remedy, f"{path}:{line}")
        if not seen.isdisjoint((user, password, token)):
            raise TutorError("this row repeats the user, password or link of an earlier one", remedy, f"{path}:{line}")
        seen.update((user, password, token))
        logins[user] = Login(name=name, user=user, password=password, token=token, page=page)
    return logins


def _write(path: Path, logins: Iterable[Login]) -> None:
    """Write the file for this account alone, unless it is so already."""
    rows: list[CsvRow] = [[login.name, login.user, login.password, login.link] for login in logins]
    data = as_csv([list(COLUMNS), *rows])
    try:
        if not (path.exists() and stat.S_IMODE(path.stat().st_mode) == 0o600 and path.read_bytes() == data):
            disk.write_whole(path, data)
    except OSError as error:
        remedy = "keep the roster in a folder that you can write to"
        raise TutorError(f"the logins can't be saved ({error.strerror})", remedy, str(path)) from None
