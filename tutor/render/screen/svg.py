"""A frame as a picture. Every character is placed on its own cell, so any monospace font lines up."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from rich.cells import split_graphemes
from rich.color import Color

from tutor.core.text import Line, Span, width_of
from tutor.render.screen.palette import style_of

SVG_THEME = "dark"
CELL_WIDTH = 9
CELL_HEIGHT = 19
BASELINE = 14  # from the top of a cell
BORDER = 8
_FONT = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15"'


def as_svg(lines: list[Line]) -> str:
    """Draw a frame."""
    return svg_of(lines, svg_parts(lines))


def svg_of(lines: list[Line], parts: Iterable[str]) -> str:
    """Put elements on a sheet of paper that is the size of a frame."""
    width = width_of(lines[0]) * CELL_WIDTH + 2 * BORDER
    height = len(lines) * CELL_HEIGHT + 2 * BORDER
    _, paper = colours_of("")
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" {_FONT}>'
    return "\n".join([opening, f'<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>', *parts, "</svg>"])


def svg_parts(lines: list[Line]) -> Iterator[str]:
    """Yield the elements that draw a frame's backgrounds and characters."""
    _, paper = colours_of("")
    for row, line in enumerate(lines):
        top = BORDER + row * CELL_HEIGHT
        yield from _backgrounds(line, top, paper)
        yield from _lettering(line, top)


def _backgrounds(line: Line, top: int, paper: str) -> Iterator[str]:
    """Yield a rectangle for each stretch of a row that is not on the paper. Crisp edges leave no seams between them."""
    left = BORDER
    for fill, spans in groupby(line, key=_background):
        width = width_of(spans) * CELL_WIDTH
        if fill != paper:
            place = f'x="{left}" y="{top}" width="{width}" height="{CELL_HEIGHT}"'
            yield f'<rect {place} fill="{fill}" shape-rendering="crispEdges"/>'
        left += width


def _lettering(line: Line, top: int) -> Iterator[str]:
    """Yield a text element for each span that has anything to show."""
    left = BORDER
    for text, roles in line:
        letters = []
        for start, end, cells in split_graphemes(text)[0]:
            if text[start:end] != " ":
                letters.append(f'<tspan x="{left}">{escape(text[start:end])}</tspan>')
            left += cells * CELL_WIDTH
        if letters:
            ink, _ = colours_of(roles)
            yield f'<text y="{top + BASELINE}" fill="{ink}"{_face(roles)}>{"".join(letters)}</text>'


def _face(roles: str) -> str:
    style = style_of(roles, SVG_THEME)
    face = ""
    if style.bold:
        face += ' font-weight="bold"'
    if style.italic:
        face += ' font-style="italic"'
    return face


def _background(span: Span) -> str:
    return colours_of(span[1])[1]


def colours_of(roles: str) -> tuple[str, str]:
    """Give a span's ink and background."""
    style = style_of(roles, SVG_THEME)
    ink = _hex(style.color)
    background = _hex(style.bgcolor)
    return (background, ink) if style.reverse else (ink, background)


def _hex(colour: Color | None) -> str:
    return (colour or Color.default()).get_truecolor().hex
