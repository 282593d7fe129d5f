"""Points and handles by mouse and by keys. Cells are read off the drawn screen."""

import random

import numpy as np
import pytest

from tests.courses import BUNDLED, Learner, study_at
from tests.mouse import find
from tutor.experiments import experiment_names
from tutor.frontends.tui import mouse
from tutor.frontends.tui.points import picture_area
from tutor.ml.editing import edited
from tutor.ml.worlds import curve
from tutor.render.screen.frame import compose

LEVER = "fitting-and-stability/pull-on-one-point"
BY_HAND = "hypothesis-classes/a-line-by-hand"


class Pointer(Learner):
    def __init__(self, step="lab", size=(80, 24), glyphs="braille", **settings):
        super().__init__(study_at(BUNDLED, step, **settings), size, glyphs)
        self.study.finish()

    def cell_of(self, glyphs):
        area = picture_area(self.ui)
        rows, columns = slice(area.top, area.top + area.up.cells), slice(area.left, area.left + area.across.cells)
        return find(self.screen.split("\n"), glyphs, rows, columns)

    def cell_at(self, x, y):
        return tuple(picture_area(self.ui).cells_of(np.array([[x, y]]))[0].astype(int).tolist())

    def drag(self, start, *cells, releases=True):
        mouse.press_picture(self.ui, start)
        for cell in cells:
            mouse.drag_in_picture(self.ui, cell)
        if releases:
            mouse.release(self.ui)
        return self

    @property
    def metrics(self):
        self.study.finish()
        return self.study.live.view.metrics


@pytest.mark.parametrize("zoom", ["", "z"])
@pytest.mark.parametrize("size", [(60, 18), (80, 24), (99, 40), (100, 25), (121, 41)])
@pytest.mark.parametrize(("glyphs", "dot", "hand"), [("braille", "•", "◆"), ("ascii", "o", "%")])
def test_a_point_stays_under_the_pointer(size, zoom, glyphs, dot, hand):
    learner = Pointer(size=size, glyphs=glyphs, n=6).press(*zoom)
    start = learner.cell_of(dot)
    area = picture_area(learner.ui)
    learner.drag(start, releases=False)
    assert learner.cell_of(hand) == start
    for cell in [(area.left, area.top), (area.left + area.across.cells - 1, area.top + area.up.cells - 1)]:
        mouse.drag_in_picture(learner.ui, cell)
        assert learner.cell_of(hand) == cell
        assert picture_area(learner.ui) == area
    assert (learner.metrics["edited"], learner.study.view.y.size) == (1, 6)
    assert [text for line in compose(learner.ui) for text, style in line if style == "hand"] == [hand]


def test_a_burst_of_moves_costs_one_refit(monkeypatch):
    learner = Pointer(n=6)
    learner.drag(learner.cell_of("•"), releases=False)
    cells = [learner.cell_at(x, 0) for x in np.linspace(-0.5, 0.5, 20)]
    refits = []
    monkeypatch.setattr(curve, "edited", lambda sample, edits: refits.append(edits) or edited(sample, edits))
    for cell in cells:
        mouse.drag_in_picture(learner.ui, cell)
    assert not refits
    assert learner.cell_of("◆") == learner.cell_at(0.5, 0)
    assert len([edits for edits in refits if edits]) == 1


def test_taking_a_point_edits_nothing_and_a_drag_straight_up_keeps_its_x():
    learner = Pointer(n=6)
    drawn = learner.study.view
    column, row = learner.cell_of("•")
    learner.drag((column, row + 1), (column + 5, row), (column, row + 1))
    assert learner.settings["points"].startswith("take")
    assert "edited" not in learner.screen
    learner.drag((column, row), (column, row - 2))
    np.testing.assert_array_equal(learner.study.view.x, drawn.x)
    assert np.count_nonzero(learner.study.view.y > drawn.y) == 1
    assert "points 1 edited" in learner.screen


def test_a_click_adds_and_a_right_click_or_a_drag_out_removes():
    learner = Pointer(n=2, target="line", noise=0)
    empty = learner.cell_at(-0.8, 0.9)
    learner.drag(empty)
    assert learner.cell_of("◆") == learner.cell_at(*learner.study.view.places[2])
    learner.drag(learner.cell_of("◆"), (79, 0), releases=False)
    assert "release to remove" in learner.screen
    mouse.release(learner.ui)
    assert learner.settings["points"] == "none"
    for _ in range(2):
        mouse.press_picture(learner.ui, learner.cell_of("•"), is_right=True)
    assert learner.study.view.y.size == 1
    assert "at least one point" in learner.screen


