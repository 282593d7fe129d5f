"""The server's hold on the warm process, and on each tutor that it forks. `forking` is the other side."""

import asyncio
import fcntl
import json
import os
import socket
import subprocess
import termios
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from tutor.frontends.classroom.forking import READY

MOST_COLUMNS = 600
MOST_ROWS = 200
_TYPE_AHEAD_SECONDS = 1.0  # for a tutor to read the last keys of a link that has gone


@dataclass(frozen=True)
class TutorRequest:
    words: Sequence[str]  # for the warm process to make a command line of
    environment: Mapping[str, str]
    size: tuple[int, int] | None  # columns and rows; None for no terminal


class Pipe:
    """The server's end of a pty or of a pair of sockets."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        os.set_blocking(descriptor, False)

    async def read(self) -> bytes:
        """Give the next bytes, or none at the end."""
        loop = asyncio.get_running_loop()
        while True:
            try:
                return os.read(self.descriptor, 1 << 16)
            except BlockingIOError:
                ready = asyncio.Event()
                loop.add_reader(self.descriptor, ready.set)
                try:
                    await ready.wait()
                finally:
                    loop.remove_reader(self.descriptor)
            except OSError:  # which is how a pty ends
                return b""

    async def write(self, data: bytes) -> None:
        """Write all the bytes, unless the far end has gone."""
        while data:
            try:
                data = data[os.write(self.descriptor, data) :]
            except BlockingIOError:
                await asyncio.sleep(0.01)  # only a long paste fills the buffer
            except OSError:
                return


class RunningTutor:
    """One student's tutor, on a pty of its own or, where the client asked for none, on sockets."""

    def __init__(self, requests: socket.socket, request: TutorRequest) -> None:
        self._held = ExitStack()
        self._far_end = ExitStack()  # the pty's, kept until the tutor ends so as to see what it has yet to read
        self._held.callback(self._far_end.close)
        self._pty: int | None = None
        self.errors: Pipe | None = None
        try:
            self._start(requests, request)
        except BaseException:
            self.close()
            raise

    def _start(self, requests: socket.socket, request: TutorRequest) -> None:
        with ExitStack() as sent:
            self._control, control = self._socket_pair(sent)
            if request.size:
                near, terminal = os.openpty()
                self._held.callback(os.close, near)
                self._far_end.callback(os.close, terminal)
                self._pty = errors = terminal
                self.screen = Pipe(near)
                self.resize(request.size)
            else:
                self._input, terminal = self._socket_pair(sent)
                error_socket, errors = self._socket_pair(sent)
                self.screen = Pipe(self._input.fileno())
                self.errors = Pipe(error_socket.fileno())
            self._control.sendall(json.dumps({"words": request.words, "environment": request.environment}).encode())
            socket.send_fds(requests, [b"\0"], [control, terminal, errors])

    def _socket_pair(self, sent: ExitStack) -> tuple[socket.socket, int]:
        near, far = socket.socketpair()
        return self._held.enter_context(near), sent.enter_context(far).fileno()

    def resize(self, size: tuple[int, int]) -> None:
        """Give the terminal a new size, within reason."""
        columns, rows = size
        with suppress(OSError, termios.error):  # there is no terminal
            termios.tcsetwinsize(self.screen.descriptor, (_within(rows, MOST_ROWS), _within(columns, MOST_COLUMNS)))

    def end_input(self) -> None:
        """Tell a tutor that has no terminal that no more will be typed."""
        if self.errors:
            with suppress(OSError):
                self._input.shutdown(socket.SHUT_WR)

    async def wait(self) -> int | None:
        """Wait for the tutor to end, and give its exit code; None if it could not be forked."""
        code = await Pipe(self._control.fileno()).read()
        self._pty = None
        self._far_end.close()
        return code[0] if code else None

    async def hang_up(self) -> None:
        """Have the tutor end, once it has read what was typed: the last key may well have sent an answer."""
        with suppress(TimeoutError, OSError):
            async with asyncio.timeout(_TYPE_AHEAD_SECONDS):
                has_unread = True
                while has_unread:
                    await asyncio.sleep(0.05)
                    has_unread = self._pty is not None and any(fcntl.ioctl(self._pty, termios.FIONREAD, bytes(4)))
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        """Let go of the tutor, which is hung up if it still runs."""
        self._held.close()


def _within(length: int, most: int) -> int:
    return max(0, min(length, most))


class WarmProcess:
    """A process that has the tutor and the course loaded. Its standard input is the socket for requests."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._requests, far = socket.socketpair()
        with far:
            # In a session of its own, it outlives the instructor's ctrl+c for long enough to see the tutors out.
            self._process = subprocess.Popen(command, stdin=far.fileno(), env=environment, start_new_session=True)

    async def wait_until_ready(self) -> bool:
        """Wait until it can fork, and say whether it got so far."""
        return await self._receive() == READY

    async def wait_until_gone(self) -> None:
        """Wait until it dies, which it does not do unasked."""
        await self._receive()

    async def _receive(self) -> bytes:
        # The socket stays blocking, so that a rush of requests waits for room and is not refused.
        loop = asyncio.get_running_loop()
        ready = asyncio.Event()
        loop.add_reader(self._requests, ready.set)
        try:
            await ready.wait()
            return self._requests.recv(1)
        except OSError:
            return b""
        finally:
            loop.remove_reader(self._requests)

    def fork(self, request: TutorRequest) -> RunningTutor:
        """Start a tutor. Raises OSError if the machine is out of ptys or descriptors."""
        return RunningTutor(self._requests, request)

    def close(self) -> None:
        """Have it end, and wait until it and all its tutors have."""
        self._requests.close()
        self._process.wait()
