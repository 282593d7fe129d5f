"""A login's time with a tutor, by SSH or in a browser: how many there may be, and the bytes going both ways."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from time import time
from typing import NamedTuple, Protocol

from tutor.frontends.classroom.logins import Login
from tutor.frontends.classroom.presence import Visit, VisitRecord
from tutor.frontends.classroom.tutors import Pipe, RunningTutor, TutorRequest, WarmProcess

MOST_TUTORS = 400
MOST_TUTORS_EACH = 3
STALL_SECONDS = 60.0  # a link or a tutor that takes nothing for so long is given up

FULL = "The server is full; try again in a minute."
REPLACED = f"You have opened {MOST_TUTORS_EACH} newer tutors, so this one has closed."
WITHDRAWN = "This login has been withdrawn; ask your instructor."
STOPPED = "The server has stopped. Your answers are saved."


class StudentLink(Protocol):
    """A student's end. Once it has gone, `events` ends, and sending may raise OSError."""

    via: str

    def events(self) -> AsyncIterator[bytes | tuple[int, int]]:
        """Yield what is typed, empty bytes if no more will be, and each new size."""

    async def send(self, data: bytes) -> None: ...

    async def send_error(self, data: bytes) -> None: ...


class SessionEnd(NamedTuple):
    code: int
    reason: str = ""  # for the student, unless they left of their own accord


@dataclass(eq=False)
class _Session:
    login: Login
    visit: Visit
    reason: str = ""
    dismissed: asyncio.Event = field(default_factory=asyncio.Event)
    ended: asyncio.Event = field(default_factory=asyncio.Event)

    def dismiss(self, reason: str) -> None:
        self.reason = self.reason or reason
        self.dismissed.set()


class Sessions:
    """All the tutors that are open."""

    def __init__(self, warm: WarmProcess, record: VisitRecord, course_id: str) -> None:
        self._warm = warm
        self._record = record
        self._course_id = course_id
        self._open: list[_Session] = []  # oldest first
        self._is_stopping = False
        self._is_record_due = False

    async def run(self, login: Login, request: TutorRequest, link: StudentLink) -> SessionEnd:
        """Give a student a tutor, until one of the two leaves."""
        # The oldest gives way, since it may be on a dead link that has not yet been noticed.
        while len(own := [one for one in self._open if one.login.user == login.user]) >= MOST_TUTORS_EACH:
            if own[0].dismissed.is_set() and own[0].reason == REPLACED:
                return SessionEnd(2, "Too many logins at once; try again in a moment.")
            own[0].dismiss(REPLACED)
            await own[0].ended.wait()
        if self._is_stopping:
            return SessionEnd(2, STOPPED)
        if len(self._open) >= MOST_TUTORS:
            return SessionEnd(2, FULL)
        try:
            tutor = self._warm.fork(replace(request, words=[login.user, *request.words]))
        except OSError:
            return SessionEnd(2, FULL)
        visit = Visit(course=self._course_id, user=login.user, name=login.name, via=link.via, since=time())
        session = _Session(login, visit)
        self._open.append(session)
        self._note_change()
        try:
            with closing(tutor):
                code = await _relay(tutor, link, session.dismissed)
        finally:
            self._open.remove(session)
            self._note_change()
            session.ended.set()
        return SessionEnd(2, session.reason or FULL) if code is None else SessionEnd(code, session.reason)

    def withdraw(self, is_current: Callable[[Login], bool]) -> None:
        """End the tutors of logins that no longer hold."""
        for session in self._open:
            if not is_current(session.login):
                session.dismiss(WITHDRAWN)

    async def stop(self) -> None:
        """End every tutor, and wait for them."""
        self._is_stopping = True
        for session in self._open:
            session.dismiss(STOPPED)
        while self._open:
            await self._open[0].ended.wait()

    def _note_change(self) -> None:
        """Have the record written soon: once, for a whole rush of logins."""
        if not self._is_record_due:
            self._is_record_due = True
            asyncio.get_running_loop().call_later(0.05, self._write_record)

    def _write_record(self) -> None:
        self._is_record_due = False
        if not self._is_stopping:
            self._record.write(session.visit for session in self._open)


async def _relay(tutor: RunningTutor, link: StudentLink, dismissed: asyncio.Event) -> int | None:
    """Carry bytes both ways until the tutor has ended, and give its exit code."""
    trouble = asyncio.Event()
    async with asyncio.TaskGroup() as group:
        ending = group.create_task(tutor.wait())
        outputs = [group.create_task(_show(tutor.screen, link.send, trouble))]
        if tutor.errors:
            outputs.append(group.create_task(_show(tutor.errors, link.send_error, trouble)))
        causes = [group.create_task(cause) for cause in (_feed(tutor, link), dismissed.wait(), trouble.wait())]
        await asyncio.wait([ending, *causes], return_when=asyncio.FIRST_COMPLETED)
        if not ending.done():
            await tutor.hang_up()
        code = await ending
        is_hurried = code is None or any(cause.done() for cause in causes)
        await asyncio.wait(outputs, timeout=2 if is_hurried else STALL_SECONDS)  # the last bytes restore the terminal
        for task in (*outputs, *causes):
            task.cancel()
    return code


async def _feed(tutor: RunningTutor, link: StudentLink) -> None:
    """Pass on what a student does, until they have gone."""
    with suppress(OSError):  # a time-out is one
        async for event in link.events():
            if isinstance(event, tuple):
                tutor.resize(event)
            elif event:
                async with asyncio.timeout(STALL_SECONDS):
                    await tutor.screen.write(event)
            else:
                tutor.end_input()


async def _show(pipe: Pipe, send: Callable[[bytes], Awaitable[None]], trouble: asyncio.Event) -> None:
    """Pass on what a tutor prints. If the link fails, read on, so that the tutor is not held up as it leaves."""
    while data := await pipe.read():
        if trouble.is_set():
            continue
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await send(data)
        except OSError:
            trouble.set()
