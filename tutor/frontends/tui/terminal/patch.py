"""The fewest bytes that turn one frame into the next. Textual would send whole rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from rich.color import Color, ColorSystem
from rich.style import Style

from tutor.core.text import Line, is_simple, text_of
from tutor.render.screen.palette import style_of

_BLANK = ord(" ")
_RESET = "\x1b[0m"
_EFFECT_CODES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}


@dataclass(frozen=True, eq=False)
class _Rendition:
    """How a cell is drawn, as parameters of SGR. `_rendition` makes one object for each, so that `is` compares."""

    effects: str
    ink: str | None  # None for a blank, which any ink will do for
    background: str


_Run = tuple[int, int, str, _Rendition]  # a row, a column, and the text that starts there
_rendition = lru_cache(maxsize=None)(_Rendition)


class Patcher:
    """Writes the differences between frames, in one theme and for one kind of terminal."""

    def __init__(self, theme: str, colour_system: ColorSystem) -> None:
        self._theme = theme
        self._colour_system = colour_system
        self._numbered: list[_Rendition] = []  # so that an array can hold renditions, by their places here
        self._numbers_of = lru_cache(maxsize=1024)(self._numbers)

    def patch(self, old: Sequence[Line], new: Sequence[Line]) -> str:
        """Give what must be sent to a terminal that shows `old`. Both frames have the same size."""
        parts = []
        pen = None  # what the terminal is set to, which is unknown at first
        cursor_x = 0
        cursor_y = None
        for y, x, text, rendition in self._changes(old, new):
            if y != cursor_y or x < cursor_x:
                parts.append(f"\x1b[{y + 1};{x + 1}H")
            elif x == cursor_x + 1:
                parts.append("\x1b[C")
            elif x != cursor_x:
                parts.append(f"\x1b[{x - cursor_x}C")
            sequence, pen = _switch(pen, rendition)
            parts.append(sequence + text)
            cursor_x = x + len(text)
            cursor_y = y
        if parts:
            parts.append(_RESET)
        return "".join(parts)

    def _changes(self, old: Sequence[Line], new: Sequence[Line]) -> list[_Run]:
        """List what differs, in the order in which to send it."""
        runs: list[_Run] = []
        simple_rows = []
        for y, (before, after) in enumerate(zip(old, new, strict=True)):
            if before == after:
                continue
            if is_simple(text_of(before + after)):
                simple_rows.append(y)
            else:  # terminals disagree on wide and combining characters, so the row is sent whole
                runs += self._whole_row(y, after)
        if simple_rows:
            runs += sorted(self._differing_runs(simple_rows, old, new), key=_by_rendition)
        return runs

    def _whole_row(self, y: int, line: Line) -> Iterator[_Run]:
        x = 0
        for text, roles in line:
            for_letters, _ = self._numbers_of(roles)
            yield y, x, text, self._numbered[for_letters]
            x += len(text)

    def _differing_runs(self, rows: list[int], old: Sequence[Line], new: Sequence[Line]) -> Iterator[_Run]:
        """Compare some rows cell by cell, and join the changed cells that are neighbours and are drawn alike."""
        _, old_codes, old_numbers = self._cells([old[y] for y in rows])
        text, codes, numbers = self._cells([new[y] for y in rows])
        width = len(text) // len(rows)
        differs = (codes != old_codes) | (numbers != old_numbers)
        carries_on = np.zeros(len(text) + 1, dtype=bool)  # the run of the cell before
        carries_on[1:-1] = differs[1:] & differs[:-1] & (numbers[1:] == numbers[:-1])
        carries_on[::width] = False
        starts = np.flatnonzero(differs & ~carries_on[:-1])
        ends = np.flatnonzero(differs & ~carries_on[1:]) + 1
        for start, end, number in zip(starts.tolist(), ends.tolist(), numbers[starts].tolist(), strict=True):
            yield rows[start // width], start % width, text[start:end], self._numbered[number]

    def _cells(self, lines: list[Line]) -> tuple[str, NDArray[np.uint32], NDArray[np.intp]]:
        """Give the text of lines laid end to end, and each cell's code point and the number of its rendition."""
        texts, roles = zip(*chain.from_iterable(lines), strict=True)
        text = "".join(texts)
        codes = np.frombuffer(text.encode("utf-32-le"), dtype="<u4")
        pairs = np.fromiter(chain.from_iterable(map(self._numbers_of, roles)), dtype=np.intp).reshape(-1, 2)
        for_letters, for_blanks = pairs.T.repeat(np.fromiter(map(len, texts), dtype=np.intp), axis=1)
        return text, codes, np.where(codes == _BLANK, for_blanks, for_letters)

    def _numbers(self, roles: str) -> tuple[int, ...]:
        """Give the numbers of the renditions of a span's letters and of its blanks."""
        renditions = self._renditions(roles)
        for rendition in renditions:
            if rendition not in self._numbered:
                self._numbered.append(rendition)
        return tuple(map(self._numbered.index, renditions))

    def _renditions(self, roles: str) -> tuple[_Rendition, _Rendition]:
        """Give the renditions of a span's letters and of its blanks."""
        style = style_of(roles, self._theme)
        background = self._colour_code(style.bgcolor, is_ink=False)
        for_letters = _rendition(_effect_codes(style), self._colour_code(style.color, is_ink=True), background)
        if style.reverse or style.underline or style.strike:  # these show on a blank
            return for_letters, for_letters
        return for_letters, _rendition("", None, background)

    def _colour_code(self, colour: Color | None, is_ink: bool) -> str:
        if colour is None:
            return ""
        return ";".join(colour.downgrade(self._colour_system).get_ansi_codes(foreground=is_ink))


def _by_rendition(run: _Run) -> tuple[str, str, str]:
    """Bring together what is drawn alike, since moving the cursor takes fewer bytes than changing a colour."""
    _, _, _, rendition = run
    return rendition.background, rendition.effects, rendition.ink or ""


def _effect_codes(style: Style) -> str:
    return ";".join(code for effect, code in _EFFECT_CODES.items() if getattr(style, effect))


@lru_cache(maxsize=4096)
def _switch(pen: _Rendition | None, wanted: _Rendition) -> tuple[str, _Rendition]:
    """Give the shortest sequence that readies the pen for a cell, and what the pen is then."""
    if pen is None or not _can_adjust(pen, wanted):
        codes = ["0", wanted.effects, wanted.ink or "", wanted.background]
        return _sgr(codes), _rendition(wanted.effects, wanted.ink or "", wanted.background)
    ink = pen.ink if wanted.ink is None else wanted.ink
    codes = []
    if ink and ink != pen.ink:
        codes.append(ink)
    if wanted.background != pen.background:
        codes.append(wanted.background)
    return _sgr(codes), _rendition(pen.effects, ink, wanted.background)


def _can_adjust(pen: _Rendition, wanted: _Rendition) -> bool:
    """Say whether setting colours is enough. Taking away an effect or a colour needs a reset."""
    if pen.background and not wanted.background:
        return False
    if wanted.ink is None:
        return set(pen.effects.split(";")) <= {"", "1", "2", "3"}  # weight and slant don't show on a blank
    return pen.effects == wanted.effects and bool(wanted.ink or not pen.ink)


def _sgr(codes: list[str]) -> str:
    parameters = ";".join(filter(None, codes))
    return f"\x1b[{parameters}m" if parameters else ""
