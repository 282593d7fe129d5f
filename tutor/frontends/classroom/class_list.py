"""Who may log in now. It follows the roster and logins.csv as they are edited, and checks secrets against them."""

import asyncio
import fcntl
import os
from collections import Counter
from collections.abc import Callable
from hmac import compare_digest
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.core.text import counted
from tutor.frontends.classroom.logins import Login, issue_logins, logins_path
from tutor.frontends.classroom.roster import Student, read_roster

SETTLING_SECONDS = 0.3  # a file that has changed is read once it has been still so long, and not half saved

_FileStamp = tuple[int, ...]


class ClassList:
    def __init__(self, roster: Path, page: str, announce: Callable[[str], None]) -> None:
        self.logins_path = logins_path(roster)
        self.logins: dict[str, Login] = {}  # by user
        self._roster = roster
        self._page = page
        self._announce = announce
        self._refreshing = asyncio.Lock()
        self._stamps: tuple[_FileStamp, _FileStamp] = ((), ())
        self._warning = ""
        self._folder_lock = _lock_folder(roster)
        self._load()

    def close(self) -> None:
        """Let another server use the roster's folder."""
        os.close(self._folder_lock)

    async def refresh(self) -> None:
        """Read the files again if they have changed. If they are faulty, say so and keep the present logins."""
        async with self._refreshing:
            stamps = self._stamp_files()
            if stamps == self._stamps:
                return
            await asyncio.sleep(SETTLING_SECONDS)
            if stamps != self._stamp_files():
                return
            before = self.logins
            self._stamps = stamps
            try:
                self._load()
            except (TutorError, OSError) as error:
                self._announce(f"{error} (until then, the logins stay as they were)")
            if self.logins != before:
                changed = sum(login != before.get(user) for user, login in self.logins.items())
                students = counted(len(self.logins), "student")
                self._announce(f"{self.logins_path} now has {students}, {changed} of them new or changed.")

    def with_password(self, user: str, password: str) -> Login | None:
        """Give the login of a user, if this is its password. An unknown user takes as long."""
        login = self.logins.get(user.lower())
        is_right = _is_same(password.strip(), login.password if login else "-" * 19)
        return login if is_right else None

    def with_token(self, token: str) -> Login | None:
        """Give the login whose link holds a token. It is compared with everyone's."""
        matches = [login for login in self.logins.values() if _is_same(token, login.token)]
        return matches[0] if matches else None

    def is_current(self, login: Login) -> bool:
        """Say whether a login's student is still in the class, with the same secrets."""
        present = self.logins.get(login.user)
        return present is not None and (present.password, present.token) == (login.password, login.token)

    def _load(self) -> None:
        roster_stamp = _stamp(self._roster)
        students = read_roster(self._roster, remember=True).students
        logins = issue_logins(self.logins_path, students, self._page, in_use=self.logins)
        self.logins = {login.user: login for login in logins}
        self._stamps = (roster_stamp, _stamp(self.logins_path))
        warning = _describe_namesakes(students)
        if warning and warning != self._warning:
            self._announce(warning)
        self._warning = warning

    def _stamp_files(self) -> tuple[_FileStamp, _FileStamp]:
        return _stamp(self._roster), _stamp(self.logins_path)


def _is_same(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())


def _stamp(path: Path) -> _FileStamp:
    try:
        found = path.stat()
    except OSError:
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_mode


def _lock_folder(roster: Path) -> int:
    """Claim the roster's folder: two servers would each keep rewriting the other's logins.csv."""
    folder = os.open(roster.parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(folder)
        remedy = "stop it, or give this roster a folder of its own"
        raise TutorError("another server is using this folder's logins.csv", remedy, str(roster)) from None
    except OSError:  # NFS can't lock a folder
        pass
    return folder


def _describe_namesakes(students: list[Student]) -> str:
    without_ids = Counter(student.name for student in students if not student.ids)
    for name, count in without_ids.most_common(1):
        if count > 1:
            return f"{count} students are called {name}; a column of ids would tell them apart if one leaves."
    return ""
