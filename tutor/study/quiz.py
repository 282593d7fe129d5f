"""The questions of one step: which is being asked, and what answering does to the panel and to progress."""

from collections.abc import Iterable
from functools import partial

from tutor.core.errors import TutorError
from tutor.core.experiment import TEST_SET
from tutor.core.knobs import Settings
from tutor.core.view import View
from tutor.course.lesson import Step
from tutor.course.questions import Goal, Predict, Question, Verdict
from tutor.progress import Progress
from tutor.study.attempt import Attempt
from tutor.study.live_panel import LivePanel


class Quiz:
    def __init__(self, step: Step, live: LivePanel, progress: Progress, learner: str, may_run_code: bool) -> None:
        self.step, self.live, self.progress, self.learner = step, live, progress, learner
        self.may_run_code = may_run_code
        self.attempt: Attempt | None = None
        self._demonstrated: Settings = {}  # the knobs that a question, not the learner, has turned

    def is_available(self, question: Question) -> bool:
        return self.may_run_code or not question.runs_code

    def is_open(self, question: Question) -> bool:
        if self.attempt and self.attempt.question is question:
            return self.attempt.is_open
        return self.is_available(question) and self.progress.standing(question.id).status in (None, "missed")

    @property
    def is_answering(self) -> bool:
        """Whether what is typed belongs to an answer, not to the knobs."""
        attempt = self.attempt
        return (
            attempt is not None
            and attempt.is_open
            and not isinstance(attempt.question, Goal)
            and not attempt.question.runs_code
        )

    def open_questions(self) -> list[Question]:
        return [question for question in self.step.questions if self.is_open(question)]

    def tally(self, steps: Iterable[Step]) -> tuple[int, int]:
        """How many of these steps' questions are done, and how many could be."""
        asked = [question for step in steps for question in step.questions if self.is_available(question)]
        return sum(self.progress.standing(one.id).status in ("solved", "answered") for one in asked), len(asked)

    def ask(self, question: Question | None = None, afresh: bool = False) -> Attempt:
        """Put a question up: by default the first that is open. A closed one shows its answer, unless asked afresh."""
        question = question or next(iter(self.open_questions() or self.step.questions), None)
        if question is None:
            raise TutorError("this step has no questions", "space reads on")
        standing = self.progress.standing(question.id)
        is_open = self.is_available(question) and (afresh or standing.status in (None, "missed"))
        attempt = Attempt(question, self.learner, is_open, hints=0 if afresh else standing.hints)
        if not is_open and standing.status in ("solved", "answered"):
            attempt.verdict = Verdict(standing.right or standing.status == "solved", standing.given)
        attempt.remarks()  # a fault in the lesson is raised here, where it can be reported, and not while drawing
        self.attempt = attempt
        self._end_demonstration()
        self._show(question.asked_at(self.learner) if is_open else question.shown_at(self.learner))
        return attempt

    def ask_next(self, open_only: bool) -> bool:
        """Put up the next question after the present one. If there is none, go back to the text."""
        questions = self.step.questions
        later = questions[questions.index(self.attempt.question) + 1 :] if self.attempt else questions
        following = next((question for question in later if not open_only or self.is_open(question)), None)
        if following is None:
            self.dismiss()
            return False
        if self.attempt and not self.attempt.is_open and isinstance(following, Goal) and self.is_open(following):
            self._show({})
        self.ask(following)
        return True

    def ask_for_code(self) -> Attempt:
        """Put up the step's code question, open again even if it has been solved."""
        attempt = self.attempt
        if attempt and attempt.question.runs_code and attempt.is_open:
            return attempt
        questions = sorted(self.step.questions, key=lambda one: (self._is_waiting(one), not self.is_open(one)))
        question = next((question for question in questions if question.runs_code), None)
        if question is None:
            raise TutorError("this step has no code to write", "c shows the panel's own numpy")
        self._require(question)
        return self.ask(question, afresh=not self.is_open(question))

    def draft(self, question: Question) -> str:
        return self.progress.draft(question.id) or question.starter

    def dismiss(self) -> None:
        self.attempt = None
        self._end_demonstration()

    def answer(self, typed: str) -> Verdict:
        attempt = self.attempt or self.ask()
        return self.record(attempt, typed, self.grade(attempt.question, typed))

    def grade(self, question: Question, typed: str) -> Verdict:
        """Changes nothing, so it may run on another thread."""
        self._require(question)
        return question.grade(typed, self.learner)

    def record(self, attempt: Attempt, typed: str, verdict: Verdict) -> Verdict:
        question = attempt.question
        # Once the outcome is known, another go is no prediction.
        if not (isinstance(question, Predict) and self.progress.standing(question.id).status == "answered"):
            self.progress.answer(question.id, verdict.given, verdict.right, question.graded)
        attempt.verdict, attempt.is_open = verdict, question.graded and not verdict.right
        self._draw_answer(question, typed)
        if not attempt.is_open and not isinstance(question, Goal):
            self._show(question.shown_at(self.learner))
        return verdict

    def hint(self) -> None:
        """The next hint or, after the last, the solution, which is never the first that is seen of a question."""
        was_up, attempt = self.attempt is not None, self.attempt or self.ask()
        if not attempt.is_open or (not was_up and attempt.hints >= len(attempt.question.hints)):
            return
        if attempt.hints < len(attempt.question.hints):
            attempt.hints, attempt.verdict = attempt.hints + 1, None
            self.progress.hint(attempt.question.id)
        elif not attempt.question.graded:
            raise TutorError("there is no hint left", "give your best answer, which is not marked")
        else:
            attempt.question.worded_solution(self.learner)  # a faulty one is raised before anything is recorded
            attempt.is_open, attempt.is_revealed, attempt.verdict = False, True, None
            self.progress.reveal(attempt.question.id)
            self._draw_answer(attempt.question, None)
            self._show(attempt.question.shown_at(self.learner))

    def notice_goals(self, has_peeked: bool) -> None:
        """Close the first open goal that the learner's own settings meet. One judged by unsealing allows no peek."""
        goals = [goal for goal in self._open_goals() if not (has_peeked and TEST_SET.name in goal.reach.names)]
        settings = self.live.settings
        is_busy = self.attempt and self.attempt.is_open and self.attempt.question not in goals
        if self._is_demonstrating():
            goals = [goal for goal in goals if not goal.answer.keys() & self._demonstrated]
        if not goals or is_busy or self.live.view.done < 1:
            return
        for goal in sorted(goals, key=self._is_waiting):
            if goal.is_met(settings, self.live.view.metrics):
                given = goal.panel.spell(goal.panel.changed(settings))
                self.attempt = Attempt(goal, self.learner)
                self.record(self.attempt, given, Verdict(True, given))
                return

    def conceal(self, view: View) -> View:
        """Hide what open questions hide. One that needs the panel is not hindered by those that come after it."""
        questions, attempt = self.step.questions, self.attempt
        last: Question | None
        if attempt and (
            attempt.question.reads_panel or (isinstance(attempt.question, Predict) and not attempt.is_open)
        ):
            last = attempt.question
        else:
            later = questions[questions.index(attempt.question) :] if attempt else questions
            last = next((one for one in later if one.reads_panel and self.is_open(one)), None)
        for question in questions[: questions.index(last) + 1] if last else questions:
            if self.is_open(question):
                view = question.conceal(view, self.live.settings)
        return view

    def _draw_answer(self, question: Question, typed: str | None) -> None:
        if question.runs_code:
            self.live.overlay = None if typed is None else partial(question.overlay, typed=typed)
            self.live.restart()

    def _require(self, question: Question) -> None:
        if not self.is_available(question):
            raise TutorError("code questions are not available with --student", "go on; they don't count against you")

    def _is_waiting(self, question: Question) -> bool:
        return self.attempt is None or self.attempt.question is not question

    def _show(self, change: Settings | None) -> None:
        if change is not None:
            self.live.set(self.step.panel.apply(self.step.panel.settings, change))
            self._demonstrated = self.step.panel.changed(change)

    def _end_demonstration(self) -> None:
        """What a question showed must not hand the learner a goal."""
        if self._is_demonstrating() and self._open_goals():
            self._show({})

    def _is_demonstrating(self) -> bool:
        """Whether every knob that a question turned is still where it put it."""
        if any(self.live.settings.get(name) != value for name, value in self._demonstrated.items()):
            self._demonstrated = {}
        return bool(self._demonstrated)

    def _open_goals(self) -> list[Goal]:
        return [question for question in self.open_questions() if isinstance(question, Goal)]
