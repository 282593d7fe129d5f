"""What a terminal sends for the mouse."""

_CODES = {
    "press": (0, "M"),
    "drag": (32, "M"),
    "release": (0, "m"),
    "right": (2, "M"),
    "wheel up": (64, "M"),
    "wheel down": (65, "M"),
}


def mouse_report(action, column, row):
    """Spell one action at a cell, counted from 0."""
    code, end = _CODES[action]
    return f"\x1b[<{code};{column + 1};{row + 1}{end}"


def find(lines, glyphs, rows=slice(None), columns=slice(None)):
    """Give the column and row of the leftmost of some glyphs, in part of a screen."""
    return min(
        (column, row)
        for row, line in list(enumerate(lines))[rows]
        for column, glyph in list(enumerate(line))[columns]
        if glyph in glyphs
    )
