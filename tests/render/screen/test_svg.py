from xml.etree import ElementTree

from tutor.render.screen.palette import style_of
from tutor.render.screen.svg import BORDER, CELL_WIDTH, SVG_THEME, as_svg


def test_backgrounds_are_one_rectangle_for_each_stretch():
    line = (("ab", ""), ("  ", "band sure0"), ("○", "class0 sure0"), ("  ", "class0 lean1"), ("c", "selected"))
    _, *rectangles = ElementTree.fromstring(as_svg([line])).findall("{*}rect")
    stretches = [((int(one.get("x")) - BORDER) / CELL_WIDTH, int(one.get("width")) / CELL_WIDTH) for one in rectangles]
    assert stretches == [(2, 3), (5, 2), (7, 1)]
    assert rectangles[0].get("fill") == style_of("sure0", SVG_THEME).bgcolor.get_truecolor().hex
