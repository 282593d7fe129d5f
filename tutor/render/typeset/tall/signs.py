"""The signs that grow with what they hold: bars, brackets, roots, braces and integrals."""

from tutor.core.transliterate import formula_to_ascii
from tutor.render.typeset.tall.box import Box, beside, blank, column, piled, text_box

# The top, the middle and the bottom of each.
TALL_BRACKETS = {
    "(": "⎛⎜⎝",
    ")": "⎞⎟⎠",
    "[": "⎡⎢⎣",
    "]": "⎤⎥⎦",
    "{": "⎧⎪⎩",
    "}": "⎫⎪⎭",
    "⌊": "⎢⎢⎣",
    "⌋": "⎥⎥⎦",
    "⌈": "⎡⎢⎢",
    "⌉": "⎤⎥⎥",
    "|": "│││",
    "‖": "║║║",
}
_BRACE_POINTS = {"{": "⎨", "}": "⎬"}
_NARROWEST_BRACE = 3


def tall_bracket(bracket: str, above: int, below: int, ascii_only: bool) -> Box:
    """Draw a bracket that reaches so many lines above and below the baseline, and at least one in all."""
    height = above + 1 + below
    if ascii_only:
        spelt = formula_to_ascii(bracket)
        pieces = [spelt[-1].rjust(len(spelt)) if spelt[0].isalpha() else spelt] * height
        pieces[above] = spelt  # the name in floor( is written once
    else:
        top, middle, bottom = list(TALL_BRACKETS[bracket])
        pieces = [top, *[middle] * (height - 2), bottom]
        if bracket in _BRACE_POINTS and above and below:
            pieces[above] = _BRACE_POINTS[bracket]
    return column(pieces, above)._replace(stretches_brackets=True)


def stacked_fraction(top: Box, bottom: Box, ascii_only: bool) -> Box:
    """Draw a fraction. Its bar overhangs, which tells it from a minus and from the bar of a fraction within."""
    bar = text_box(("-" if ascii_only else "─") * (max(top.width, bottom.width) + 2))
    return piled([top, bar, bottom], main=1)._replace(stretches_brackets=True)


def stacked_binomial(top: Box, bottom: Box, ascii_only: bool) -> Box:
    inside = piled([top, blank(0), bottom], main=1)
    opening, closing = (tall_bracket(bracket, inside.above, inside.below, ascii_only) for bracket in "()")
    return beside([opening, inside, closing])


def tall_root(inside: Box, ascii_only: bool) -> Box:
    """Draw a square root over a box of several lines."""
    corner, side, foot, roof = (" ", "|", "\\|", "_") if ascii_only else ("┌", "│", "╲│", "─")
    pieces = [f" {corner}", *[f" {side}"] * (len(inside.lines) - 1), foot]
    covered = piled([text_box(roof * (inside.width + 1)), inside], main=1, align="right")
    return beside([column(pieces, covered.above), covered])._replace(stretches_brackets=True)


def brace(width: int, is_under: bool, ascii_only: bool) -> Box:
    """Draw a brace that lies under or over something of this width."""
    if ascii_only:
        left, stroke, point, right = "\\__/" if is_under else "/~^\\"
    else:
        left, stroke, point, right = "╰─┬╯" if is_under else "╭─┴╮"
    strokes = max(width, _NARROWEST_BRACE) - 3
    return text_box(left + stroke * (strokes // 2) + point + stroke * (strokes - strokes // 2) + right)


def tall_integral(lower: Box, upper: Box) -> Box:
    """Draw an integral sign with a limit beside each of its ends."""
    limits = piled([upper, blank(0), lower], main=1, align="left")
    sign = column(["⌠", *["⎮"] * (len(limits.lines) - 2), "⌡"], limits.above)
    return beside([sign, limits])._replace(stretches_brackets=True)
