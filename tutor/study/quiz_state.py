"""Where the questions of one step stand: which are open, what they hide, and what an answer would be worth."""

from collections.abc import Iterable, Sequence

from tutor.core.errors import TutorError
from tutor.core.knobs import Settings
from tutor.course.lesson import Step
from tutor.course.questions import AnswerForm, Question, Variant, Verdict
from tutor.course.questions.placeholders import filled
from tutor.progress import Progress
from tutor.progress.standing import Standing
from tutor.study.attempt import Attempt
from tutor.study.errors import CommandError
from tutor.study.hiding import Hiding
from tutor.study.live_panel import LivePanel
from tutor.study.rounds import StepRounds
from tutor.study.seal import Seal, is_judged_by_unsealing

_TYPED = (AnswerForm.OPTIONS, AnswerForm.VALUE, AnswerForm.SENTENCE)
_DONE = ("solved", "answered")


class QuizState:
    """The half of a Quiz that only reads. Nothing here changes the panel or the progress."""

    def __init__(self, step: Step, live: LivePanel, progress: Progress, *, seal: Seal) -> None:
        self.step = step
        self.live = live
        self.progress = progress
        self.rounds = StepRounds(progress, seal)
        self.attempt: Attempt | None = None
        self.seal = seal
        self._begun: set[tuple[Question, int]] = set()  # the rounds whose knobs have been put at their start

    def is_available(self, question: Question) -> bool:
        """Say whether this learner may answer a question. A --student runs no code, nor does a system without fork."""
        return self.progress.owner.is_asked(question)

    def require_available(self, question: Question) -> None:
        """Raise unless this learner may answer a question."""
        if not self.is_available(question):
            where = "with --student" if self.progress.owner.student else "on Windows outside WSL"
            raise CommandError(f"code questions are not available {where}", "go on; they don't count against you")

    def is_up(self, question: Question) -> bool:
        """Say whether a question is the one on screen."""
        return self.attempt is not None and self.attempt.question is question

    def is_open(self, question: Question) -> bool:
        """Say whether a question is waiting for an answer."""
        if self.attempt and self.is_up(question):
            return self.attempt.is_open
        return self.is_available(question) and self.rounds.is_open(question)

    def is_a_stop(self, question: Question) -> bool:
        """Say whether reading on stops at a question: it is open, or it can't be run here and so is a worked one."""
        return self.is_open(question) or not self.is_available(question)

    @property
    def is_answering(self) -> bool:
        """Whether what is typed belongs to an answer. The knobs rest meanwhile."""
        return self.attempt is not None and self.attempt.is_open and self.attempt.question.takes in _TYPED

    def standing(self, question: Question) -> Standing:
        """Give where the learner stands at a question, for the sign beside it."""
        return self.progress.standing(question.id)

    def questions_before(self, question: Question) -> Sequence[Question]:
        """Give the questions that lead up to one, among which are the lines of its derivation."""
        return self.step.questions_before(question)

    def open_questions(self) -> list[Question]:
        """List the step's questions that are waiting for an answer."""
        return [question for question in self.step.questions if self.is_open(question)]

    def open_goals(self) -> list[Question]:
        """List the open questions that are answered by turning knobs."""
        return [question for question in self.open_questions() if question.takes is AnswerForm.KNOBS]

    def tally(self, steps: Iterable[Step]) -> tuple[int, int]:
        """Count how many of these steps' questions are done, and how many could be."""
        asked = [question for step in steps for question in step.questions if self.is_available(question)]
        return sum(self.progress.standing(question.id).status in _DONE for question in asked), len(asked)

    def variant(self, question: Question) -> Variant:
        """Give the variant that a question is asked in, or was answered in."""
        if self.attempt and self.is_up(question):
            return self.attempt.variant
        return self.rounds.variant(question)

    def strayed(self, question: Question) -> Settings:
        """Give the knobs that a question keeps fixed but are off, with the values that they need."""
        return question.strayed(self.live.settings, self.variant(question))

    def hiding(self) -> Hiding:
        """Give what the open questions hide now."""
        questions = self.open_questions()
        variants = {one: self.variant(one) for one in questions if one.takes is not AnswerForm.KNOBS}
        on_screen = self.attempt.question if self.attempt else None
        return Hiding(self.step, questions, on_screen, variants, begun={question for question, _ in self._begun})

    def fill(self, question: Question, text: str) -> str:
        """Fill in the placeholders of one of a question's texts, as it is asked, masking any that is hidden."""
        if "{" not in text:
            return text
        variant = self.variant(question)
        return self._fill(question, variant, text, question.asked_at(variant) or {})

    def draft(self, question: Question) -> str:
        """Give the learner's unsent text or code for a question, or else its starter."""
        return self.progress.draft(question.id) or question.starter

    def grade(self, question: Question, typed: str) -> Verdict:
        """Judge typed text or code. It changes nothing, so it may run on another thread."""
        self.require_available(question)
        return question.grade(typed, self.variant(question))

    def grade_panel(self, goal: Question) -> Verdict | None:
        """Judge a goal by the panel as it stands. Gives None where that can't count as an answer."""
        view = self.live.view
        if view.done < 1 or view.refusal or self.is_spoilt(goal, self.live.settings):
            return None
        return goal.grade_panel(self.live.settings, view.metrics, self.variant(goal))

    def is_spoilt(self, goal: Question, settings: Settings) -> bool:
        """Say whether a goal allows one look at this sample, and that look can't count for these settings."""
        if goal.has_one_look:
            return settings["seed"] in self.seal.seen_seeds(settings)
        return is_judged_by_unsealing(goal) and self.seal.has_peeked(settings)

    def _fill(self, question: Question, variant: Variant, text: str, change: Settings) -> str:
        def is_hidden(placeholder: str) -> bool:
            return self.hiding().hides_placeholder(question, variant, change, placeholder)

        try:
            return filled(text, question.panel, change, question.before(variant), is_hidden)
        except TutorError:  # drawing must not fail, so the text shows as it was written, and `check` says why
            return text
