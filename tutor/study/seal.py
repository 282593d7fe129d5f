"""The one look at a sealed test risk.

The first time that a sample is unsealed, by any route, the settings are saved with the learner's progress. A choice
is honest only at those very settings. Where the experiment has a score, each sample is a round of a game.
"""

import json
import math
from dataclasses import dataclass
from typing import Any

from tutor.core.experiment import DRAW, SCORE, TEST_SET, is_sealed
from tutor.core.knobs import Settings
from tutor.core.points_knob import POINTS, changes_of, points_knob_in
from tutor.course.course import LAB, Course
from tutor.course.lesson import Step
from tutor.course.questions import Question
from tutor.progress import Progress


@dataclass(frozen=True)
class RoundTally:
    won: int
    drawn: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def is_judged_by_unsealing(question: Question) -> bool:
    """Say whether a question is answered by breaking the seal, so that only an honest choice may count."""
    return TEST_SET.name in question.judged_by


class Seal:
    """The looks at one step's samples. A step that starts unsealed has none."""

    def __init__(self, course: Course, step: Step, progress: Progress) -> None:
        self._course = course
        self._step = step
        self._progress = progress
        self.exists = is_sealed(step.panel.settings)

    def note(self, settings: Settings, is_chosen: bool) -> None:
        """Save a look, if these settings are the first to unseal their sample.

        `is_chosen` is false where a question, not the learner, turned the knobs. That spends the round unplayed.
        """
        if not self.is_first_look(settings):
            return
        look = {"settings": self._spell(settings), SCORE: self._score(settings)} if is_chosen else {}
        self._progress.look(_subject(self._step, settings), settings["seed"], json.dumps(look))

    def is_first_look(self, settings: Settings) -> bool:
        """Say whether these settings would unseal a sample that has never been unsealed."""
        return self.exists and settings.get(TEST_SET.name) == "open" and self._first_look(settings) is None

    def has_peeked(self, settings: Settings) -> bool:
        """Say whether this sample has been unsealed at any settings but these."""
        look = self._first_look(settings) if self.exists else None
        return look is not None and look.get("settings") != self._spell(settings)

    def seen_seeds(self, settings: Settings) -> set[int]:
        """Give the seed of each sample that has been unsealed, at any settings."""
        subjects = [_subject(self._step, settings), *self._other_subjects(settings)] if self.exists else []
        return {seed for subject in subjects for seed in self._progress.looks(subject)}

    def tally(self, settings: Settings) -> RoundTally:
        """Count the rounds that were honestly played on this step."""
        looks = self._progress.looks(_subject(self._step, settings)) if self._is_game else {}
        saved = (_read_look(text).get(SCORE) for text in looks.values())
        scores = [score for score in saved if isinstance(score, int | float)]
        return RoundTally(
            won=sum(score > DRAW for score in scores),
            drawn=scores.count(DRAW),
            lost=sum(score < DRAW for score in scores),
        )

    @property
    def _is_game(self) -> bool:
        return self.exists and SCORE in self._step.panel.experiment.metrics

    def _first_look(self, settings: Settings) -> dict[str, Any] | None:
        """Find the look at this sample. One taken elsewhere in the game matches no settings here."""
        own = self._progress.looks(_subject(self._step, settings))
        if settings["seed"] in own:
            return _read_look(own[settings["seed"]])
        if any(settings["seed"] in self._progress.looks(subject) for subject in self._other_subjects(settings)):
            return {}
        return None

    def _other_subjects(self, settings: Settings) -> list[str]:
        """List where else a round of this game can be seen first: in the lab, or on the lesson's other steps."""
        if not self._is_game or self._step.id == LAB:
            return []
        game = self._step.panel.experiment.name
        steps = self._course.lesson(self._step.lesson_id).steps
        return [f"{LAB}/{game}", *(_subject(step, settings) for step in steps if step.panel.experiment.name == game)]

    def _spell(self, settings: Settings) -> str:
        panel = self._step.panel.under(settings)
        chosen = dict(sorted(settings.items()))
        if points_knob_in(panel.knobs):
            del chosen[POINTS]
            if edits := changes_of(settings):  # only taking a point is no other choice
                chosen[POINTS] = str(edits)
        return panel.spell(chosen)

    def _score(self, settings: Settings) -> float | None:
        if not self._is_game:
            return None
        panel = self._step.panel
        score = float(panel.values(panel.changed(settings)).get(SCORE, math.nan))
        return score if math.isfinite(score) else None


def _subject(step: Step, settings: Settings) -> str:
    """Name what a look is saved under. With its seed, that says which sample was seen."""
    subject = f"{LAB}/{step.panel.experiment.name}" if step.id == LAB else step.id
    target = settings.get("target")
    return subject if target == step.panel.settings.get("target") else f"{subject}/{target}"


def _read_look(text: str) -> dict[str, Any]:
    """Read a saved look. One that was edited beyond reading still spends its round."""
    try:
        look = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return look if isinstance(look, dict) else {}
