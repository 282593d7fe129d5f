"""What is said about the sample's points and the picture's handles."""

from collections.abc import Iterator

import numpy as np

from tutor.core.edits import point_name
from tutor.core.points_knob import POINTS, edits_of, points_knob_in
from tutor.core.view import View
from tutor.study.attempt import Attempt
from tutor.study.handles import handles_in
from tutor.study.journey import journey_of
from tutor.study.points import DECIMALS, editable_knob, held_row, number_at, require_points
from tutor.study.study import Study

MOST_LISTED = 50


def point_list(study: Study, near: float | None = None) -> Iterator[str]:
    """List the points from left to right, each with its number. Of many, list those nearest to an x."""
    view = study.view
    handles = handles_in(view)
    for one in handles:
        knobs = " and ".join(link.knob for link in one.handle.links)
        yield f"Handle '{one.name}' at {spell_place(one.x, one.y)}: it follows {knobs}."
    if handles and not editable_knob(study, view):
        return
    knob = require_points(study, view)
    x = view.places[:, 0]
    centre = sum(knob.across) / 2 if near is None else near
    listed = np.argsort(np.abs(x - centre), stable=True)[:MOST_LISTED]
    if listed.size < x.size:
        yield f"The {listed.size} of {x.size:,} points that are nearest to x = {centre:g}; 'list X' gives others."
    for row in sorted(listed.tolist(), key=lambda row: x[row]):
        yield _point_line(study, view, row)


def has_something_to_take(study: Study) -> bool:
    """Say whether the picture has points or handles to move, whether or not they are hidden just now."""
    view = study.live.view
    return bool(editable_knob(study, view) or handles_in(view))


def is_done_by_hand(study: Study, attempt: Attempt) -> bool:
    """Say whether a question's solution edits points, or turns a knob that a handle turns."""
    by_hand = {link.knob for one in handles_in(study.live.view) for link in one.handle.links}
    if points_knob_in(study.panel.knobs):
        by_hand.add(POINTS)
    return not by_hand.isdisjoint(journey_of(attempt.question, attempt.variant).turned)


def spell_place(x: float, y: float) -> str:
    """Spell a place as it can be typed."""
    return ", ".join(f"{value:z.{DECIMALS}f}".rstrip("0").rstrip(".") for value in (x, y))


def _point_line(study: Study, view: View, row: int) -> str:
    edits = edits_of(study.live.settings)
    number = number_at(view, row)
    parts = [f"Point {point_name(number)} at {spell_place(*view.places[row])}"]
    if view.x.ndim == 2:
        parts.append(f"class {view.y[row]:g}")
    if number in dict(edits.moved):
        parts.append("moved")
    if number in edits.flipped:
        parts.append("flipped")
    if row == held_row(study, view):
        parts.append("in hand")
    return "; ".join(parts) + "."
