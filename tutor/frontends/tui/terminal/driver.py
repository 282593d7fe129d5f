"""Running the app on a real terminal, which may be old, slow, or gone without warning.

Textual's own POSIX driver spins or blocks when the terminal goes, dies on a stray byte, takes sequences that it doesn't
know for keys, and wakes ten times a second. This one reads on the event loop, and asks the terminal for few modes.
"""

# ruff: noqa: E402
import os

# Textual reads these as it is imported. They can write logs and screenshots, press keys and import any module.
for _name in [name for name in os.environ if name.startswith("TEXTUAL")]:
    del os.environ[_name]

import asyncio
import gc
import re
import select
import signal
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread, Timer
from typing import Any

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.keys import Keys
from textual.message import Message

from tutor.core.errors import TutorError
from tutor.frontends.tui.app import TutorApp
from tutor.frontends.tui.terminal.pacing import QUESTION, Pacer
from tutor.render.charts import Glyphs
from tutor.study import Study

if sys.platform != "win32":
    import termios
    import tty

ESCAPE_SECONDS = 0.02  # after which a lone Esc is the key
SEQUENCE_SECONDS = 0.5  # after which the rest of a sequence, or of a paste, is not coming
LEAVING_SECONDS = 1.5  # after a hang-up or a signal, the process ends by then whatever it is stuck on

# The other screen, no cursor, no wrapping, bracketed paste, and the mouse: clicks and drags, but not every movement.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
_LEAVE = "\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"

_TOKEN = re.compile(
    rb"""(?P<text> [^\x1b]+ )
    | \x1b\[200~ (?P<paste> .*? ) (?: \x1b\[201~ | (?P<open_paste> \Z ) )
    | \x1b\[M (?P<old_mouse> [^\x1b]{3} )
    | (?P<sequence> \x1b (?: \[\[[A-E] | \[\d+\$                            # the Linux console, and rxvt
                           | \[(?![M\[])[0-?]*[ -/]*[@-~] | O[0-9;]*[@-~]   # CSI and SS3
                           | [\]P_^X] [^\x00-\x1f]* (?: \x07 | \x1b\\ ) ) ) # OSC, DCS and the like
    | (?P<unfinished> \x1b (?: \[M[^\x1b]* | \[\[ | \[[0-?]*[ -/]* | O[0-9;]*
                             | [\]P_^X] (?: [0-9>!=G][^\x00-\x1f]*\x1b? )? )? \Z )
    | (?P<cut_short> \x1b (?: \[M[^\x1b]* | \[[0-?]+[ -/]* | [\]P_^X][0-9>!=G][^\x00-\x1f]* ) )
    | (?P<escape> \x1b )""",
    re.VERBOSE | re.DOTALL,
)
_CURSOR_REPORT = re.compile(r"\x1b\[(\d{1,9});(\d{1,9})R")


class Decoder:
    """From a terminal's bytes to events. A sequence is cut out whole first, so that no part of it can pass for keys."""

    def __init__(self, encoding: str) -> None:
        self.pending = b""
        self._decode = getincrementaldecoder(encoding)("replace").decode
        self._parser = XTermParser()

    def feed(self, data: bytes) -> list[Message]:
        data, self.pending = self.pending + data, b""
        return [event for token in _TOKEN.finditer(data) for event in self._events(token)]

    def give_up(self) -> list[Message]:
        """Nothing more has come. Esc, alone or with one more key, was typed; anything longer is a broken sequence."""
        data, self.pending = self.pending, b""
        if data.startswith(b"\x1b[200~"):
            return self.feed(data + b"\x1b[201~")
        return [event for byte in data for event in self._keys(chr(byte))] if len(data) <= 2 else []

    def _events(self, token: re.Match[bytes]) -> Iterator[Message]:
        match token.lastgroup:
            case "unfinished" | "open_paste":
                self.pending = token[0]
            case "paste":
                yield events.Paste(self._decode(token["paste"], True).replace("\0", ""))
            case "old_mouse":
                yield from self._mouse("\x1b[<{};{};{}M".format(*(byte - 32 for byte in token["old_mouse"])))
            case "sequence":
                sequence = token[0].decode("latin-1")
                if found := _CURSOR_REPORT.fullmatch(sequence):
                    yield events.CursorPosition(int(found[2]) - 1, int(found[1]) - 1)
                elif sequence in ANSI_SEQUENCES_KEYS:
                    yield from self._keys(sequence)
                elif len(sequence) < 32:
                    yield from self._mouse(sequence)
            case "text" | "escape":
                for character in self._decode(token[0]):
                    yield from self._keys(character)

    def _keys(self, sequence: str) -> list[events.Key]:
        return [key for key in self._parser._sequence_to_key_events(sequence) if key.key != Keys.Ignore]

    def _mouse(self, report: str) -> list[Message]:
        return [event] if (event := self._parser.parse_mouse_code(report)) else []


