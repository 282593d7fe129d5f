"""Running the app on a real terminal, which may be old, slow, or gone without warning.

Textual's own POSIX driver spins or blocks when the terminal goes, dies on a stray byte, takes sequences that it doesn't
know for keys, and wakes ten times a second. This one reads on the event loop, and asks the terminal for few modes.
"""

import asyncio
import os
import select
import signal
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread, Timer
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tutor.frontends.tui.terminal.decoder import Decoder
from tutor.frontends.tui.terminal.pacing import QUESTION, Pacer

if sys.platform != "win32":
    import termios
    import tty

ALT_SECONDS = 0.09  # a key this soon after Esc was pressed with Alt: no one types the two so fast
ESCAPE_SECONDS = 0.2  # a further wait for the rest of a sequence, where the terminal can't be asked
SEQUENCE_SECONDS = 1.5  # after which the rest of a sequence, or of a paste, is not coming
LEAVING_SECONDS = 1.5  # after a hang-up or a signal, the process ends by then whatever it is stuck on

# The other screen, no cursor, no wrapping, bracketed paste, and the mouse: clicks and drags, but not every movement.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
_LEAVE = "\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"


class TerminalDriver(Driver):
    can_suspend = True

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.pacer = Pacer()
        self._input = sys.stdin.fileno()
        self._output = sys.stdout.fileno()
        self._encoding = sys.stdout.encoding
        self._decoder = Decoder(sys.stdin.encoding)
        self._unwritten: SimpleQueue[str | None] = SimpleQueue()  # unbounded, so a stalled link never holds up a key
        self._writer: Thread | None = None
        self._modes: list[Any] | None = None  # the terminal's own, for as long as the app has it
        self._waiting: asyncio.TimerHandle | None = None  # for the rest of what the decoder holds
        self._is_leaving = False
        self._last_written = ""
        self._size = self._measure()
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_signal)
        self._loop.add_signal_handler(signal.SIGWINCH, self._announce_size)

    def start_application_mode(self) -> None:
        is_resuming = self._writer is not None
        self._writer = Thread(target=self._write_out, daemon=True)
        self._writer.start()
        try:
            self._modes = termios.tcgetattr(self._input)
            tty.setraw(self._input, termios.TCSANOW)
        except termios.error:
            self._hang_up()
            return
        self._on_stop = signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # there may be no shell to stop into
        self._loop.add_reader(self._input, self._read)
        self.write(_ENTER + QUESTION)  # asked now, so that by the first key it is known whether answers come
        if is_resuming:
            self._announce_size()

    def stop_application_mode(self) -> None:
        self.disable_input()
        if self._modes is None:
            return
        self.write(_LEAVE)
        self._read_late_answers()
        self._stop_waiting()
        self._restore_modes()
        self._modes = None
        signal.signal(signal.SIGTSTP, self._on_stop)

    def disable_input(self) -> None:
        self._loop.remove_reader(self._input)

    def close(self) -> None:
        self.stop_application_mode()  # Textual passes it by after some exceptions
        if self._writer and self._writer.is_alive():
            self._unwritten.put(None)
            self._writer.join()

    def write(self, data: str) -> None:
        if data != self._last_written:  # Textual paints a new screen several times over
            self._send(data)

    def send_message(self, message: Message) -> None:
        if isinstance(message, events.CursorPosition):
            self.pacer.answered()
        self._app.post_message(message)

    def _send(self, data: str) -> None:
        if self._modes is None:
            return
        self._last_written = data
        self._unwritten.put(data)
        if QUESTION in data:
            self.pacer.asked()

    def _write_out(self) -> None:
        while (text := self._unwritten.get()) is not None:
            data = text.encode(self._encoding, "replace")
            with suppress(OSError):  # the terminal has gone, which the reader finds too
                while data:
                    data = data[os.write(self._output, data) :]

    def _read(self) -> bool:
        """Deliver what the terminal has sent, and say whether it is still there."""
        try:
            data = os.read(self._input, 1 << 16)
        except OSError:
            data = b""
        if not data:
            self._hang_up()
            return False
        self._stop_waiting()
        self._deliver(self._decoder.feed(data))
        if self._decoder.is_after_escape:
            self._waiting = self._loop.call_later(ALT_SECONDS, self._settle_escape)
        elif self._decoder.pending:
            self._waiting = self._loop.call_later(SEQUENCE_SECONDS, self._give_up)
        return True

    def _settle_escape(self) -> None:
        """Find out whether Esc was the key, or the start of a sequence that the link has split.

        Bytes keep their order, so the rest of a sequence would come before the answer to a question asked now. The
        wait is therefore one round trip: as short as it can be on any link.
        """
        self._decoder.note_pause()
        if self.pacer.is_answering:
            self._send(QUESTION)
        delay = SEQUENCE_SECONDS if self.pacer.is_answering else ESCAPE_SECONDS
        self._waiting = self._loop.call_later(delay, self._give_up)

    def _give_up(self) -> None:
        self._deliver(self._decoder.give_up())

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._waiting.cancel()

    def _read_late_answers(self) -> None:
        """Wait for the answers still owed, which would otherwise be typed into the shell, or into an editor."""
        while seconds := self.pacer.patience_left():
            is_readable, _, _ = select.select([self._input], [], [], seconds)
            if not is_readable or not self._read():
                return

    def _deliver(self, messages: list[Message]) -> None:
        for message in messages:
            self.process_message(message)

    def _measure(self) -> tuple[int, int]:
        """Ask the terminal's size. COLUMNS and LINES are not consulted: they go stale."""
        columns = rows = 0
        with suppress(OSError):
            columns, rows = os.get_terminal_size(self._output)
        return columns or 80, rows or 24

    def _announce_size(self) -> None:
        self._last_written = ""  # the same bytes may now be needed again
        size = Size(*self._measure())
        self.send_message(events.Resize(size, size))

    def _restore_modes(self) -> None:
        if modes := self._modes:
            with suppress(termios.error):
                termios.tcsetattr(self._input, termios.TCSANOW, modes)

    def _hang_up(self) -> None:
        self.disable_input()
        self._leave(signal.SIGHUP)

    def _on_signal(self, number: int, _: object) -> None:
        if number != signal.SIGINT or self._modes is not None:  # while suspended, ctrl+c is meant for the editor
            self._leave(number)

    def _leave(self, number: int) -> None:
        """Exit in the ordinary way, after the keys already read, so that everything is saved."""
        if self._is_leaving or self._loop.is_closed():
            return
        self._is_leaving = True
        self._loop.call_soon_threadsafe(lambda: self._app.exit(return_code=128 + number))
        deadline = Timer(LEAVING_SECONDS, self._abandon, [128 + number])
        deadline.daemon = True
        deadline.start()

    def _abandon(self, code: int) -> None:
        self._restore_modes()
        os._exit(code)
