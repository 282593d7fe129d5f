"""Editing the sample's points, by whatever means. Only what the learner can see can be edited."""

import numpy as np

from tutor.core.edits import NO_POINT, Edit, Edits, point_name, read_edits
from tutor.core.errors import TutorError
from tutor.core.experiment import SCORE, TEST_SET
from tutor.core.points_knob import POINTS, PointsKnob, edits_of, points_knob_in
from tutor.core.view import Chart, View
from tutor.study.errors import CommandError
from tutor.study.study import Study

DECIMALS = 3  # to which a place is given, where the learner hasn't typed it


def editable_knob(study: Study, view: View) -> PointsKnob | None:
    """Give the knob for edits, if the picture shows points that can be edited."""
    is_shown = isinstance(view.picture, Chart) and view.picture.shows_sample
    return points_knob_in(study.panel.knobs) if is_shown else None


def require_points(study: Study, view: View) -> PointsKnob:
    """Give the knob for edits, or raise to say why there are none to make."""
    if knob := editable_knob(study, view):
        return knob
    if view.refusal:
        raise view.refusal
    whole = study.live.view.picture
    if not (isinstance(whole, Chart) and whole.shows_sample):
        raise CommandError("this picture doesn't show one sample's points", "only those can be edited")
    if points_knob_in(study.panel.knobs):
        raise TutorError("the points are hidden", "answer the question first")
    if SCORE in study.panel.experiment.metrics and TEST_SET.name in study.panel.knobs:
        raise CommandError("a game is played on the points as dealt", "{resample} deals others")
    if "target" not in study.panel.knobs and "model" in study.panel.knobs:
        raise CommandError("a table's rows stay as they were measured", "simulated points can be edited")
    raise CommandError("this experiment needs its points as they were drawn", "{resample} draws others")


def edit_points(study: Study, words: str) -> None:
    """Make the edits that some words name, such as `move 3 to 0.5, 1.2`: all of them, or none."""
    make_edits(study, read_edits(words))


def make_edits(study: Study, wanted: list[Edit]) -> None:
    """Add to the edits so far."""
    study.require_free_knobs()
    view = study.view
    knob = require_points(study, view)
    edits = edits_of(study.live.settings)
    n = study.live.settings["n"]
    for edit in wanted:
        if edit.number > n:
            raise TutorError(f"there is no point {point_name(edit.number)}", f"those drawn are numbered 1 to {n}")
        edits = knob.after(edits, edit)
    require_a_point_left(edits, n)
    study.set({POINTS: str(edits)})


def require_a_point_left(edits: Edits, n: int) -> None:
    """Raise if these edits remove the whole sample."""
    if len(edits.within(n).removed) == n and not edits.added:
        raise TutorError("the fit needs at least one point", "add another first")


def held_row(study: Study, view: View) -> int | None:
    """Find the point in hand in the view's sample."""
    return view.row_of(edits_of(study.live.settings).held)


def number_at(view: View, row: int) -> int:
    """Give the number of one of the view's points."""
    return row + 1 if view.numbers is None else int(view.numbers[row])


def new_point(study: Study, view: View, x: float, y: float) -> Edit:
    """Make the edit that adds a point. In the plane it has the class of the point in hand, or else of the nearest."""
    if view.x.ndim == 1:
        return Edit("add", place=(x, y))
    row = held_row(study, view)
    if row is None:
        row = int(np.argmin(((view.places - [x, y]) ** 2).sum(axis=1)))
    return Edit("add", place=(x, y, float(view.y[row])))


def allowed_place(knob: PointsKnob, x: float, y: float) -> tuple[float, float]:
    """Give the nearest place where a point may be put."""
    if knob.kind == "stripes":
        y = float(y > 0.5)
    x = min(max(x, knob.across[0]), knob.across[1])
    y = min(max(y, knob.up[0]), knob.up[1])
    return round(x, DECIMALS) + 0.0, round(y, DECIMALS) + 0.0


def let_go(study: Study) -> None:
    """Leave no point in hand."""
    if points_knob_in(study.panel.knobs) and (edits := edits_of(study.live.settings)).held != NO_POINT:
        study.set({POINTS: str(edits.after(Edit("take")))}, notice_goals=False)