class TerminalDriver(Driver):
    can_suspend = True

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._input, self._output, self._encoding = sys.stdin.fileno(), sys.stdout.fileno(), sys.stdout.encoding
        self._decoder, self._pacer = Decoder(sys.stdin.encoding), Pacer()
        self._unwritten: SimpleQueue[str | None] = SimpleQueue()  # unbounded, so a stalled link never holds up a key
        self._writer: Thread | None = None
        self._modes: list[Any] | None = None  # the terminal's own, for as long as the app has it
        self._giving_up: asyncio.TimerHandle | None = None
        self._is_leaving = False
        self._last_written = ""
        self._size = self._measure()
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_signal)
        self._loop.add_signal_handler(signal.SIGWINCH, self._announce_size)

    def start_application_mode(self) -> None:
        is_resuming, self._writer = self._writer is not None, Thread(target=self._write_out, daemon=True)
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
        # An answer that came later would be typed into the shell, or into an editor.
        while (left := self._pacer.wait_for_all()) and select.select([self._input], [], [], left)[0] and self._read():
            pass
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
        if self._modes is not None and data != self._last_written:  # Textual paints a new screen several times over
            self._last_written = data
            self._unwritten.put(data)
            if QUESTION in data:
                self._pacer.sent()

    def send_message(self, message: Message) -> None:
        if isinstance(message, events.CursorPosition):
            self._pacer.answered()
        self._app.post_message(message)

    def _write_out(self) -> None:
        while (text := self._unwritten.get()) is not None:
            data = text.encode(self._encoding, "replace")
            with suppress(OSError):  # the terminal has gone, which the reader finds too
                while data:
                    data = data[os.write(self._output, data) :]

    def _read(self) -> bool:
        try:
            data = os.read(self._input, 1 << 16)
        except OSError:
            data = b""
        if not data:
            self._hang_up()
            return False
        if self._giving_up:
            self._giving_up.cancel()
        self._deliver(self._decoder.feed(data))
        if pending := self._decoder.pending:
            delay = ESCAPE_SECONDS if pending == b"\x1b" else SEQUENCE_SECONDS
            self._giving_up = self._loop.call_later(delay, lambda: self._deliver(self._decoder.give_up()))
        return True

    def _deliver(self, messages: list[Message]) -> None:
        for message in messages:
            self.process_message(message)

    def _measure(self) -> tuple[int, int]:
        """COLUMNS and LINES are not consulted: they go stale."""
        columns = rows = 0
        with suppress(OSError):
            columns, rows = os.get_terminal_size(self._output)
        return columns or 80, rows or 24

    def _announce_size(self) -> None:
        size, self._last_written = Size(*self._measure()), ""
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


def launch(study: Study, glyphs: Glyphs | None) -> int:
    """The exit code."""
    if (name := os.environ.get("TERM")) in ("dumb", "unknown"):
        raise TutorError(f"this terminal can't draw a screen (TERM={name})", "use --plain, which goes line by line")
    app = TutorApp(study, glyphs)
    if sys.platform != "win32":
        app.driver_class = TerminalDriver
    gc.freeze()  # what has been imported is here to stay, and scanning it would stall a key now and then
    gc.set_threshold(2000)
    app.run()
    return 1 if app.return_code is None or app._exception else app.return_code
