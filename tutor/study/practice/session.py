"""One practice or test, from its first question to its results."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tutor.core.errors import TutorError
from tutor.core.literal import as_literal
from tutor.course.lesson import Step
from tutor.course.questions import Question, Remark
from tutor.progress.marks import was_known
from tutor.study.errors import CommandError
from tutor.study.practice.plan import PlacedQuestion, Planner, PracticeRequest
from tutor.study.practice.quizzes import ExamQuiz, PracticeQuiz, step_for

if TYPE_CHECKING:
    from tutor.study.study import Study


@dataclass(eq=False, kw_only=True)
class PracticeItem:
    """One question of a session, and how it went."""

    step: Step
    question: Question
    round: int
    still_open: list[Question]  # the step's later questions that are unanswered, or that the session asks
    quiz: PracticeQuiz | None = None  # none until it is put up
    is_known: bool | None = None  # at the first try; None if it was skipped, or is a sentence that nobody marked
    is_answered: bool = False
    remarks: list[Remark] = field(default_factory=list)  # that a test held back


class PracticeSession:
    """It moves the study from question to question, and at the end back to where it was."""

    def __init__(self, study: "Study", request: PracticeRequest) -> None:
        self.request = request
        self._study = study
        self._home = study.step
        self._home_settings = study.live.settings
        self._home_part = study.part
        planned = Planner(study.course, study.progress, study.mastery).plan(request)
        self.items = [self._item(placed, planned) for placed in planned]
        self._waiting = deque(self.items)
        self._present: PracticeItem | None = None
        self._may_return = set(self.items) if request.is_exam else set()  # after being skipped
        self._is_warned = False  # that leaving ends the test

    @property
    def is_exam(self) -> bool:
        return self.request.is_exam

    @property
    def name(self) -> str:
        return "test" if self.is_exam else "practice"

    @property
    def number(self) -> int:
        """The number of the question that is up, from 1."""
        return self.items.index(self._present) + 1 if self._present else 0

    def go_on(self) -> bool:
        """Put up the next question, and say whether there was one. In a test, one that is skipped returns once."""
        item = self._present
        if item in self._may_return and not self._has_try(item):
            self._may_return.remove(item)
            self._put_off(item)
        while self._waiting:
            item = self._waiting.popleft()
            try:
                self._put_up(item)
            except TutorError as fault:
                self.items.remove(item)
                self._study.tell(f"A question with a fault is passed over. {fault}")
            else:
                return True
        self._present = None
        self.end()
        return False

    def leave(self) -> None:
        """End early. A test can't be taken up again, so it ends only when this is asked twice at one question."""
        if self.is_exam and not self._is_warned:
            self._is_warned = True
            raise CommandError("leaving ends the test", "{text} again does so, and {on} skips a question")
        self.end()

    def end(self) -> None:
        """Go back to where the session began."""
        self._study.enter(self._home, self._home_settings, remember=False)
        self._study.part = self._home_part

    def close(self) -> bool:
        """Work out the results, and say whether any are worth showing. A test now gives its solutions away."""
        for item in self.items:
            item.is_answered = self._has_try(item)
            if item.quiz and item.is_answered:
                item.is_known = was_known(item.quiz.rounds.result(item.question, item.round))
        is_abandoned = self._present is not None and not any(item.is_answered for item in self.items)
        if is_abandoned or not self.items:
            return False
        if self.is_exam:
            for item in self.items:
                item.remarks = _held_back_remarks(item)
        return True

    def _put_off(self, skipped: PracticeItem) -> None:
        """Send a question to the end, ahead of the later ones of its step, whose screens could give it away."""
        later = [item for item in self._waiting if item.step is skipped.step]
        others = [item for item in self._waiting if item.step is not skipped.step]
        self._waiting = deque([*others, skipped, *later])

    def _item(self, placed: PlacedQuestion, planned: Sequence[PlacedQuestion]) -> PracticeItem:
        step, question = placed
        progress = self._study.progress
        later = step.questions[step.questions.index(question) + 1 :]
        still_open = [
            one
            for one in later
            if PlacedQuestion(step, one) in planned
            or (progress.owner.is_asked(one) and progress.standing(one.id).is_open)
        ]
        return PracticeItem(
            step=step,
            question=question,
            round=self._study.mastery.fresh_round(question),
            still_open=still_open,
        )

    def _has_try(self, item: PracticeItem) -> bool:
        return item.quiz is not None and bool(item.quiz.rounds.result(item.question, item.round).tries)

    def _put_up(self, item: PracticeItem) -> None:
        study = self._study
        study.practice = None  # or entering a step would end it
        study.enter(step_for(item.step, item.question), remember=False)
        study.practice = self
        study.part = study.step.part_of(item.question)
        if self.is_exam:
            quiz: PracticeQuiz = ExamQuiz(study, item.step, item.still_open, move_on=self.go_on)
        else:
            quiz = PracticeQuiz(study, item.step, item.still_open)
        study.quiz = quiz
        quiz.ask(item.question, round=item.round)
        item.quiz = quiz
        self._present = item
        self._is_warned = False


def _held_back_remarks(item: PracticeItem) -> list[Remark]:
    """Give the reply to a test's answer, and then the solution, whose showing is saved like any other's."""
    if item.quiz is None or item.quiz.attempt is None:
        return []
    attempt = item.quiz.attempt
    remarks = attempt.remarks()
    if not attempt.is_open:
        return remarks
    attempt.is_offering_solution = True
    try:
        item.quiz.reveal()
        return [*remarks, *attempt.remarks()]
    except TutorError as fault:
        return [*remarks, Remark("", f"The solution can't be shown. {as_literal(str(fault))}")]
