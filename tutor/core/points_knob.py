"""The knob `points`, whose value is the words for the learner's edits to the sample."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from tutor.core.edits import NO_EDITS, NO_POINT, UNEDITED, Edit, Edits, edits_in, read_edits
from tutor.core.errors import TutorError
from tutor.core.knobs import Knob, Settings
from tutor.core.numbers import exact

POINTS = "points"
MOST_EDITS = 40
LONGEST_WORDS = 10_000
HIGHEST = 1e10  # past any curve that an author can write


@dataclass(frozen=True)
class PointsKnob(Knob):
    """Edits for one kind of sample: numbers along a line, two classes along a line, or two classes in the plane."""

    kind: Literal["curve", "stripes", "plane"] = "curve"
    across: tuple[float, float] = (-1.0, 1.0)  # where a point may be put, in the picture's units
    up: tuple[float, float] = (-HIGHEST, HIGHEST)
    dropped_by: tuple[str, ...] = ("seed",)  # the learner's turning any of these knobs drops the edits

    @property
    def has_classes(self) -> bool:
        return self.kind != "curve"

    @property
    def example(self) -> str:
        """Say what a value looks like."""
        return f"{UNEDITED}, or such as: move 3 to 0.5, 1; {'flip' if self.has_classes else 'remove'} 7"

    def accept(self, value: object) -> str:
        words = "; ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        if len(words) > LONGEST_WORDS:
            raise TutorError(f"{self.name} has over {LONGEST_WORDS:,} characters", f"edit at most {MOST_EDITS} points")
        edits = NO_EDITS
        try:
            for edit in read_edits(words):
                edits = self.after(edits, edit)
        except TutorError as error:
            raise TutorError(f"{self.name}: {error.cause}", error.remedy) from None
        return str(edits)

    def after(self, edits: Edits, edit: Edit) -> Edits:
        """Make one more edit, if it suits this kind of sample. Raises TutorError."""
        if edit.verb == "flip" and not self.has_classes:
            raise TutorError("these points have no class to flip", "move the point instead")
        if edit.verb in ("move", "add"):
            self._check_place(edit)
        if edit.verb == "move" and self.kind == "stripes":
            edits = edits.unflipped(edit.number)  # the new place gives the class
        edits = edits.after(edit)
        if len(edits) > MOST_EDITS:
            raise TutorError(f"at most {MOST_EDITS} points can be edited", "move those, or start over")
        return edits

    def turned(self, value: str, by: int) -> str:
        return value  # there is no next edit, and a stray arrow must not undo them all

    def reaches(self, value: str) -> bool:
        return True

    def limits(self) -> dict[str, Any]:
        return {"most": MOST_EDITS}

    def _check_place(self, edit: Edit) -> None:
        has_own_class = self.kind == "plane" and edit.verb == "add"
        names = ("x1", "x2") if self.kind == "plane" else ("x", "y")
        if len(edit.place) != (3 if has_own_class else 2):
            wanted = "x1, x2 and a class" if has_own_class else " and ".join(names)
            example = edit._replace(place=(0.5, 0.2, 1.0) if has_own_class else (0.5, 1.0))
            raise TutorError(f"{edit.verb} needs {wanted}", f"write it as in: {example}")
        if (has_own_class or self.kind == "stripes") and edit.place[-1] not in (0, 1):
            raise TutorError(f"{exact(edit.place[-1])} is not a class", "use 0 or 1")
        for name, value, (low, high) in zip(names, edit.place, (self.across, self.up), strict=False):
            if not low <= value <= high:
                remedy = f"use a number from {low:g} to {high:g}"
                raise TutorError(f"{name} = {exact(value)} is out of range", remedy)


# The meanings differ, so that edits are not carried into another kind of world.
ON_A_CURVE = PointsKnob(POINTS, "your edits: points moved, added or removed", UNEDITED, (UNEDITED,))
ON_STRIPES = replace(ON_A_CURVE, meaning="your edits to the points and their labels", kind="stripes", up=(0.0, 1.0))
IN_A_PLANE = replace(ON_A_CURVE, meaning="your edits to the points and their classes", kind="plane", up=(-1.0, 1.0))


def edits_of(settings: Settings) -> Edits:
    """Give the edits in some settings, which need not have the knob."""
    return edits_in(settings.get(POINTS, UNEDITED))


def changes_of(settings: Settings) -> Edits:
    """Give the edits without the point in hand, which changes no fit."""
    edits = edits_of(settings)
    return edits if edits.held == NO_POINT else replace(edits, held=NO_POINT)


def points_knob_in(knobs: Mapping[str, Knob]) -> PointsKnob | None:
    """Find the knob for edits. An experiment that has none may give its name to something else."""
    knob = knobs.get(POINTS)
    return knob if isinstance(knob, PointsKnob) else None


def without_stale_edits(knobs: Mapping[str, Knob], before: Settings, after: Settings) -> Settings:
    """Drop the edits after a change that outdates them, such as a new sample."""
    knob = points_knob_in(knobs)
    if knob and any(before[name] != after[name] for name in knob.dropped_by):
        return {**after, POINTS: UNEDITED}
    return after
