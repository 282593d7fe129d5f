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
    """Counts the answers that the terminal owes."""

    def __init__(self) -> None:
        self.is_answering = False  # some terminals never do, and some stop; they are not paced
        self._owed = 0
        self._since = 0.0  # when the wait for the next answer began

    def asked(self) -> None:
        if not self._owed:
            self._since = monotonic()
        self._owed += 1

    def answered(self) -> None:
        self._owed = max(0, self._owed - 1)
        self._since = monotonic()
        self.is_answering = True

    def frame_delay(self) -> float:
        """Give the longest to hold a frame back; 0 if it can go now."""
        if not self.is_answering or self._owed < IN_FLIGHT:
            return 0.0
        left = self.patience_left()
        if not left:
            self._owed = 0
            self.is_answering = False
        return left

    def patience_left(self) -> float:
        """Say how much longer an answer may yet take; 0 if none is owed."""
        if not self._owed:
            return 0.0
        patience = PATIENCE if self.is_answering else FIRST_PATIENCE
        return max(0.0, self._since + patience - monotonic())
