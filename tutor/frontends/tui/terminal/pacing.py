"""Dropping frames when the link is behind.

A slow link can't be seen from the pty, because sshd buffers deeply. So each frame ends by asking where the cursor is;
the answer shows that the terminal has drawn it.
"""

from time import monotonic

QUESTION = "\x1b[6n"
IN_FLIGHT = 2
PATIENCE = 2.0  # seconds without an answer, after which all that are owed are given up for lost
FIRST_PATIENCE = 0.5  # likewise, for a terminal that may never answer


class Pacer:
    def __init__(self) -> None:
        self._owed = 0
        self._since = 0.0  # when the wait for the next answer began
        self._is_answering = False  # some terminals never do, and some stop; they are not paced

    def sent(self) -> None:
        if not self._owed:
            self._since = monotonic()
        self._owed += 1

    def answered(self) -> None:
        self._owed, self._since, self._is_answering = max(0, self._owed - 1), monotonic(), True

    def wait(self) -> float:
        """The longest to hold a frame back; 0 if it can go now."""
        if not self._is_answering or self._owed < IN_FLIGHT:
            return 0.0
        if not (left := self.wait_for_all()):
            self._owed, self._is_answering = 0, False
        return left

    def wait_for_all(self) -> float:
        """How much longer an answer may yet take; 0 if none is owed."""
        patience = PATIENCE if self._is_answering else FIRST_PATIENCE
        return max(0.0, self._since + patience - monotonic()) if self._owed else 0.0
