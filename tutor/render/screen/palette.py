"""Themes: the colours of each role."""

from functools import lru_cache

from rich.style import Style

# Roles that share a colour differ by glyph.
_HUES = {
    "blue": "train accent heading link key",
    "orange": "test excess warn rival",
    "purple": "fit hint",
    "green": "truth good floor bias",
    "teal": "validation code fresh level",
    "red": "bad mark variance",
    "grey": "muted ghost band cursor",
}
_WEIGHTS = {
    "strong": "bold",
    "heading": "bold",
    "key": "bold",
    "mark": "bold",
    "emph": "italic",
    "link": "underline",
    "selected": "reverse",
}
# Each theme's base style, then its hues in the order above.
THEMES = {
    # Mid-tones on the terminal's own background, legible whether that is dark or light.
    "terminal": ("none", "color(33) color(166) color(135) color(29) color(31) color(167) color(244)"),
    "dark": ("color(253) on color(234)", "color(75) color(215) color(177) color(114) color(80) color(210) color(245)"),
    "light": ("color(235) on color(231)", "color(26) color(130) color(91) color(28) color(24) color(160) color(242)"),
    "16 colours": ("none", "bright_blue red magenta green cyan red bright_black"),
    "no colour": ("none", "none none none none none none none"),
}


@lru_cache(maxsize=2048)
def style_of(roles: str, theme: str) -> Style:
    """Later roles win. A role that begins with @ is a mouse target, and has no look."""
    base, colours = THEMES[theme]
    style = Style.parse(base)
    for role in roles.split():
        for hue_roles, colour in zip(_HUES.values(), colours.split(), strict=True):
            if role in hue_roles.split():
                style += Style.parse(colour)
        style += Style.parse(_WEIGHTS.get(role, "none"))
    return style
