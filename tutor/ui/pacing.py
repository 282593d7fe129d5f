"""Dropping frames when the link is behind.

A slow link can't be seen from the pty, because sshd buffers deeply. So each frame ends by asking where the cursor is;
the answer shows that the terminal has drawn it.
"""

from collections import deque
from time import monotonic

QUESTION = "\x1b[6n"
IN_FLIGHT = 2
PATIENCE = 2.0  # seconds, after which an answer is given up for lost


class Pacer:
    def __init__(self) -> None:
        self._asked: deque[float] = deque(maxlen=IN_FLIGHT)
        self._has_answered = False  # some terminals never do, and are not paced

    def sent(self) -> None:
        self._asked.append(monotonic())

    def answered(self) -> None:
        self._has_answered = True
        if self._asked:
            self._asked.popleft()

    def wait(self, allowed: int = IN_FLIGHT - 1) -> float:
        """The longest to wait until no more than `allowed` frames are unanswered; 0 if that is so now."""
        if not self._has_answered or len(self._asked) <= allowed:
            return 0.0
        return max(0.0, self._asked[-allowed - 1] + PATIENCE - monotonic())
