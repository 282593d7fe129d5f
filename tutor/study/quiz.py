"""Asking and answering the questions of one step, and what that does to the panel and to progress."""

from functools import partial

from tutor.core.experiment import is_sealed
from tutor.course.lesson import Step
from tutor.course.questions import AnswerForm, Question, Verdict
from tutor.progress import Progress
from tutor.study.attempt import Attempt
from tutor.study.demonstration import Demonstration
from tutor.study.errors import CommandError
from tutor.study.live_panel import LivePanel
from tutor.study.quiz_state import QuizState
from tutor.study.seal import Seal


class Quiz(QuizState):
    gives_hints = True

    def __init__(self, step: Step, live: LivePanel, progress: Progress, *, seal: Seal) -> None:
        super().__init__(step, live, progress, seal=seal)
        self._demonstration = Demonstration(step.panel, live, seal)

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
