"""The fewest bytes that turn one frame into the next. Textual would send whole rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rich.color import Color, ColorSystem
from rich.style import Style

from tutor.core.text import Line, is_simple, text_of
from tutor.frontends.tui.terminal.cursor import jump_to, shortest_move
from tutor.render.screen.palette import style_of

_BLANK = ord(" ")
_BLANKS_REWRITTEN = 3  # to step over more takes no more bytes
_RESET = "\x1b[0m"
_EFFECT_CODES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}


@dataclass(frozen=True, eq=False)
class _Rendition:
    """How a cell is drawn, as parameters of SGR. `_rendition` makes one object for each, so that `is` compares."""

    effects: str
    ink: str | None  # None for a blank, which any ink will do for
    background: str


class _Cells(NamedTuple):
    """Some lines laid end to end."""

    text: str
    codes: NDArray[np.uint32]
    numbers: NDArray[np.intp]  # of each cell's rendition
    grounds: NDArray[np.intp]  # of the rendition that it would have as a blank


_Stroke = tuple[str, str, _Rendition]  # a move of the cursor, and the text to write there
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
        for move, text, rendition in self._strokes(old, new):
            sequence, pen = _switch(pen, rendition)
            parts.append(move + sequence + text)
        if parts:
            parts.append(_RESET)
        return "".join(parts)

    def _strokes(self, old: Sequence[Line], new: Sequence[Line]) -> list[_Stroke]:
        """List what differs, in the order in which to send it."""
        strokes: list[_Stroke] = []
        simple_rows = []
        for y, (before, after) in enumerate(zip(old, new, strict=True)):
            if before == after:
                continue
            if is_simple(text_of(before + after)):
                simple_rows.append(y)
            else:  # terminals disagree on wide and combining characters, so the row is sent whole
                strokes += self._whole_row(y, after)
        if simple_rows:
            strokes += self._changed_cells(simple_rows, old, new)
        return strokes

    def _whole_row(self, y: int, line: Line) -> Iterator[_Stroke]:
        move = jump_to(y, 0)
        for text, roles in line:
            for_letters, _ = self._numbers_of(roles)
            yield move, text, self._numbered[for_letters]
            move = ""

    def _changed_cells(self, rows: list[int], old: Sequence[Line], new: Sequence[Line]) -> Iterator[_Stroke]:
        """Send what differs in some rows, one rendition at a time: to move the cursor is cheaper than a new colour."""
        before = self._cells([old[y] for y in rows])
        after = self._cells([new[y] for y in rows])
        width = len(after.text) // len(rows)
        by_number = defaultdict(list)
        for start, end, number in _runs(before, after, width):
            by_number[number].append((rows[start // width], start % width, after.text[start:end]))

        cursor = None
        for number in sorted(by_number, key=lambda number: _by_colours(self._numbered[number])):
            for y, x, text in by_number[number]:
                yield shortest_move(cursor, y, x), text, self._numbered[number]
                end = x + len(text)
                cursor = (y, end) if end < width else None  # terminals disagree on where the last column leaves it

    def _cells(self, lines: list[Line]) -> _Cells:
        texts, roles = zip(*chain.from_iterable(lines), strict=True)
        text = "".join(texts)
        codes = np.frombuffer(text.encode("utf-32-le"), dtype="<u4")
        pairs = np.fromiter(chain.from_iterable(map(self._numbers_of, roles)), dtype=np.intp).reshape(-1, 2)
        for_letters, for_blanks = pairs.T.repeat(np.fromiter(map(len, texts), dtype=np.intp), axis=1)
        return _Cells(text, codes, numbers=np.where(codes == _BLANK, for_blanks, for_letters), grounds=for_blanks)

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


def _runs(before: _Cells, after: _Cells, width: int) -> Iterator[tuple[int, int, int]]:
    """Join the changed cells into runs that one pen can write. Yields each run's start, end and rendition's number.

    Any ink will do for a blank, and a few blanks that have not changed are quicker to write again than to step over.
    """
    changed = np.flatnonzero((after.codes != before.codes) | (after.numbers != before.numbers))
    if not changed.size:
        return iter(())
    is_inked = after.codes != _BLANK
    is_barrier = is_inked.copy()  # a run can't reach this cell from the one before
    is_barrier[changed] = False
    is_barrier[1:] |= after.grounds[1:] != after.grounds[:-1]
    is_barrier[::width] = True
    barriers = is_barrier.cumsum()[changed]
    is_start = np.ones(changed.size, dtype=bool)
    is_start[1:] = (barriers[1:] != barriers[:-1]) | (changed[1:] - changed[:-1] > _BLANKS_REWRITTEN + 1)

    inked = np.flatnonzero(is_inked[changed])
    inks = after.numbers[changed[inked]]
    stretches = is_start.cumsum()[inked]
    is_start[inked[1:]] |= (inks[1:] != inks[:-1]) & (stretches[1:] == stretches[:-1])

    starts = changed[is_start]
    ends = changed[np.append(is_start[1:], True)] + 1
    numbers = after.numbers[starts]
    numbers[is_start.cumsum()[inked] - 1] = inks
    return zip(starts.tolist(), ends.tolist(), numbers.tolist(), strict=True)


def _by_colours(rendition: _Rendition) -> tuple[str, str, str]:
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
