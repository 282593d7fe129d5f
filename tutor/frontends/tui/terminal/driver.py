"""Running the app on a real terminal, which may be old, slow, or gone without warning.

Textual's own POSIX driver spins or blocks when the terminal goes, dies on a stray byte, takes sequences that it doesn't
know for keys, and wakes ten times a second. This one reads on the event loop, and asks the terminal for few modes.
"""

import asyncio
import os
import select
import signal
import sys
from threading import Timer
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tutor.frontends.tui.terminal.decoder import Decoder
from tutor.frontends.tui.terminal.held_terminal import HeldTerminal
from tutor.frontends.tui.terminal.pacing import QUESTION

ALT_SECONDS = 0.09  # a key this soon after Esc was pressed with Alt: no one types the two so fast
ESCAPE_SECONDS = 0.2  # a further wait for the rest of a sequence, where the terminal can't be asked
SEQUENCE_SECONDS = 1.5  # after which the rest of a sequence, or of a paste, is not coming
LEAVING_SECONDS = 1.5  # after a hang-up or a signal, the process ends by then whatever it is stuck on


class TerminalDriver(Driver):
    can_suspend = True

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._terminal: HeldTerminal = getattr(app, "held_terminal", None) or HeldTerminal()
        self.pacer = self._terminal.pacer
        self._input = self._terminal.input
        self._decoder = Decoder(sys.stdin.encoding)
        self._waiting: asyncio.TimerHandle | None = None  # for the rest of what the decoder holds
        self._has_started = False
        self._is_leaving = False
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_signal)
        self._loop.add_signal_handler(signal.SIGWINCH, self._announce_size)
        self._size = self._terminal.measure()

    def start_application_mode(self) -> None:
        self._terminal.take()
        if not self._terminal.is_held:
            self._hang_up()
            return
        self._loop.add_reader(self._input, self._read)
        if self._terminal.waiting_signal:
            self._leave(self._terminal.waiting_signal)
        if self._has_started:
            self._announce_size()
        self._has_started = True

    def stop_application_mode(self) -> None:
        self.disable_input()
        if not self._terminal.is_held:
            return
        self._terminal.leave_screen()
        self._read_late_answers()
        self._stop_waiting()
        self._terminal.release()

    def disable_input(self) -> None:
        self._loop.remove_reader(self._input)

    def close(self) -> None:
        self.stop_application_mode()  # Textual passes it by after some exceptions
        self._terminal.close()

    def write(self, data: str) -> None:
        if data != self._terminal.last_sent:  # Textual paints a new screen several times over
            self._terminal.send(data)

    def send_message(self, message: Message) -> None:
        if isinstance(message, events.CursorPosition):
            self.pacer.answered()
        self._app.post_message(message)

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
            self._terminal.send(QUESTION)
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

    def _announce_size(self) -> None:
        self._terminal.note_resize()
        size = Size(*self._terminal.measure())
        self.send_message(events.Resize(size, size))

    def _hang_up(self) -> None:
        self.disable_input()
        self._leave(signal.SIGHUP)

    def _on_signal(self, number: int, _: object) -> None:
        if number != signal.SIGINT or self._terminal.is_held:  # while suspended, ctrl+c is meant for the editor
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
        self._terminal.restore_modes()
        os._exit(code)
