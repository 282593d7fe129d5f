import pytest
from rich.color import ColorSystem

from tutor.render.charts.styles import SHADES, TINTS, VOTE_TINTS
from tutor.render.screen.palette import THEMES, has_tints, style_of

tinted_themes = pytest.mark.parametrize("theme", [theme for theme in THEMES if has_tints(theme)])
rich_terminals = pytest.mark.parametrize("system", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT])


def luminance(colour, system):
    """As WCAG 2 defines it."""
    channels = colour.downgrade(system).get_truecolor().normalized
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@tinted_themes
@rich_terminals
def test_the_tints_stay_apart_and_on_their_own_sides(theme, system):
    colours = [style_of(tint, theme).bgcolor.downgrade(system).get_truecolor() for tint in VOTE_TINTS]
    assert len(set(colours)) == len(VOTE_TINTS)
    assert [colour.red > colour.blue for colour in colours] == [False, False, True, True]


@tinted_themes
@rich_terminals
@pytest.mark.parametrize("role", ["class0", "class1", "both", "boundary", "truth", "mark", "ghost", "fit"])
def test_what_is_drawn_on_a_tint_can_be_read_whatever_the_terminals_own_colours(theme, system, role):
    for tint in SHADES if role == "fit" else TINTS:  # regions have a boundary in place of a fit
        style = style_of(f"{role} {tint}", theme)
        darker, lighter = sorted(luminance(colour, system) for colour in (style.color, style.bgcolor))
        assert (lighter + 0.05) / (darker + 0.05) >= 3, tint


@tinted_themes
@rich_terminals
def test_the_shades_of_a_surface_stay_apart_and_in_order(theme, system):
    levels = [luminance(style_of(shade, theme).bgcolor, system) for shade in SHADES]
    assert sorted(set(levels)) in (levels, levels[::-1])
