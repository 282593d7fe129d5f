"""Snapshots. After `pytest --snapshot-update`, read the diff before committing it."""

from dataclasses import asdict

import pytest
from rich.text import Text

from tests.courses import BUNDLED, Learner, study_at
from tutor.core.text import CUT_MARK, text_of
from tutor.frontends.tui.app import TutorApp
from tutor.render.screen import render
from tutor.render.screen.frame import compose

every_step = pytest.mark.parametrize("step", [step.id for step in BUNDLED.steps()])


@every_step
def test_first_screen(step, snapshot):
    assert "\n".join(text_of(line).rstrip() for line in render(study_at(BUNDLED, step), (80, 24))) == snapshot


@pytest.mark.parametrize(
    ("step", "keys"),
    [("learning-from-data", "d d d"), ("overfitting", "enter a enter t"), ("lab", "n n t t")],
    ids=["goal", "prediction in dark", "lab in light"],
)
async def test_coloured_screen(step, keys, snapshot):
    app = TutorApp(study_at(BUNDLED, step))
    app.ui.theme = "terminal"
    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.press(*keys.split())
        strips = [app.surface.render_line(y) for y in range(40)]
    rows = [Text.assemble(*((segment.text, segment.style) for segment in strip)) for strip in strips]
    assert "\n".join(row.markup for row in rows) == snapshot


@every_step
@pytest.mark.parametrize(("size", "glyphs"), [((80, 24), "braille"), ((80, 24), "ascii"), ((100, 24), "blocks")])
def test_nothing_is_cut_off(step, size, glyphs):
    learner = Learner(study_at(BUNDLED, step), size, glyphs)
    for _ in range(len(learner.study.step.questions) + 1):
        for _ in range(6):
            assert CUT_MARK not in (span for line in compose(learner.ui) for span in line), learner.screen
            assert glyphs != "ascii" or learner.screen.isascii()
            learner.press("pagedown")
        learner.press("tab")


@every_step
def test_each_main_knob_changes_the_panel(step):
    for up, down in ("nN", "sS", "dD"):
        learner = Learner(study_at(BUNDLED, step), (120, 40))
        learner.study.finish()
        before, settings = learner.study.live.view, learner.settings
        if learner.press(up).settings == settings:
            learner.press(down)
        after = learner.study.live.view
        assert repr(asdict(before)) != repr(asdict(after)), up


@every_step
def test_both_risks_are_charted(step):
    study = study_at(BUNDLED, step)
    study.finish()
    assert {"train", "test"} <= {series.role for series in study.live.view.risks.series}
