"""A program in a real pty, with pyte as its terminal. Tests wait for conditions; benchmarks time its paints.

Output is stamped as it arrives and emulated only when the screen is looked at, so emulation never counts as latency.
"""

import fcntl
import os
import random
import re
import select
import subprocess
import sys
import termios
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyte

now = time.perf_counter

TUTOR = (sys.executable, "-m", "tutor")
QUESTION, ANSWER = b"\x1b[6n", b"\x1b[1;1R"  # where is the cursor?
PATIENCE = 60  # seconds; only a failing test waits so long
_INHERITED = ("PATH", "HOME", "LOGNAME", "TUTOR_HOME")
_KEYBOARD_MODE = re.compile(rb"\x1b\[[<>]\d*u")  # pyte would print these
_OTHER_SCREEN = re.compile(rb"\x1b\[\?1049[hl]")  # pyte has only one, so it is wiped instead
_FRAME_END = re.compile(rb"\x1b\[(6n|\d+;\d+H)$")  # a question, or the cursor being put back
_RISKS = re.compile(r"train +\S*\d\S* +\S+ +\S+")


@dataclass(frozen=True)
class Paint:
    """Milliseconds to the first change, to new printed risks and to the last change (or None), and the bytes sent."""

    first: float | None
    risks: float | None
    last: float | None
    size: int


