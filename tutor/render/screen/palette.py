"""Themes: the colours of each role."""

from dataclasses import dataclass
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style

from tutor.core.text import Line
from tutor.render.charts.styles import TINTS

# Roles that share a hue differ by glyph, and trends that share a chart differ by hue.
_ROLES_BY_HUE = {
    "blue": "train class0 accent heading link key",
    "orange": "test class1 excess warn rival",
    "purple": "fit hint validation variance",
    "green": "truth good floor bias",
    "teal": "code fresh level contender",
    "red": "bad mark hand hand0",
    "grey": "muted ghost residual earlier band cursor stipple",
}
_HUE_INDEX = {role: index for index, roles in enumerate(_ROLES_BY_HUE.values()) for role in roles.split()}
_EFFECTS = {
    "strong": "bold",
    "heading": "bold",
    "key": "bold",
    "mark": "bold",
    "hand": "bold reverse",
    "hand0": "bold reverse",
    "emph": "italic",
    "link": "underline",
    "struck": "strike",
    "selected": "reverse",
}


@dataclass(frozen=True)
class ColourField:
    """Backgrounds for a chart, with inks that can be read on all of them. Colours are in Rich's words."""

    tints: str  # in the order of TINTS; each is chosen to stay itself when it is rounded to 256 colours
    ink: str  # for a role with no hue
    hues: str


@dataclass(frozen=True)
class Theme:
    base: str
    hues: str  # blue, orange, purple, green, teal, red and grey
    field: ColourField | None = None


_DARK_FIELD = ColourField(
    tints="#002d78 #172440 #46321a #7a3b00 #005f87 #1a2fa0 #1e2878 #1c1450 #14121c",
    ink="color(231)",
    hues="color(117) color(215) color(213) color(120) color(87) color(217) color(250)",
)
_LIGHT_FIELD = ColourField(
    tints="#b4d2ff #dee8ff #ffeed7 #ffd2a0 #afd7ff #d2dcff #e8e8ea #f4f4f5 #ffffff",
    ink="color(16)",
    hues="color(20) color(130) color(91) color(22) color(24) color(124) color(240)",
)
THEMES = {
    # Mid-tones on the terminal's own background, legible whether that is dark or light. So is a field, which covers it.
    "terminal": Theme(
        base="none",
        hues="color(33) color(166) color(135) color(29) color(31) color(167) color(244)",
        field=_DARK_FIELD,
    ),
    "dark": Theme(
        base="color(253) on color(234)",
        hues="color(75) color(215) color(177) color(114) color(80) color(210) color(245)",
        field=_DARK_FIELD,
    ),
    "light": Theme(
        base="color(235) on color(231)",
        hues="color(26) color(130) color(91) color(28) color(24) color(160) color(242)",
        field=_LIGHT_FIELD,
    ),
    # Each terminal has its own 16 colours, and none of them is faint enough to draw on.
    "16 colours": Theme(base="none", hues="bright_blue red magenta green cyan red bright_black"),
    "no colour": Theme(base="none", hues="none none none none none none none"),
}


def default_theme(colour_system: str | None) -> str:
    """Choose a theme for a terminal with colour, by Rich's name for what it can show."""
    return "terminal" if colour_system in ("256", "truecolor") else "16 colours"


def has_colour(theme: str) -> bool:
    """Say whether a theme can tell lines apart by colour."""
    return theme != "no colour"


def has_tints(theme: str) -> bool:
    """Say whether a theme can colour a chart's background."""
    return THEMES[theme].field is not None


@lru_cache(maxsize=2048)
def style_of(roles: str, theme: str) -> Style:
    """Give the look of a span. Later roles win. A role that begins with @ is a mouse target, and has no look."""
    colours = THEMES[theme]
    names = roles.split()
    style = Style.parse(colours.base)
    hues = colours.hues.split()
    tint = next((name for name in names if name in TINTS), None)
    if tint and colours.field:
        style += Style(color=colours.field.ink, bgcolor=colours.field.tints.split()[TINTS.index(tint)])
        hues = colours.field.hues.split()
    for name in names:
        if name in _HUE_INDEX:
            style += Style.parse(hues[_HUE_INDEX[name]])
        if name in _EFFECTS:
            style += Style.parse(_EFFECTS[name])
    return style


def segments_of(line: Line, theme: str) -> list[Segment]:
    """Give a line its looks, in as few runs as there can be."""
    return list(Segment.simplify(Segment(text, style_of(roles, theme)) for text, roles in line if text))
