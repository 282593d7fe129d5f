"""From a terminal's bytes to Textual's events."""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.keys import Keys
from textual.message import Message

_ESCAPE = "\x1b"
_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_LONGEST_MOUSE_REPORT = 31

# Most terminals send Alt with a key as Esc and then the key, which may itself be a sequence.
_TOKEN = re.compile(
    rb"""(?P<text> [^\x1b]+ )
    | \x1b\[200~ (?P<paste> .*? ) (?: \x1b\[201~ | (?P<open_paste> \Z ) )
    | \x1b\[M (?P<old_mouse> [^\x1b]{3} )
    | (?P<alt> \x1b (?! \x1b\[200~ ) )?
      (?: (?P<sequence> \x1b (?: \[\[[A-E] | \[\d+\$                            # the Linux console, and rxvt
                               | \[(?![M\[])[0-?]*[ -/]*[@-~] | O[0-9;]*[@-~]   # CSI and SS3
                               | [\]P_^X] [^\x00-\x1f]* (?: \x07 | \x1b\\ ) ) ) # OSC, DCS and the like
        | (?P<unfinished> \x1b (?: \[M[^\x1b]{0,2} | \[\[ | \[[0-?]*[ -/]* | O[0-9;]* | [\xc0-\xff]
                                 | [\]P_^X] (?: [0-9>!=G][^\x00-\x1f]*\x1b? )? )? \Z ) )
    | (?P<cut_short> \x1b (?: \[M[^\x1b]* | \[[0-?]+[ -/]* | [\]P_^X][0-9>!=G][^\x00-\x1f]* ) )
    | \x1b (?P<alt_key> [\xc0-\xff][\x80-\xbf]{0,3} | [^\x1b] )
    | (?P<escape> \x1b )""",
    re.VERBOSE | re.DOTALL,
)
_CURSOR_REPORT = re.compile(r"\x1b\[(\d{1,9});(\d{1,9})R")

# What a key means with Alt held. With any other key, Alt does nothing.
_WITH_ALT = {
    "b": "ctrl+left",
    "left": "ctrl+left",
    "f": "ctrl+right",
    "right": "ctrl+right",
    "shift+left": "ctrl+shift+left",
    "shift+right": "ctrl+shift+right",
    "backspace": "ctrl+w",
    "d": "alt+d",
    "delete": "alt+d",
    "ctrl+c": "ctrl+c",  # whoever presses Esc and this together wants to leave
}
_SYNONYMS = {"ctrl+delete": "alt+d"}


class Decoder:
    """Cuts each sequence out whole before it is read, so that no part of one can pass for keys."""

    def __init__(self, encoding: str) -> None:
        self.pending = b""  # the start of something whose end has not come
        self._pauses: set[int] = set()  # the indices in `pending` of each Esc that nothing followed at once
        self._decode = getincrementaldecoder(encoding)("replace").decode
        self._parser = XTermParser()

    @property
    def is_after_escape(self) -> bool:
        """Whether all that is pending is Esc, which may be the key or the start of another."""
        return self.pending in (b"\x1b", b"\x1b\x1b")

    def feed(self, data: bytes) -> list[Message]:
        """Decode as much as is whole, and keep the rest."""
        data = self.pending + data
        self.pending = b""
        decoded = [event for token in _TOKEN.finditer(data) for event in self._events(token)]
        used = len(data) - len(self.pending)
        self._pauses = {index - used for index in self._pauses if index >= used}
        return decoded

    def note_pause(self) -> None:
        """Note that nothing followed the pending Esc at once. A sequence may still finish it, but it is not Alt."""
        self._pauses.add(len(self.pending) - 1)

    def give_up(self) -> list[Message]:
        """Decode what is pending, now that nothing more is coming. A broken sequence is dropped."""
        if self.pending.startswith(_PASTE_START):
            return self.feed(_PASTE_END)
        return self.feed(b"\x1b[0n")  # any sequence that means nothing will end the one before it

    def _events(self, token: re.Match[bytes]) -> Iterator[Message]:
        is_after_pause = token.start() in self._pauses
        match token.lastgroup:
            case "unfinished" | "open_paste":
                self.pending = token[0]
            case "paste":
                yield events.Paste(self._decode(token["paste"], True).replace("\0", ""))
            case "old_mouse":
                button, x, y = (byte - 32 for byte in token["old_mouse"])
                yield from self._mouse(f"\x1b[<{button};{x};{y}M")
            case "sequence":
                sequence = token["sequence"].decode("latin-1")
                if token["alt"] and sequence in ANSI_SEQUENCES_KEYS and not is_after_pause:
                    yield from _with_alt(self._keys(sequence))
                    return
                if token["alt"]:
                    yield from self._keys(_ESCAPE)
                yield from self._sequence(sequence)
            case "alt_key":
                keys = self._typed(token["alt_key"])
                yield from [*self._keys(_ESCAPE), *keys] if is_after_pause else _with_alt(keys)
            case "text" | "escape":
                yield from self._typed(token[0])

    def _sequence(self, sequence: str) -> Iterator[Message]:
        if found := _CURSOR_REPORT.fullmatch(sequence):
            yield events.CursorPosition(int(found[2]) - 1, int(found[1]) - 1)
        elif sequence in ANSI_SEQUENCES_KEYS:
            yield from self._keys(sequence)
        elif len(sequence) <= _LONGEST_MOUSE_REPORT:
            yield from self._mouse(sequence)

    def _typed(self, data: bytes) -> list[events.Key]:
        return [key for character in self._decode(data) for key in self._keys(character)]

    def _keys(self, sequence: str) -> list[events.Key]:
        """Name the key that sends a character or a sequence."""
        # Textual's table is asked first: its parser takes some sequences for the kitty protocol's.
        named = ANSI_SEQUENCES_KEYS.get(sequence)
        if isinstance(named, tuple) and len(named) == 2 and named[0] == Keys.Escape:
            return _with_alt([events.Key(named[1].value, None)])
        keys = [key for key in self._parser._sequence_to_key_events(sequence) if key.key != Keys.Ignore]
        return [events.Key(_SYNONYMS[key.key], None) if key.key in _SYNONYMS else key for key in keys]

    def _mouse(self, report: str) -> list[Message]:
        event = self._parser.parse_mouse_code(report)
        return [event] if event else []


def _with_alt(keys: list[events.Key]) -> list[events.Key]:
    return [events.Key(_WITH_ALT[key.key], None) for key in keys if key.key in _WITH_ALT]
