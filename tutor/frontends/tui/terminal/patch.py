"""The fewest bytes that turn one frame into the next. Textual would send whole rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress, zip_longest
from operator import ne

from rich.color import Color, ColorSystem
from rich.style import Style

from tutor.core.text import Line, Span, is_simple, text_of
from tutor.render.screen.palette import style_of

_RESET = "\x1b[0m"
_EFFECT_CODES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}


@dataclass(frozen=True, eq=False)
class _Rendition:
    """How a cell is drawn, as parameters of SGR. `_rendition` makes one object for each, so that `is` compares."""

    effects: str
    ink: str | None  # None for a blank, which any ink will do for
    background: str


_Cell = tuple[str, _Rendition]
_rendition = lru_cache(maxsize=None)(_Rendition)


class Patcher:
    """Writes the differences between frames, in one theme and for one kind of terminal."""

    def __init__(self, theme: str, colour_system: ColorSystem) -> None:
        self._theme = theme
        self._colour_system = colour_system
        self._cells_of: Callable[[Span], list[_Cell]] = lru_cache(maxsize=1024)(self._split)
        self._renditions_of = lru_cache(maxsize=1024)(self._renditions)

    def patch(self, old: Sequence[Line], new: Sequence[Line]) -> str:
        """Give what must be sent to a terminal that shows `old`. Both frames have the same size."""
        parts = []
        pen = None  # what the terminal is set to, which is unknown at first
        wanted = None
        for y, (before, after) in enumerate(zip(old, new, strict=True)):
            if before == after:
                continue
            cursor = None
            for x, (text, rendition) in self._changes(before, after):
                if x != cursor:
                    parts.append(f"\x1b[{y + 1};{x + 1}H" if cursor is None else f"\x1b[{x - cursor}C")
                cursor = x + 1
                if rendition is not wanted:
                    wanted = rendition
                    sequence, pen = _switch(pen, wanted)
                    parts.append(sequence)
                parts.append(text)
        if parts:
            parts.append(_RESET)
        return "".join(parts)

    def _changes(self, before: Line, after: Line) -> Iterator[tuple[int, _Cell]]:
        """Find the cells of a row that differ, each with its column."""
        if not (is_simple(text_of(before)) and is_simple(text_of(after))):
            # Terminals disagree on wide and combining characters, so such a row is sent whole, span by span.
            return enumerate((text, self._renditions_of(roles)[0]) for text, roles in after)
        shared = next(index for index, (one, other) in enumerate(zip_longest(before, after)) if one != other)
        left = len(text_of(after[:shared]))
        old = chain.from_iterable(map(self._cells_of, before[shared:]))
        new = list(chain.from_iterable(map(self._cells_of, after[shared:])))
        return compress(enumerate(new, left), map(ne, old, new))

    def _split(self, span: Span) -> list[_Cell]:
        text, roles = span
        for_letters, for_blanks = self._renditions_of(roles)
        blank = (" ", for_blanks)
        return [blank if character == " " else (character, for_letters) for character in text]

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
