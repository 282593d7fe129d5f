"""A frame as a picture. Every character is placed on its own cell, so any monospace font lines up."""

from html import escape

from rich.cells import split_graphemes
from rich.color import Color

from tutor.core.text import Line, width_of
from tutor.render.screen.palette import style_of

CELL_WIDTH, CELL_HEIGHT, BORDER = 9, 19, 8
_THEME = "dark"
_FONT = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15"'


def as_svg(lines: list[Line]) -> str:
    width, height = width_of(lines[0]) * CELL_WIDTH + 2 * BORDER, len(lines) * CELL_HEIGHT + 2 * BORDER
    paper = _hex(style_of("", _THEME).bgcolor)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" {_FONT}>',
        f'<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>',
    ]
    for row, line in enumerate(lines):
        x, y = BORDER, BORDER + row * CELL_HEIGHT
        for text, roles in line:
            style, letters, left = style_of(roles, _THEME), [], x
            for start, end, cells in split_graphemes(text)[0]:
                if text[start:end] != " ":
                    letters.append(f'<tspan x="{x}">{escape(text[start:end])}</tspan>')
                x += cells * CELL_WIDTH
            ink = _hex(style.color)
            if style.reverse:
                parts.append(f'<rect x="{left}" y="{y}" width="{x - left}" height="{CELL_HEIGHT}" fill="{ink}"/>')
            if letters:
                face = ' font-weight="bold"' * bool(style.bold) + ' font-style="italic"' * bool(style.italic)
                parts.append(
                    f'<text y="{y + 14}" fill="{paper if style.reverse else ink}"{face}>{"".join(letters)}</text>'
                )
    return "\n".join([*parts, "</svg>"])


def _hex(colour: Color | None) -> str:
    return (colour or Color.default()).get_truecolor().hex