class Terminal:
    """One process on a pty of its own, in a clean environment. A variable given as None is unset."""

    def __init__(self, command, size=(120, 40), env=None, before_exec=None, answers=True, **popen):
        self.fd, child = os.openpty()
        self.device = os.ttyname(child)
        self.screen = pyte.Screen(*size)
        self.raw = bytearray()  # all that has been displayed
        self.answers = answers  # whether cursor queries are answered at once
        self.unanswered = 0
        self._stream = pyte.ByteStream(self.screen)
        self._unseen = []
        self.resize(size)
        self.first_modes = self.modes()
        inherited = {name: os.environ.get(name) for name in _INHERITED}
        variables = inherited | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | (env or {})

        def take_terminal():
            os.setsid()
            fcntl.ioctl(child, termios.TIOCSCTTY, 0)
            if before_exec:
                before_exec()

        self.launched = now()
        self.process = subprocess.Popen(
            command,
            env={name: str(value) for name, value in variables.items() if value is not None},
            preexec_fn=take_terminal,
            **({"stdin": child, "stdout": child, "stderr": child} | popen),
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.hang_up()
        self.process.wait()

    # What a user and a terminal do.

    def send(self, keys):
        """Returns the time of sending."""
        sent = now()
        os.write(self.fd, keys.encode() if isinstance(keys, str) else keys)
        return sent

    def resize(self, size):
        self._emulate()
        termios.tcsetwinsize(self.fd, size[::-1])
        self.screen.resize(*size[::-1])

    def hang_up(self):
        """Close this side, as sshd does when the connection goes."""
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    @contextmanager
    def far_side(self):
        """The process's own end of the pty."""
        fd = os.open(self.device, os.O_RDWR | os.O_NOCTTY)
        try:
            yield fd
        finally:
            os.close(fd)

    def block_output(self):
        """Make the process's writes block, as they do once a dead link's buffers are full."""
        with self.far_side() as fd:
            termios.tcflow(fd, termios.TCOOFF)

    def type(self, keys):
        """Send keys one at a time, each once the process has read the last."""
        with self.far_side() as fd:
            for key in keys:
                self.send(key)
                self.wait_until(lambda: not select.select([fd], [], [], 0)[0], "a key being read")

    def receive(self, timeout):
        """One chunk, not yet displayed; empty on a time-out, or when the process has gone."""
        try:
            return os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], max(0, timeout))[0] else b""
        except OSError:
            return b""

    def display(self, data):
        self._unseen.append((now(), data))
        self.unanswered += (self.raw[1 - len(QUESTION) :] + data).count(QUESTION)
        self.raw += data
        if self.answers:
            self.answer()

    def answer(self):
        """Answer every cursor query so far."""
        if self.unanswered:
            self.send(ANSWER * self.unanswered)
            self.unanswered = 0

    def read(self, timeout):
        if data := self.receive(timeout):
            self.display(data)
        return len(data)

    # What there is to see.

    def lines(self):
        self._emulate()
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return ["".join([self.screen.buffer[y][x].data for x in columns]) for y in rows]

    def text(self):
        return "\n".join(self.lines())

    def modes(self):
        return termios.tcgetattr(self.fd)

    def status(self, field):
        """A number from Linux's account of the process, summed over its threads if it is a count of switches."""
        pattern = "task/*/status" if field.endswith("switches") else "status"
        files = Path(f"/proc/{self.process.pid}").glob(pattern)
        return sum(int(re.search(rf"^{field}:\s+(\d+)", file.read_text(), re.MULTILINE)[1]) for file in files)

    def memory_mb(self):
        return self.status("VmRSS") / 1024

    def _emulate(self):
        chunks, self._unseen = self._unseen, []
        self._feed(b"".join(data for _, data in chunks))

    def _feed(self, data):
        self._stream.feed(_OTHER_SCREEN.sub(b"\x1b[2J\x1b[H", _KEYBOARD_MODE.sub(b"", data)))

    # Waiting, for tests.

    def wait_until(self, condition, what="the condition"):
        """The condition is tried on whole frames, so that what a test reads next is not half drawn."""
        deadline = now() + PATIENCE
        self._finish_frame()
        while not condition():
            has_ended = self.process.poll() is not None
            if self.fd is None:
                time.sleep(0.01)
            elif self.read(0.01):
                has_ended = False
                self._finish_frame()
            if (has_ended or now() > deadline) and not condition():
                raise AssertionError(f"gave up on {what} (exit code {self.process.poll()}):\n{self.text()}")

    def _finish_frame(self):
        """Read the rest of a frame that has begun to arrive: a pty passes it on in pieces of 2 KB."""
        while self.fd is not None and self._is_within_frame() and self.read(2.0):
            pass

    def _is_within_frame(self):
        is_full_screen = self.raw.rfind(b"\x1b[?1049h") > self.raw.rfind(b"\x1b[?1049l")
        return is_full_screen and not _FRAME_END.search(self.raw[-16:])

    def wait_for(self, *patterns):
        """Until the screen matches all these regular expressions."""
        self.wait_until(lambda: all(re.search(pattern, self.text()) for pattern in patterns), patterns)

    def wait_for_knob(self, name, value):
        self.wait_for(rf"\b{name} \S+ {re.escape(str(value))} ")

    def wait_for_exit(self):
        """The exit code, once the last output has been displayed."""
        self.wait_until(lambda: self.process.poll() is not None, "the exit")
        while self.fd is not None and self.read(0):
            pass
        return self.process.returncode

    # Timing, for benchmarks. Looking at the screen between a key and `paint_since` would use up the stamps.

    def settle(self, quiet=0.2, patience=5.0, limit=20.0):
        """Wait for output, then read until there has been none for a while."""
        deadline, timeout = now() + limit, patience
        while now() < deadline and self.read(timeout):
            timeout = quiet

    def paint_since(self, start):
        chunks, self._unseen = self._unseen, []
        changes, risks_at, risks = [], None, _RISKS.findall(self.text())
        for stamp, data in chunks:
            before = {y: dict(row) for y, row in self.screen.buffer.items()}
            self._feed(data)
            if any(row != before.get(y, {}) for y, row in self.screen.buffer.items()):
                changes.append((stamp - start) * 1e3)
                if risks_at is None and _RISKS.findall(self.text()) != risks:
                    risks_at = changes[-1]
        first, last = (changes[0], changes[-1]) if changes else (None, None)
        return Paint(first, risks_at, last, sum(len(data) for _, data in chunks))

    def start(self, quiet=0.6, words=("noise", "train")):
        """Milliseconds from the launch until the screen shows these words and stops changing."""
        last = None
        while not all(word in self.text() for word in words):
            if now() - self.launched > PATIENCE or self.process.poll() is not None:
                raise RuntimeError(f"no first frame (exit code {self.process.poll()}):\n{self.text().strip()}")
            self.settle(quiet)
            last = self.paint_since(self.launched).last or last
        return last

    def press(self, key, quiet=0.12, patience=5.0):
        time.sleep(random.uniform(0, 0.02))  # so as not to lock on to a frame timer
        sent = self.send(key)
        self.settle(quiet, patience)
        return self.paint_since(sent)
