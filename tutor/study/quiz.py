"""The questions of one step: which is being asked, and what answering does to the panel and to progress."""

from collections.abc import Iterable
from functools import partial

from tutor.course.lesson import Step
from tutor.course.questions import Goal, Predict, Question, Verdict
from tutor.errors import TutorError
from tutor.experiments.parts.experiment import TEST_SET
from tutor.knobs import Settings
from tutor.progress import Progress
from tutor.study.bench import Bench
from tutor.study.card import Card
from tutor.view import View


class Quiz:
    def __init__(self, step: Step, bench: Bench, progress: Progress, learner: str, may_run_code: bool) -> None:
        self.step, self.bench, self.progress, self.learner = step, bench, progress, learner
        self.may_run_code = may_run_code
        self.card: Card | None = None
        self._demonstrated: Settings = {}  # the knobs that a question, not the learner, has turned

    def is_available(self, question: Question) -> bool:
        return self.may_run_code or not question.runs_code

    def is_open(self, question: Question) -> bool:
        if self.card and self.card.question is question:
            return self.card.is_open
        return self.is_available(question) and self.progress.standing(question.id).status in (None, "missed")

    @property
    def is_answering(self) -> bool:
        """Whether what is typed belongs to an answer, not to the knobs."""
        card = self.card
        return card is not None and card.is_open and not isinstance(card.question, Goal) and not card.question.runs_code

    def open_questions(self) -> list[Question]:
        return [question for question in self.step.questions if self.is_open(question)]

    def tally(self, steps: Iterable[Step]) -> tuple[int, int]:
        """How many of these steps' questions are done, and how many could be."""
        asked = [question for step in steps for question in step.questions if self.is_available(question)]
        return sum(self.progress.standing(one.id).status in ("solved", "answered") for one in asked), len(asked)

    def ask(self, question: Question | None = None, afresh: bool = False) -> Card:
        """Put a question up: by default the first that is open. A closed one shows its answer, unless asked afresh."""
        question = question or next(iter(self.open_questions() or self.step.questions), None)
        if question is None:
            raise TutorError("this step has no questions", "space reads on")
        standing = self.progress.standing(question.id)
        is_open = self.is_available(question) and (afresh or standing.status in (None, "missed"))
        card = Card(question, self.learner, is_open, hints=0 if afresh else standing.hints)
        if not is_open and standing.status in ("solved", "answered"):
            card.verdict = Verdict(standing.right or standing.status == "solved", standing.given)
        card.remarks()  # a fault in the lesson is raised here, where it can be reported, and not while drawing
        self.card = card
        self._end_demonstration()
        self._show(question.asked_at(self.learner) if is_open else question.shown_at(self.learner))
        return card

    def ask_next(self, open_only: bool) -> bool:
        """Put up the next question after the present one. If there is none, go back to the text."""
        questions = self.step.questions
        later = questions[questions.index(self.card.question) + 1 :] if self.card else questions
        following = next((question for question in later if not open_only or self.is_open(question)), None)
        if following is None:
            self.dismiss()
            return False
        if self.card and not self.card.is_open and isinstance(following, Goal) and self.is_open(following):
            self._show({})
        self.ask(following)
        return True

    def ask_for_code(self) -> Card:
        """Put up the step's code question, open again even if it has been solved."""
        card = self.card
        if card and card.question.runs_code and card.is_open:
            return card
        questions = sorted(self.step.questions, key=lambda one: (self._is_waiting(one), not self.is_open(one)))
        question = next((question for question in questions if question.runs_code), None)
        if question is None:
            raise TutorError("this step has no code to write", "c shows the panel's own numpy")
        self._require(question)
        return self.ask(question, afresh=not self.is_open(question))

    def draft(self, question: Question) -> str:
        return self.progress.draft(question.id) or question.starter

    def dismiss(self) -> None:
        self.card = None
        self._end_demonstration()

    def answer(self, typed: str) -> Verdict:
        card = self.card or self.ask()
        return self.record(card, typed, self.grade(card.question, typed))

    def grade(self, question: Question, typed: str) -> Verdict:
        """Changes nothing, so it may run on another thread."""
        self._require(question)
        return question.grade(typed, self.learner)

    def record(self, card: Card, typed: str, verdict: Verdict) -> Verdict:
        question = card.question
        # Once the outcome is known, another go is no prediction.
        if not (isinstance(question, Predict) and self.progress.standing(question.id).status == "answered"):
            self.progress.answer(question.id, verdict.given, verdict.right, question.graded)
        card.verdict, card.is_open = verdict, question.graded and not verdict.right
        self._draw_answer(question, typed)
        if not card.is_open and not isinstance(question, Goal):
            self._show(question.shown_at(self.learner))
        return verdict

    def hint(self) -> None:
        """The next hint or, after the last, the solution, which is never the first that is seen of a question."""
        was_up, card = self.card is not None, self.card or self.ask()
        if not card.is_open or (not was_up and card.hints >= len(card.question.hints)):
            return
        if card.hints < len(card.question.hints):
            card.hints, card.verdict = card.hints + 1, None
            self.progress.hint(card.question.id)
        elif not card.question.graded:
            raise TutorError("there is no hint left", "give your best answer, which is not marked")
        else:
            card.question.worded_solution(self.learner)  # a faulty one is raised before anything is recorded
            card.is_open, card.is_revealed, card.verdict = False, True, None
            self.progress.reveal(card.question.id)
            self._draw_answer(card.question, None)
            self._show(card.question.shown_at(self.learner))

    def notice_goals(self, has_peeked: bool) -> None:
        """Close the first open goal that the learner's own settings meet. One judged by unsealing allows no peek."""
        goals = [goal for goal in self._open_goals() if not (has_peeked and TEST_SET.name in goal.reach.names)]
        settings = self.bench.settings
        is_busy = self.card and self.card.is_open and self.card.question not in goals
        if self._is_demonstrating():
            goals = [goal for goal in goals if not goal.answer.keys() & self._demonstrated]
        if not goals or is_busy or self.bench.view.done < 1:
            return
        for goal in sorted(goals, key=self._is_waiting):
            if goal.is_met(settings, self.bench.view.metrics):
                given = goal.panel.spell(goal.panel.changed(settings))
                self.card = Card(goal, self.learner)
                self.record(self.card, given, Verdict(True, given))
                return

    def conceal(self, view: View) -> View:
        """Hide what open questions hide. One that needs the panel is not hindered by those that come after it."""
        questions, card = self.step.questions, self.card
        last: Question | None
        if card and (card.question.reads_panel or (isinstance(card.question, Predict) and not card.is_open)):
            last = card.question
        else:
            later = questions[questions.index(card.question) :] if card else questions
            last = next((one for one in later if one.reads_panel and self.is_open(one)), None)
        for question in questions[: questions.index(last) + 1] if last else questions:
            if self.is_open(question):
                view = question.conceal(view, self.bench.settings)
        return view

    def _draw_answer(self, question: Question, typed: str | None) -> None:
        if question.runs_code:
            self.bench.overlay = None if typed is None else partial(question.overlay, typed=typed)
            self.bench.restart()

    def _require(self, question: Question) -> None:
        if not self.is_available(question):
            raise TutorError("code questions are not available with --student", "go on; they don't count against you")

    def _is_waiting(self, question: Question) -> bool:
        return self.card is None or self.card.question is not question

    def _show(self, change: Settings | None) -> None:
        if change is not None:
            self.bench.set({**self.step.panel.settings, **change})
            self._demonstrated = self.step.panel.changed(change)

    def _end_demonstration(self) -> None:
        """What a question showed must not hand the learner a goal."""
        if self._is_demonstrating() and self._open_goals():
            self._show({})

    def _is_demonstrating(self) -> bool:
        """Whether every knob that a question turned is still where it put it."""
        if any(self.bench.settings[name] != value for name, value in self._demonstrated.items()):
            self._demonstrated = {}
        return bool(self._demonstrated)

    def _open_goals(self) -> list[Goal]:
        return [question for question in self.open_questions() if isinstance(question, Goal)]
