"""An app on its real driver, in this process, with pyte as its terminal. Use it in simulated time."""

import asyncio
import os
import signal
from contextlib import asynccontextmanager, closing
from functools import lru_cache

import pyte

from tests.pty import ANSWER
from tutor.frontends.tui.terminal.held_terminal import _ENTER
from tutor.frontends.tui.terminal.pacing import QUESTION, Pacer

_SIGNALS = (signal.SIGHUP, signal.SIGTERM, signal.SIGINT)  # that the driver takes over


class EmulatedTerminal:
    """Takes the place of a HeldTerminal. It answers the driver's questions after `lag` seconds."""

    waiting_signal = None
    last_sent = ""

    def __init__(self, size, lag):
        self.pacer = Pacer()
        self.is_held = False
        self.input, self.keyboard = os.pipe()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self.screen)
        self._lag = lag
        self._owed = 0

    # For the driver.

    def take(self):
        self.is_held = True
        self.send(_ENTER + QUESTION)

    def send(self, data):
        if not self.is_held:
            return
        self.last_sent = data
        self._stream.feed(data)
        if QUESTION in data:
            self.pacer.asked()
            self._owed += 1
            asyncio.get_running_loop().call_later(self._lag, self._answer)

    def measure(self):
        return self.screen.columns, self.screen.lines

    def note_resize(self):
        self.last_sent = ""

    def leave_screen(self):
        while self._owed:
            self._answer()

    def release(self):
        self.is_held = False

    def close(self):
        self._owed = 0

    # For a test.

    def type(self, data):
        os.write(self.keyboard, data.encode())

    def resize(self, size):
        """Change the size, and lose every cell, as a terminal may."""
        self.screen.resize(*size[::-1])
        self.screen.buffer.clear()
        signal.raise_signal(signal.SIGWINCH)

    @property
    def text(self):
        return "\n".join("".join(cell.data for cell in _row(self.screen, y)) for y in range(self.screen.lines))

    def rows_unlike(self, painted_rows):
        """List the rows that differ, in any letter or colour, from these rows painted on a blank terminal."""
        width = self.screen.columns
        return [y for y, row in enumerate(painted_rows) if _visible(_row(self.screen, y)) != _painted(row, width)]

    def _answer(self):
        if self._owed:
            self._owed -= 1
            os.write(self.keyboard, ANSWER)


@asynccontextmanager
async def on_terminal(app, size=(80, 24), lag=0.0):
    """Run an app, and give its terminal. An exception in the app is raised at the end."""
    handlers = {number: signal.getsignal(number) for number in _SIGNALS}
    terminal = app.held_terminal = EmulatedTerminal(size, lag)
    try:
        with closing(terminal):
            async with app.run_test(headless=False, size=size):
                yield terminal
    finally:
        os.close(terminal.input)
        os.close(terminal.keyboard)
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _row(screen, y):
    row = screen.buffer[y]
    return [row[x] for x in range(screen.columns)]


def _visible(cells):
    """Leave out what can't be seen on a blank."""
    return [cell if cell.data != " " or cell.reverse or cell.underscore else cell.bg for cell in cells]


@lru_cache(maxsize=512)
def _painted(row, width):
    screen = pyte.Screen(width, 1)
    pyte.Stream(screen).feed(_ENTER + row)
    return _visible(_row(screen, 0))
