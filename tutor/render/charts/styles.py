"""How each role is drawn, on each kind of terminal. The roles in a chart differ by glyph, so colour is never needed."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from tutor.core.text import printable

Glyphs = Literal["braille", "blocks", "ascii"]
SeriesShape = Literal["band", "level", "cursor", "curve", "dots", "trend"]  # a trend is a fine line, or else dots

NO_DOTS = 0x2800  # the first braille character; each dot is a bit that is added to it
DOTS_PER_ROW = 4


@dataclass(frozen=True)
class SeriesStyle:
    shape: SeriesShape
    unicode: str  # for a curve, its key in the legend
    ascii: str
    blocks: str = ""  # what stands in where there is no braille; "hd" is plotext's name for quarter blocks
    edges: str = "▲▼"  # for what lies above and below the frame

    def glyph(self, glyphs: Glyphs) -> str:
        """Give the character that fills a cell."""
        if glyphs == "ascii":
            return self.ascii
        if glyphs == "blocks" and self.blocks:
            return self.blocks
        return self.unicode

    def marker(self, glyphs: Glyphs) -> str:
        """Give the marker that plotext draws it with."""
        if self.shape == "curve" and glyphs == "braille":
            return "braille"
        return self.glyph(glyphs)

    def key(self, glyphs: Glyphs) -> str:
        """Give the sample that stands for it in a legend."""
        if self.shape == "curve" and glyphs != "braille" and len(self.unicode) > 1:
            return 2 * self.glyph(glyphs).replace("hd", "▄")
        return self.glyph(glyphs)

    def arrows(self, glyphs: Glyphs) -> list[int]:
        """Give the code points that mark what lies above, below, left and right of the frame."""
        arrows = "^v<>" if glyphs == "ascii" else self.edges + "◂▸"
        return [ord(arrow) for arrow in arrows]


# By role, in drawing order: later ones cover earlier ones. A stipple, a boundary and "both" are the chart's own roles.
STYLES: dict[str, SeriesStyle] = {
    "stipple": SeriesStyle("dots", "·", ":", blocks=":"),  # class 1's side, or low ground, if there is no colour
    "band": SeriesStyle("band", "░", ":"),
    "cursor": SeriesStyle("cursor", "│", "|"),
    "floor": SeriesStyle("level", "┄", "-"),
    "level": SeriesStyle("level", "═", "="),
    "ghost": SeriesStyle("curve", "⠤⠤", "'", blocks="˙"),
    "residual": SeriesStyle("curve", "⡇", "|", blocks="│"),
    "earlier": SeriesStyle("curve", "⠉⠉", "`", blocks="-"),
    "boundary": SeriesStyle("curve", "⠒⠒", "*", blocks="hd"),
    "truth": SeriesStyle("curve", "⠂⠂", ".", blocks="·"),
    "rival": SeriesStyle("curve", "⠒ ⠒", "~", blocks="+"),
    "contender": SeriesStyle("curve", "⠒ ⠒", "~", blocks="+"),
    "fit": SeriesStyle("curve", "⠒⠒", "*", blocks="hd"),
    "fresh": SeriesStyle("dots", "×", "x", edges="▵▿"),
    "data": SeriesStyle("dots", "•", "o", edges="▴▾"),
    "class0": SeriesStyle("dots", "○", "o", edges="△▽"),
    "class1": SeriesStyle("dots", "●", "#"),
    "both": SeriesStyle("dots", "◉", "@"),  # a hollow and a filled dot in one cell
    "bias": SeriesStyle("trend", "■", "B"),
    "variance": SeriesStyle("trend", "□", "V", edges="△▽"),
    "excess": SeriesStyle("trend", "▪", "E"),
    "train": SeriesStyle("trend", "○", "o", edges="△▽"),
    "validation": SeriesStyle("trend", "◆", "+"),
    "test": SeriesStyle("trend", "●", "#"),
    "mark": SeriesStyle("dots", "◈", "X"),
    "hand": SeriesStyle("dots", "◆", "%"),
    "hand0": SeriesStyle("dots", "◇", "O", edges="△▽"),
}
RANKS = {role: rank for rank, role in enumerate(STYLES)}
CROWD = SeriesStyle("dots", "·", ",")  # dots so many that they would bury the curves

# The backgrounds of decision regions, from a sure vote for class 0 to a sure vote for class 1.
VOTE_TINTS = ("sure0", "lean0", "lean1", "sure1")
SHADES = ("height0", "height1", "height2", "height3", "height4")  # those of a surface, from the lowest ground up
TINTS = (*VOTE_TINTS, *SHADES)


@lru_cache(maxsize=512)  # a frame has about a hundred labels, and most are those of the frame before
def lettered(text: str, glyphs: Glyphs) -> str:
    """Make anyone's text safe to show on one line of this terminal."""
    text = printable(text.replace("\n", " "))
    if glyphs != "ascii":
        return text
    from tutor.core.transliterate import to_ascii  # most launches never need its tables

    return to_ascii(text)