def test_in_the_plane_a_second_click_or_f_flips_a_class():
    learner = Pointer(target="xor", model="knn", n=5)
    learner.drag(learner.cell_of("○"))
    learner.drag(learner.cell_of("◇"))
    assert learner.settings["points"].startswith("flip")
    assert learner.cell_of("◆")
    assert learner.press(".", "f").metrics["edited"] == 0


def test_the_keys_choose_move_add_and_remove():
    learner = Pointer(n=4, points="move 1 to 0.1, 0.4").press(".", "right")
    assert "point 1 at 0.15, 0.4" in learner.screen
    assert learner.press("shift+left", "+").settings["points"] == "move 1 to 0.14, 0.4; add 0.2, 0.4"
    assert learner.press("up").metrics["point_y"] > 0.4
    assert learner.press("shift+tab", "-").settings["points"].startswith("remove 1; add 0.2")
    assert "point +1" in learner.screen
    assert learner.press("=").type("; remove 2").metrics["edited"] == 3
    assert "no class" in learner.press("f").screen
    assert learner.press("d", "r").settings["degree"] == 4
    assert (learner.metrics["edited"], learner.ui.point_mode is None) == (0, False)
    assert learner.press("escape", "right").settings["points"] == "none"
    assert learner.settings["degree"] == 5


def test_the_ends_of_a_line_set_its_knobs_and_the_goal_waits_for_the_release():
    learner = Pointer(BY_HAND)
    learner.drag(learner.cell_of("◈"), learner.cell_at(0, 30))
    assert learner.settings["intercept"] == pytest.approx(30, abs=7)
    assert learner.settings["intercept"] + 10 * learner.settings["slope"] == pytest.approx(70, abs=4)

    learner = Pointer(BY_HAND, size=(120, 60), intercept=32)
    learner.drag(learner.cell_at(10, 52), learner.cell_at(10, 112), releases=False)
    assert (learner.settings["slope"], learner.status(f"{BY_HAND}/fit-by-hand")) == (8, None)
    mouse.release(learner.ui)
    assert learner.status(f"{BY_HAND}/fit-by-hand") == "solved"


def test_keys_move_handles_too():
    learner = Pointer(BY_HAND).press(".")
    assert "left end at 0, 50" in learner.screen
    learner.press(*["down"] * 9, "tab")
    assert learner.settings["intercept"] == 32
    while learner.settings["slope"] < 8:
        learner.press("up")
    assert (learner.settings["points"], learner.status(f"{BY_HAND}/fit-by-hand")) == ("none", "solved")


def test_a_press_on_the_risk_surface_brings_the_mark():
    learner = Pointer(experiment="surface", size=(120, 50))
    learner.drag(learner.cell_at(2, -0.5))
    assert (learner.settings["slope"], learner.settings["intercept"]) == pytest.approx((2, -0.5), abs=0.11)


def test_the_lever_is_found_by_keys_with_both_numbers_in_view():
    learner = Pointer(LEVER).press(".", *["shift+tab"] * 8)
    assert "leverage 0.863" in learner.screen
    assert "change 0." in learner.screen
    assert learner.status(f"{LEVER}/find-the-lever") is None
    while learner.metrics["change"] <= 0.25:
        learner.press("up")
    assert learner.status(f"{LEVER}/find-the-lever") == "solved"


def test_points_rest_while_an_answer_is_typed():
    learner = Pointer(LEVER).press("tab", "tab")
    learner.drag(learner.cell_of("•"), learner.cell_at(0, 1))
    assert "hold still" in learner.screen
    assert (learner.press(".").ui.answer.text, learner.settings["points"]) == (".", "none")


@pytest.mark.parametrize("name", experiment_names())
def test_every_experiment_takes_careless_input_or_says_why_not(name):
    learner = Pointer(experiment=name).press(".")
    if learner.ui.point_mode is None:
        assert "; " in learner.ui.notice
        return
    luck = random.Random(name)
    keys = [*"..,+--fNNr0sdza", "up", "down", "left", "right", "tab", "escape"]
    for _ in range(25):
        cells = [(luck.randrange(45), luck.randrange(5, 22)) for _ in range(3)]
        learner.drag(*cells, releases=luck.random() < 0.7)
        assert len(learner.press(*luck.choices(keys, k=2)).screen.split("\n")) == 24
