"""The questions of one step: which is being asked, and what answering does to the panel and to progress."""

from collections.abc import Iterable, Sequence
from functools import partial

from tutor.core.errors import TutorError
from tutor.core.experiment import is_sealed
from tutor.core.knobs import Settings
from tutor.course.lesson import Step
from tutor.course.questions import AnswerForm, Question, Variant, Verdict
from tutor.course.questions.placeholders import filled
from tutor.progress import Progress
from tutor.progress.standing import Standing
from tutor.study.attempt import Attempt
from tutor.study.demonstration import Demonstration
from tutor.study.errors import CommandError
from tutor.study.hiding import Hiding
from tutor.study.live_panel import LivePanel
from tutor.study.rounds import StepRounds
from tutor.study.seal import Seal, is_judged_by_unsealing

_TYPED = (AnswerForm.OPTIONS, AnswerForm.VALUE, AnswerForm.SENTENCE)
_DONE = ("solved", "answered")


class Quiz:
    gives_hints = True

    def __init__(self, step: Step, live: LivePanel, progress: Progress, *, seal: Seal) -> None:
        self.step = step
        self.live = live
        self.progress = progress
        self.rounds = StepRounds(progress, seal)
        self.attempt: Attempt | None = None
        self.seal = seal
        self._demonstration = Demonstration(step.panel, live, seal)
        self._begun: set[tuple[Question, int]] = set()  # the rounds whose knobs have been put at their start

    # What is open.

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

    # Asking.

    def ask(self, question: Question | None = None, round: int | None = None) -> Attempt:
        """Put a question up: by default the first that is open. A closed one shows its answer, unless given a round."""
        question = question or next(iter(self.open_questions() or self.step.questions), None)
        if question is None:
            raise CommandError("this step has no questions", "{on} reads on")
        if round is not None:
            self.rounds.open(question, round)
        attempt = self._new_attempt(question)
        attempt.remarks()  # a fault in the lesson is raised here, where it can be reported, and not while drawing
        attempt.withholds_solution = not self.is_available(question)
        self.attempt = attempt
        settings_before = self.live.settings
        self._end_demonstration()
        if attempt.awaits_commit:
            self._set_up_commit(attempt, is_reopened=round is not None)
        elif attempt.is_open:
            self._demonstration.show(question.asked_at(attempt.variant))
        else:
            self._demonstration.show(question.shown_at(attempt.variant))
        if attempt.is_open and self.live.settings != settings_before:
            self.live.start_afresh()  # a new problem gets axes of its own, and no fit from the last
        return attempt

    def ask_again(self) -> Attempt:
        """Open the next round of the question that is up or, if none is, of the step's first that is closed."""
        closed = [one for one in self.step.questions if self.is_available(one) and not self.is_open(one)]
        question = self.attempt.question if self.attempt else next(iter(closed), None)
        if question is None or question not in closed:
            raise CommandError("only a question that is closed can be tried again", "{answer} answers an open one")
        if question.takes is AnswerForm.KNOBS:
            self._demonstration.show({})  # the knobs may still be at the solution
        return self.ask(question, round=self.progress.next_round(question.id))

    def ask_next(self, open_only: bool) -> bool:
        """Put up the next question after the present one. If there is none, go back to the text."""
        questions = self.step.questions
        later = questions[questions.index(self.attempt.question) + 1 :] if self.attempt else questions
        following = next((question for question in later if not open_only or self.is_a_stop(question)), None)
        if following is None:
            self.dismiss()
            return False
        if self.attempt and not self.attempt.is_open and following in self.open_goals():
            self._demonstration.show({})  # a goal starts from the step's own settings
        self.ask(following)
        return True

    def ask_for_code(self) -> Attempt:
        """Put up the step's code question, open again even if it has been solved."""
        if self.attempt and self.attempt.question.runs_code and self.attempt.is_open:
            return self.attempt
        exercises = [question for question in self.step.questions if question.runs_code]
        if not exercises:
            raise CommandError("this step has no code to write", "{numpy} shows the panel's own code")
        question = min(exercises, key=lambda one: (not self.is_up(one), not self.is_open(one)))
        self.require_available(question)
        return self.ask(question, round=self.rounds.number(question))

    def dismiss(self) -> None:
        """Put the question away, and go back to the text."""
        self.attempt = None
        self._end_demonstration()

    # Answering.

    def grade(self, question: Question, typed: str) -> Verdict:
        """Judge typed text or code. It changes nothing, so it may run on another thread."""
        self.require_available(question)
        return question.grade(typed, self.variant(question))

    def record(self, attempt: Attempt, typed: str, verdict: Verdict) -> Verdict:
        """Save a verdict, and close the question unless it may be tried again."""
        question = attempt.question
        # Once the outcome is known, another go is no prediction.
        if not (question.is_prediction and self.rounds.result(question, attempt.round).tries):
            self.progress.answer(question.id, verdict.given, verdict.right, question.needs_solving, **attempt.saved_as)
        attempt.verdict = verdict
        if verdict.right or not question.needs_solving:
            self._close(attempt)
        attempt.is_offering_solution = False
        self._draw_answer(question, typed)
        if question.is_prediction:
            self.live.keep_fit(question.shown_settings(attempt.variant))
        if not attempt.is_open and question.takes is not AnswerForm.KNOBS:
            self._demonstration.show(question.shown_at(attempt.variant))
        return verdict

    def compare(self, had_it: bool) -> None:
        """Save whether the learner says that their sentence had the model answer's point."""
        if self.attempt and self.attempt.awaits_comparison:
            self.attempt.had_it = had_it
            self.progress.compare(self.attempt.question.id, had_it, self.attempt.round)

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

    def notice_goals(self) -> None:
        """Close the first open goal that the learner's own settings meet. After a look, go on with a new sample."""
        if self.attempt and self.attempt.awaits_commit and self.attempt.is_spent and is_sealed(self.live.settings):
            self.ask(self.attempt.question)
        goals = [goal for goal in self.open_goals() if not goal.needs_commit]
        if self.attempt and self.attempt.is_open and self.attempt.question not in goals:
            return
        for goal in sorted(goals, key=lambda one: not self.is_up(one)):
            if self._demonstration.has_turned(goal.shown_at({}) or {}):
                continue
            verdict = self.grade_panel(goal)
            if verdict and verdict.right:
                is_unasked = not self.is_up(goal)
                self.attempt = self._new_attempt(goal)
                self.attempt.is_unasked = is_unasked
                self.record(self.attempt, verdict.given, verdict)
                return

    # Helping.

    def hint(self) -> None:
        """Show the next hint or, after the last, offer the solution. `reveal` accepts the offer."""
        was_up = self.attempt is not None
        attempt = self.attempt or self.ask()
        if was_up:
            attempt.withholds_solution = False
        if not attempt.is_open:
            return
        if attempt.has_hint_left:
            attempt.hints += 1
            attempt.verdict = None
            self.progress.hint(attempt.question.id, attempt.round)
        elif was_up and attempt.question.needs_solving:
            attempt.is_offering_solution = True
        elif was_up:
            raise CommandError("there is no hint left", "give your best answer, which is not marked")

    @property
    def is_offering_solution(self) -> bool:
        return self.attempt is not None and self.attempt.is_offering_solution

    def withdraw_offer(self) -> None:
        """Stop offering the solution."""
        if self.attempt:
            self.attempt.is_offering_solution = False

    def reveal(self) -> None:
        """Show the solution that is on offer, and close the question."""
        attempt = self.attempt
        if attempt is None or not attempt.is_offering_solution:
            raise CommandError("no solution is on offer", "{hint} offers it, after the last hint")
        self.withdraw_offer()
        if attempt.question.has_one_look and not self.strayed(attempt.question):
            attempt.take_sample(self.live.settings)
        attempt.question.worded_solution(attempt.variant)  # a faulty one is raised before anything is recorded
        self._close(attempt)
        attempt.verdict = None
        self.progress.reveal(attempt.question.id, **attempt.saved_as)
        self._draw_answer(attempt.question, None)
        self._demonstration.show(attempt.question.shown_at(attempt.variant))

    def _new_attempt(self, question: Question) -> Attempt:
        is_open = self.is_available(question) and self.rounds.is_open(question)
        return self.rounds.attempt(question, is_open, fill=partial(self._fill, question))

    def _fill(self, question: Question, variant: Variant, text: str, change: Settings) -> str:
        def is_hidden(placeholder: str) -> bool:
            return self.hiding().hides_placeholder(question, variant, change, placeholder)

        try:
            return filled(text, question.panel, change, question.before(variant), is_hidden)
        except TutorError:  # drawing must not fail, so the text shows as it was written, and `check` says why
            return text

    def _set_up_commit(self, attempt: Attempt, is_reopened: bool) -> None:
        """Put the knobs where a round starts, unless the learner has already begun to set them for it."""
        question = attempt.question
        variant = question.variant_for(self.progress.owner.learner, attempt.round)
        starts_elsewhere = (question, attempt.round) not in self._begun and self.step.panel.changed(variant)
        if is_reopened or starts_elsewhere or self.strayed(question) or self.is_spoilt(question, self.live.settings):
            self._demonstration.show(attempt.variant)
            self._demonstration.hand_over()
        self._begun.add((question, attempt.round))

    def _close(self, attempt: Attempt) -> None:
        attempt.is_open = False
        self.rounds.close(attempt.question)

    def _draw_answer(self, question: Question, typed: str | None) -> None:
        if question.runs_code:
            self.live.overlay = None if typed is None else partial(question.overlay, typed=typed)
            self.live.restart()

    def _end_demonstration(self) -> None:
        """Undo what a question showed, which must not hand the learner a goal."""
        if self._demonstration.is_standing() and self.open_goals():
            self._demonstration.show({})
