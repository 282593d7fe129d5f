import re
from xml.etree import ElementTree

from tests.animation import as_animation
from tests.generated import DOCS

SVG = "{http://www.w3.org/2000/svg}"


def test_each_frame_holds_only_what_changes_and_has_its_share_of_the_loop():
    svg = as_animation([[(("ab⠁", ""),)], [(("ac⣀", ""),)]], [1, 3])
    root = ElementTree.fromstring(svg)
    first, second = root.findall(f"{SVG}g")
    assert ["".join(text.itertext()) for text in root.findall(f"{SVG}text")] == ["a"]
    assert ["".join(frame.itertext()).strip() for frame in (first, second)] == ["b", "c"]
    assert [frame.find(f"{SVG}path").get("d").count("M") for frame in (first, second)] == [1, 2]
    assert (first.get("visibility"), second.get("visibility")) == (None, "hidden")
    assert "show0{0.00%{visibility:visible}25.00%{visibility:hidden}}" in svg
    assert "show1{0.00%{visibility:hidden}25.00%{visibility:visible}100.00%{visibility:hidden}}" in svg


def test_the_readmes_animation_is_small_has_no_script_and_shows_overfitting():
    svg = (DOCS / "overfitting.svg").read_text(encoding="utf-8")
    assert len(svg.encode()) < 150_000
    assert not re.search("<script|href|@import", svg)
    words = ["".join(frame.itertext()) for frame in ElementTree.fromstring(svg).findall(f"{SVG}g")]
    assert len(set(words)) == len(words) > 8
    assert any("Overfitting" in frame for frame in words)
