from dataclasses import replace
from xml.etree import ElementTree

from tests.planes import disc, plane
from tutor.render.charts.styles import VOTE_TINTS
from tutor.render.screen.palette import style_of
from tutor.render.screen.svg import BORDER, CELL_WIDTH, SVG_THEME, as_svg
from tutor.study import Study


def test_backgrounds_are_one_rectangle_for_each_stretch():
    line = (("ab", ""), ("  ", "band sure0"), ("○", "class0 sure0"), ("  ", "class0 lean1"), ("c", "selected"))
    _, *rectangles = ElementTree.fromstring(as_svg([line])).findall("{*}rect")
    stretches = [((int(one.get("x")) - BORDER) / CELL_WIDTH, int(one.get("width")) / CELL_WIDTH) for one in rectangles]
    assert stretches == [(2, 3), (5, 2), (7, 1)]
    assert rectangles[0].get("fill") == style_of("sure0", SVG_THEME).bgcolor.get_truecolor().hex


def test_show_tints_regions_in_a_picture_and_stipples_them_in_text(tutor_says, monkeypatch):
    usual = Study.view
    monkeypatch.setattr(Study, "view", property(lambda study: replace(usual.fget(study), picture=plane(disc))))
    _, picture, _ = tutor_says("show", "lab", "--svg")
    assert all(style_of(tint, SVG_THEME).bgcolor.get_truecolor().hex in picture for tint in VOTE_TINTS)
    _, text, _ = tutor_says("show", "lab")
    assert "· · · · ·" in text
