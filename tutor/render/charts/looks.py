"""How each role is drawn, on each kind of terminal. Roles differ by glyph, so colour is never needed."""

from dataclasses import dataclass
from typing import Literal

from tutor.core.text import printable
from tutor.core.transliterate import to_ascii
from tutor.core.view import Role

Glyphs = Literal["braille", "blocks", "ascii"]
Shape = Literal["band", "level", "cursor", "curve", "dots", "trend"]  # a trend is dots, joined where there is room


@dataclass(frozen=True)
class Look:
    shape: Shape
    unicode: str  # for a curve, its key in the legend
    ascii: str
    blocks: str = ""  # a curve's marker where there is no braille
    edges: str = "▲▼"  # for what lies above and below the frame

    def glyph(self, glyphs: Glyphs) -> str:
        return self.ascii if glyphs == "ascii" else self.unicode

    def marker(self, glyphs: Glyphs) -> str:
        """What plotext draws it with."""
        if self.shape != "curve" or glyphs == "ascii":
            return self.glyph(glyphs)
        return "braille" if glyphs == "braille" else self.blocks

    def key(self, glyphs: Glyphs) -> str:
        if self.shape != "curve" or glyphs == "braille":
            return self.glyph(glyphs)
        return 2 * self.marker(glyphs).replace("hd", "▄")


# In drawing order: later roles cover earlier ones.
LOOKS: dict[Role, Look] = {
    "band": Look("band", "░", ":"),
    "cursor": Look("cursor", "│", "|"),
    "floor": Look("level", "┄", "-"),
    "level": Look("level", "═", "="),
    "ghost": Look("curve", "⠤⠤", "'", "˙"),
    "truth": Look("curve", "⠂⠂", ".", "·"),
    "rival": Look("curve", "⠒ ⠒", "~", "+"),
    "fit": Look("curve", "⠒⠒", "*", "hd"),
    "fresh": Look("dots", "×", "x", edges="▵▿"),
    "data": Look("dots", "•", "o", edges="▴▾"),
    "bias": Look("trend", "■", "B"),
    "variance": Look("trend", "□", "V", edges="△▽"),
    "excess": Look("trend", "▪", "E"),
    "train": Look("trend", "○", "o", edges="△▽"),
    "validation": Look("trend", "◆", "+"),
    "test": Look("trend", "●", "#"),
    "mark": Look("dots", "◈", "X"),
}
BOTH_RISKS = Look("dots", "◉", "@")  # where train and test share a cell
CROWD = Look("dots", "·", ",")  # dots so many that they would bury the curves


def lettered(text: str, glyphs: Glyphs) -> str:
    """Anyone's text, as this terminal can safely show it on one line."""
    text = printable(text.replace("\n", " "))
    return to_ascii(text) if glyphs == "ascii" else text
