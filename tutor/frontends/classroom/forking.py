"""The warm process, which forks a tutor for each login. It has no thread, no network socket and no secret.

For each tutor the server sends one byte with three descriptors: a control socket that holds the request, the tutor's
input and output, and its errors. When the server's end of a control socket closes, that tutor is hung up. So tutors
end with the server even if it is killed. The tutor's exit code goes back on the same socket, as one byte.
"""

import fcntl
import gc
import json
import os
import resource
import selectors
import signal
import socket
import sys
import termios
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import NoReturn

READY = b"\n"
GRACE_SECONDS = 5.0  # for a tutor that is hung up to save and leave, before it is killed
_LONGEST_REQUEST = 1 << 14


@dataclass
class _Child:
    control: socket.socket
    deadline: float | None = None  # once it has been hung up


class Forker:
    def __init__(self, requests: socket.socket, run_tutor: Callable[[list[str]], int]) -> None:
        self._requests = requests
        self._run_tutor = run_tutor
        self._children: dict[int, _Child] = {}  # by process id
        self._selector = selectors.DefaultSelector()
        self._wake_in, self._wake_out = socket.socketpair()
        self._is_serving = True

    def run(self) -> None:
        """Fork tutors until the server has gone and the last of them has ended."""
        self._wake_out.setblocking(False)
        signal.set_wakeup_fd(self._wake_out.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        # A service manager signals every process. This one stays until its tutors have gone.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        self._selector.register(self._requests, selectors.EVENT_READ)
        self._selector.register(self._wake_in, selectors.EVENT_READ)
        gc.collect()
        gc.freeze()  # a collection writes to every object that it visits, and would copy the shared pages
        with suppress(OSError):  # the server has gone already, as the loop will find
            self._requests.sendall(READY)
        while self._is_serving or self._children:
            is_anyone_leaving = any(child.deadline for child in self._children.values())
            for key, _ in self._selector.select(0.5 if is_anyone_leaving else None):
                if key.fileobj is self._requests:
                    self._take_request()
                elif key.fileobj is self._wake_in:
                    self._wake_in.recv(4096)
                else:
                    self._hang_up(key.data)
            self._reap()

    def _take_request(self) -> None:
        descriptors: list[int] = []
        with suppress(ConnectionError):
            _, descriptors, _, _ = socket.recv_fds(self._requests, 1, 3)
        if not descriptors:
            self._is_serving = False
            self._selector.unregister(self._requests)
            return
        control = socket.socket(fileno=descriptors[0])
        terminal, errors = descriptors[1:]
        try:
            request = control.recv(_LONGEST_REQUEST)
            pid = os.fork()
            if pid == 0:
                control.close()
                self._become_tutor(request, terminal, errors)
        except OSError:  # out of memory or processes; the server sees the socket close with no exit code
            control.close()
        else:
            self._children[pid] = _Child(control)
            self._selector.register(control, selectors.EVENT_READ, pid)
        os.close(terminal)
        os.close(errors)

    def _hang_up(self, pid: int) -> None:
        child = self._children[pid]
        self._selector.unregister(child.control)
        child.deadline = monotonic() + GRACE_SECONDS
        os.kill(pid, signal.SIGHUP)

    def _reap(self) -> None:
        while self._children and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            pid, status = ended
            if child := self._children.pop(pid, None):  # any other is a plug-in's
                if child.deadline is None:
                    self._selector.unregister(child.control)
                code = os.waitstatus_to_exitcode(status)
                with child.control, suppress(OSError):
                    child.control.send(bytes([code if code >= 0 else 128 - code]))
        for pid, child in self._children.items():
            if child.deadline and child.deadline < monotonic():
                os.kill(pid, signal.SIGKILL)

    def _become_tutor(self, request: bytes, terminal: int, errors: int) -> NoReturn:
        code = 1
        try:
            self._let_go()
            _take_terminal(terminal, errors)
            fields = json.loads(request)
            os.environ.update(fields["environment"])
            code = self._run_tutor(fields["words"])
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(code)

    def _let_go(self) -> None:
        """In a child, drop what belongs to the warm process and to other students."""
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        self._selector.close()
        for held in (self._requests, self._wake_in, self._wake_out):
            held.close()
        for child in self._children.values():
            child.control.close()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # ctrl+\ would otherwise let a student fill the disk


def _take_terminal(terminal: int, errors: int) -> None:
    """Make a pty, or a pair of sockets, this process's standard streams."""
    os.setsid()
    os.dup2(terminal, 0)
    os.dup2(terminal, 1)
    os.dup2(errors, 2)
    os.close(terminal)
    os.close(errors)
    if os.isatty(0):
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, encoding="utf-8", closefd=False)
