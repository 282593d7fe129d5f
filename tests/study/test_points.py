"""The edits as a setting: in goals, under a seal, shared, and hidden."""

from dataclasses import replace

import pytest

from tests.courses import BUNDLED, study_at, write_course
from tutor.core.errors import TutorError
from tutor.core.points_knob import MOST_EDITS, edits_of
from tutor.course.course import open_course
from tutor.course.faults import step_faults
from tutor.course.lab import lab_step
from tutor.experiments import experiment_named
from tutor.render.charts.plot_area import PlotArea
from tutor.render.charts.scale import Scale
from tutor.study.answering import answer
from tutor.study.dragging import press_at
from tutor.study.point_mode import PointMode
from tutor.study.points import edit_points
from tutor.study.presenter.points import point_list
from tutor.study.sharing import open_shared, share_line

LESSON = """\
# Edits

## Pull

```panel
set = { n = 12, degree = 5, points = "add 0.9, -1.5" }
claims = [{ at = { n = 200 }, holds = "shift < before.shift" }]
```

```question
id = "wreck-it"
kind = "goal"
ask = "Drag the added point until the fit has moved by 1."
reach = "shift > 1 and edited == 1"
keep = ["n", "noise", "degree", "seed"]
solution = { points = "add 1, 9" }
```

## Blind

```question
id = "guess"
kind = "text"
ask = "Where are they?"
hide = ["data"]
explain = "There."
```
"""


@pytest.fixture
def course(tmp_path):
    return open_course(write_course(tmp_path / "course", LESSON, "01-edits.md"))


def test_a_goal_about_points_passes_the_check_and_is_answered_in_words(course):
    study = study_at(course, "edits/pull")
    assert not list(step_faults(study.step, run_code=False))
    assert not answer(study, "points=add 1, 9; remove 2").right
    assert answer(study, "points=add 1, 9").right


def test_a_new_sample_drops_the_edits_and_starting_over_restores_the_steps_own(course):
    study = study_at(course, "edits/pull")
    study.set({"n": 3, "noise": 1, "target": "line"})
    assert study.live.settings["points"] == "add 0.9, -1.5"
    study.resample()
    assert study.live.settings["points"] == "none"
    study.restore()
    assert study.view.metrics["edited"] == 1


def test_edits_meet_no_goal_about_something_else(sample):
    study = study_at(sample, "sample/guess")
    edit_points(study, "move 1 to 0, 50")
    assert study.live.view.metrics["test"] > 1
    assert study.progress.standing("sample/guess/gap").status is None
    study.set({"points": "take 1", "degree": 9})
    assert study.progress.standing("sample/guess/gap").status == "solved"


def test_an_edit_after_the_one_look_is_not_an_honest_choice():
    study = study_at(BUNDLED, "lab", experiment="validation")
    study.unseal()
    edit_points(study, "take 2")
    assert not study.seal.has_peeked(study.live.settings)
    edit_points(study, "remove 2")
    assert study.seal.has_peeked(study.live.settings)


def test_a_shared_line_carries_the_edits_and_another_kind_of_world_drops_them():
    study = study_at(BUNDLED, "lab", target="xor", points="flip 2; add 0.5, -0.2, 1; take 7")
    other = study_at(BUNDLED, "lab")
    open_shared(other, share_line(study))
    assert other.live.settings == study.live.settings
    other.set({"target": "sine"})
    assert other.live.settings["points"] == "none"


def test_in_one_point_turning_near_drops_the_edits():
    study = study_at(BUNDLED, "lab", experiment="one-point", points="remove 2")
    study.turn("near", 1)
    assert study.live.settings["points"] == "none"


def test_hidden_points_are_neither_listed_nor_marked(course):
    study = study_at(course, "edits/blind", points="take 3")
    assert [series.role for series in study.view.picture.series] == ["fit", "truth"]
    assert not {"point_x", "point_y", "residual"} & study.view.metrics.keys()
    with pytest.raises(TutorError, match="hidden"):
        list(point_list(study))


def test_a_knob_that_only_shares_the_name_is_left_alone():
    study = study_at(BUNDLED, "lab", experiment="contest")
    study.turn("points", 1)
    turned = study.live.settings["points"]
    study.resample()
    assert study.live.settings["points"] == turned
    assert "points" in [knob.name for knob in study.knobs]


def test_a_flip_that_is_one_edit_too_many_still_ends_the_drag():
    study = study_at(BUNDLED, "lab")
    flips = "; ".join(f"flip {number}" for number in range(1, MOST_EDITS + 1))
    study.set({"target": "blobs", "n": 50, "points": f"{flips}; take 50"})
    view = study.view
    area = PlotArea(0, 0, Scale(view.picture.x, 60), Scale(view.picture.y, 20))
    [cell] = area.cells_of(view.places[[view.row_of(50)]]).astype(int).tolist()
    drag = press_at(study, area, tuple(cell))
    with pytest.raises(TutorError, match="at most 40 points"):
        drag.release()
    assert not study.live.is_dragged


def test_removing_a_point_that_the_model_needs_ends_the_point_mode():
    fit = experiment_named("fit")

    def run(settings):
        if edits_of(settings).removed:
            raise TutorError("too few points", "add one")
        return fit.run(settings)

    study = study_at(BUNDLED, "lab")
    study.enter(lab_step(replace(fit, run=run, rebuild=None)))
    mode = PointMode(study)
    mode.remove()
    assert study.view.refusal.cause == "too few points"
    assert not mode.carry_on()
