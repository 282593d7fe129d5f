"""Taking the terminal over, writing to it, and giving it back. It imports no Textual."""

import os
import signal
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from tutor.frontends.tui.terminal.pacing import QUESTION, Pacer

if sys.platform != "win32":
    import termios
    import tty

# The other screen, no cursor, no wrapping, bracketed paste, and the mouse: clicks and drags, but not every movement.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
_LEAVE = "\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"


class HeldTerminal:
    """Keys that are typed after `take` wait, unechoed, until a driver reads them."""

    def __init__(self) -> None:
        self.pacer = Pacer()
        self.input = sys.stdin.fileno()
        self.waiting_signal: int | None = None  # one that came before there was an app to end
        self.last_sent = ""
        self._output = sys.stdout.fileno()
        self._encoding = sys.stdout.encoding
        self._unwritten: SimpleQueue[str | None] = SimpleQueue()  # unbounded, so a stalled link never holds up a key
        self._writer: Thread | None = None
        self._modes: list[Any] | None = None  # the terminal's own, for as long as it is held
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._keep_signal)
        signal.signal(signal.SIGWINCH, self.note_resize)

    @property
    def is_held(self) -> bool:
        return self._modes is not None

    def take(self) -> None:
        """Switch to raw keys and the other screen, unless that is done. If the terminal has gone, it is not held."""
        if self.is_held:
            return
        try:
            self._modes = termios.tcgetattr(self.input)
            tty.setraw(self.input, termios.TCSANOW)
        except termios.error:
            self._modes = None
            return
        self._on_stop = signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # there may be no shell to stop into
        self._writer = Thread(target=self._write_out, daemon=True)
        self._writer.start()
        self.send(_ENTER + QUESTION)  # asked now, so that by the first key it is known whether answers come

    def send(self, data: str) -> None:
        """Write without waiting, if the terminal is held."""
        if not self.is_held:
            return
        self.last_sent = data
        self._unwritten.put(data)
        if QUESTION in data:
            self.pacer.asked()

    def leave_screen(self) -> None:
        """Go back to the terminal's own screen. Keys stay raw until `release`."""
        self.send(_LEAVE)

    def release(self) -> None:
        """Give the terminal back, if it is held."""
        if self.is_held:
            self.restore_modes()
            self._modes = None
            signal.signal(signal.SIGTSTP, self._on_stop)

    def restore_modes(self) -> None:
        """Make keys echo again. Any thread may call this."""
        if modes := self._modes:
            with suppress(termios.error):
                termios.tcsetattr(self.input, termios.TCSANOW, modes)

    def close(self) -> None:
        """Give the terminal back as it was, and wait until all has been written."""
        self.leave_screen()
        self.release()
        if self._writer and self._writer.is_alive():
            self._unwritten.put(None)
            self._writer.join()

    def measure(self) -> tuple[int, int]:
        """Ask the terminal's size. COLUMNS and LINES are not consulted: they go stale."""
        columns = rows = 0
        with suppress(OSError):
            columns, rows = os.get_terminal_size(self._output)
        return columns or 80, rows or 24

    def note_resize(self, *_: object) -> None:
        """Note that the terminal may have lost any cell, so that the same bytes may be needed again."""
        self.last_sent = ""

    def _keep_signal(self, number: int, _: object) -> None:
        self.waiting_signal = self.waiting_signal or number

    def _write_out(self) -> None:
        while (text := self._unwritten.get()) is not None:
            data = text.encode(self._encoding, "replace")
            with suppress(OSError):  # the terminal has gone, which the reader finds too
                while data:
                    data = data[os.write(self._output, data) :]
