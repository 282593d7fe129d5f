"""Help, the glossary and the listing."""

import ast

import pytest
from textual import events

from tests.app import mouse_event, running
from tests.courses import BUNDLED, study_at, write_course
from tutor.course.course import open_course
from tutor.frontends.tui.overlays.listing import folded
from tutor.study.presenter.panel import numpy_listing

LONG_CURVE = "(x > 0) * (1 + x) + sin(3*x) * exp(-x**2) + abs(x - 0.3) * cos(7 * x)"


async def test_help_shows_the_shared_line(sample):
    async with running(study_at(sample, "sample/ask")) as app:
        assert "erm-tutor open sample/ask --set n=40" in await app.press("n", "?")


@pytest.mark.parametrize(
    ("keys", "top"),
    [(["j", "j", "down", "k"], 2), ([" "], 15), (["pagedown", "up"], 14), (["end", "home"], 0), (["f5", "left"], 0)],
)
async def test_keys_scroll_a_page_even_in_the_burst_that_opens_it(lab, keys, top):
    async with running(lab, size=(60, 18)) as app:
        await app.press("?", *keys)
        assert app.app.screen.scroller.scroll_y == top


async def test_enter_or_a_character_closes_a_page_and_does_no_more(lab):
    async with running(lab) as app:
        before = app.screen
        for key in ("enter", "escape", "q", "d", "?"):
            assert await app.press("?", key) == before


async def test_the_wheel_the_footer_and_the_scroll_bar_scroll(lab):
    async with running(lab) as app:
        await app.press("g")
        scroller = app.app.screen.scroller
        await app.send(mouse_event(events.MouseScrollDown, 5, 5))
        assert scroller.scroll_y == 1
        await app.click("more lines")
        assert scroller.scroll_y == 20
        await app.press("home")
        await app.send(mouse_event(events.MouseDown, 79, 3))
        await app.send(mouse_event(events.MouseMove, 79, 23))
        await app.pilot.wait_for_scheduled_animations()
        assert "more line" not in await app.send(mouse_event(events.MouseUp, 79, 23))
        await app.click("esc back")
        assert not app.is_in_overlay


async def test_the_glossary_is_searched_from_its_top(lab):
    async with running(lab) as app:
        assert "• Bayes risk:" in await app.press("g", "end", *"bayes r")
        assert "Nothing matches" in await app.press(*"jk")
        await app.press("enter")
        assert not app.is_in_overlay


async def test_the_glossary_gains_the_terms_of_lessons_not_read_before(sample_folder):
    course = open_course(write_course(sample_folder, '## B\n```glossary\n"later" = "Read last."\n```', "02-b.md"))
    async with running(study_at(course, "sample")) as app:
        assert "later: Read last." in await app.press("g")


async def test_a_refusal_to_open_is_a_notice_and_the_next_key_is_the_lessons(tmp_path):
    async with running(study_at(open_course(write_course(tmp_path, "## Step")), "sample")) as app:
        assert "This course has no glossary" in await app.press("g")
        await app.press("g", "d")
        assert app.settings["degree"] == 4
    async with running(study_at(BUNDLED, "overfitting/diagnose-it")) as app:
        assert "would give away what is hidden" in await app.press("c")


@pytest.mark.parametrize(
    ("size", "settings"),
    [
        ((80, 24), {}),
        ((80, 24), {"target": LONG_CURVE}),
        ((80, 24), {"target": "spiral", "model": "knn"}),
        ((60, 50), {"model": "tree"}),
    ],
)
async def test_the_listing_is_copied_off_the_screen_and_run(size, settings):
    study = study_at(BUNDLED, "lab", **settings)
    async with running(study, size) as app:
        await app.press("c")
        copied = "\n".join(strip.text for strip in app.strips[:-1])  # with every trailing blank
    assert ast.dump(ast.parse(copied)) == ast.dump(ast.parse(numpy_listing(study)))
    names = {}
    exec(copied, names)
    assert names["train"] == pytest.approx(study.view.metrics["train"])


@pytest.mark.parametrize(
    "line",
    [
        f"model = runpy.run_path({'C:' + 'a folder # of plug-ins'.join([chr(92)] * 12)!r})['Kernel']({{'a': 1}})",
        f"""print("{"it's long, " * 12}")  # {"and so is this " * 9}""",
        f"y = {'np.sin(' * 30}x{')' * 30}",
        f"# {'only a comment ' * 9}",
    ],
)
def test_a_folded_line_fits_and_means_the_same(line):
    for width in range(60, 100):
        rows = folded(line, width)
        assert max(map(len, rows)) <= width
        assert ast.dump(ast.parse("\n".join(row.ljust(width) for row in rows))) == ast.dump(ast.parse(line))
