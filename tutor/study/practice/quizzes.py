"""Asking one question of a step by itself."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tutor.core.errors import TutorError
from tutor.course.lesson import Step, StepPart
from tutor.course.questions import Question, Verdict
from tutor.progress.standing import Standing, standing_after
from tutor.study.attempt import Attempt
from tutor.study.hiding import Hiding
from tutor.study.quiz import Quiz

if TYPE_CHECKING:
    from tutor.study.study import Study


def step_for(step: Step, question: Question) -> Step:
    """Cut a step down to one question, and the text that leads up to it."""
    *earlier, own = step.parts[: step.part_of(question) + 1]
    return replace(step, parts=(*(StepPart(part.prose) for part in earlier), StepPart(own.prose, (question,))))


class PracticeQuiz(Quiz):
    """The quiz of a step that `step_for` has cut down. The step's later, open questions still hide what they did."""

    def __init__(self, study: "Study", whole_step: Step, still_open: Sequence[Question]) -> None:
        super().__init__(study.step, study.live, study.progress, seal=study.seal)
        self._whole_step = whole_step
        self._still_open = still_open
        # One that is to be asked again has no variant yet, so it hides as it would in any.
        self._their_variants = {one: self.rounds.variant(one) for one in still_open if self.rounds.is_open(one)}

    def hiding(self) -> Hiding:
        own = super().hiding()
        return replace(
            own,
            step=self._whole_step,
            open_questions=[*own.open_questions, *self._still_open],
            variants={**own.variants, **self._their_variants},
        )

    def questions_before(self, question: Question) -> Sequence[Question]:
        return self._whole_step.questions_before(question)

    def standing(self, question: Question) -> Standing:
        """Give where the learner stands in this round alone."""
        return standing_after(self.rounds.result(question, self.attempt.round).tries if self.attempt else ())


class ExamQuiz(PracticeQuiz):
    """Takes one answer and saves it. `move_on` then replaces the quiz and its panel, before either is drawn again."""

    gives_hints = False

    def __init__(
        self, study: "Study", whole_step: Step, still_open: Sequence[Question], move_on: Callable[[], object]
    ) -> None:
        super().__init__(study, whole_step, still_open)
        self._move_on = move_on

    def ask(self, question: Question | None = None, round: int | None = None) -> Attempt:
        attempt = super().ask(question, round)
        attempt.hints = 0  # some may have been taken in this round, in a practice that was left
        return attempt

    def hint(self) -> None:
        raise TutorError("tests have no hints", "the solutions come at the end")

    def record(self, attempt: Attempt, typed: str, verdict: Verdict) -> Verdict:
        super().record(attempt, typed, verdict)
        self._move_on()
        return verdict
