"""Where the learner is, and how the panel is set."""

from collections.abc import Mapping
from dataclasses import replace

from tutor.core.errors import TutorError
from tutor.core.experiment import TEST_SET
from tutor.core.knobs import Knob, Settings
from tutor.core.view import View
from tutor.course.course import LAB, Course, open_course
from tutor.course.faults import step_faults
from tutor.course.lab import lab_step
from tutor.course.lesson import Step
from tutor.course.panel import Panel
from tutor.experiments import DEFAULT, Experiment, experiment_named, experiment_names
from tutor.progress import Progress
from tutor.study.live_panel import LivePanel
from tutor.study.quiz import Quiz
from tutor.study.review import Review, plan_review


class Study:
    """A method that can't do what was asked raises TutorError and changes nothing."""

    step: Step
    live: LivePanel
    quiz: Quiz

    def __init__(self, course: Course, progress: Progress, student: str | None = None) -> None:
        self.course, self.progress, self.student = course, progress, student
        self.learner = progress.owner.learner
        progress.use_course(course)
        self.review: Review | None = None
        self.table: Step | None = None  # the lab on the learner's own table
        self.table_options: list[str] = []  # the words that named it: --data and --missing
        self._looks: dict[tuple[str, int], Settings] = {}  # by step and seed: where a sealed test risk was opened

    @property
    def panel(self) -> Panel:
        """The step's panel for the present model and world, which decide its knobs and metrics."""
        return self.live.panel.under(self.live.settings)

    def enter(self, step: Step, values: Mapping[str, object] = {}, remember: bool = True) -> None:
        settings = step.panel.apply(step.panel.settings, values)
        self.step, self.live, self.review = step, LivePanel(step.panel), None
        self._set(settings)
        self.quiz = Quiz(step, self.live, self.progress, self.learner, may_run_code=self.student is None)
        if remember:
            self.remember()

    def remember(self) -> None:
        """Make this the step to resume at."""
        if self.step.id != LAB:
            self.progress.visit(self.step.id)

    def open(self, name: str, values: Mapping[str, object] = {}, remember: bool = True) -> None:
        """Go to a step, a lesson or the lab, where `experiment` is one more setting."""
        values = dict(values)
        if name == LAB:
            wanted = str(values.pop("experiment", DEFAULT))
            step = self.table if self.table and wanted == self.table.title else lab_step(experiment_named(wanted))
        else:
            step = self.course.step(name.rstrip("/"))
        self.enter(step, values, remember)

    def experiments(self) -> list[Experiment]:
        """What the lab offers."""
        own = [self.table.panel.experiment] if self.table else []
        return [*own, *map(experiment_named, experiment_names())]

    def resume(self, remember: bool = True) -> None:
        """Go to the last step visited or, if it has gone, to the start of its lesson or of the course."""
        place = self.progress.place or ""
        lesson_id = place.partition("/")[0]
        steps = self.course.lesson(lesson_id if lesson_id in self.course.files else next(iter(self.course.files))).steps
        self.enter(next((step for step in steps if step.id == place), steps[0]), remember=remember)

    def move(self, by: int) -> None:
        if self.step.id == LAB:
            self.resume()
        elif step := self.course.neighbour(self.step, by):
            self.enter(step)
        elif faults := self.course.passed_over(self.step, by):
            raise faults[0]
        elif by > 0:
            raise TutorError("this is the end of the course", "v reviews what you missed, and m shows the map")
        else:
            raise TutorError("this is the first step", "] goes on")

    def reload(self) -> TutorError | None:
        """Read the course again, and stay on this step or on the one now in its place. Gives its first fault."""
        if self.step.id == LAB:
            raise TutorError("the lab has no lesson to reload", "m leads to the course")
        lesson_id = self.step.lesson_id
        index = self.course.lesson(lesson_id).steps.index(self.step)
        course = open_course(self.course.folder)
        steps, self.course = course.lesson(lesson_id).steps, course
        self.progress.use_course(course)
        self.enter(next((step for step in steps if step.id == self.step.id), steps[min(index, len(steps) - 1)]))
        return next(step_faults(self.step, run_code=False), None)

    def start_review(self) -> None:
        if self.review is None:
            self.review = plan_review(self.course, self.quiz)
            self.ask_next(open_only=True)

    def ask_next(self, open_only: bool) -> bool:
        """Put up the next question of the review, or else of the step. If there is none, go back to the text."""
        if (review := self.review) is None:
            return self.quiz.ask_next(open_only)
        if review.number == len(review.questions):
            self.back_to_text()
            return False
        step, question = review.questions[review.number]
        self.enter(step, remember=False)
        self.review, review.number = review, review.number + 1
        self.quiz.ask(question, afresh=True)
        return True

    def back_to_text(self) -> None:
        if self.review:
            self.enter(*self.review.home)
        self.quiz.dismiss()

    def set(self, values: Mapping[str, object]) -> None:
        settings = self.step.panel.apply(self.live.settings, values)
        if settings["seed"] != self.live.settings["seed"] and self._has_seal and TEST_SET.name not in values:
            settings = self.step.panel.apply(settings, {TEST_SET.name: "sealed"})
        self._set(settings)
        self.quiz.notice_goals(self.has_peeked)

    def _set(self, settings: Settings) -> None:
        if self._has_seal and settings[TEST_SET.name] == "open":
            self._looks.setdefault((self.step.id, settings["seed"]), settings)
        self.live.set(settings)

    def turn(self, name: str, by: int) -> None:
        self.set({name: self.panel.knobs[name].turned(self.live.settings[name], by)})

    def resample(self) -> None:
        self.set({"seed": (self.live.settings["seed"] + 1) % len(self.panel.knobs["seed"].stops)})

    def restore(self) -> None:
        self.set(self.step.panel.settings)

    def unseal(self) -> None:
        if TEST_SET.name not in self.live.settings:
            raise TutorError("nothing is sealed on this step", "? lists the keys")
        self.set({TEST_SET.name: "open"})

    def listing(self) -> str:
        """Plain numpy that reproduces the panel."""
        if (recipe := self.panel.experiment.recipe) is None:
            raise TutorError("this panel has no numpy listing", "c works where the panel is a plain polynomial fit")
        if "truth" in self.view.hidden:
            raise TutorError("the listing would show the hidden truth", "answer the question first")
        return recipe(self.live.settings)

    def refine(self) -> bool:
        """Do one short piece of a long simulation. False once there is none left."""
        if refined := self.live.refine():
            self.quiz.notice_goals(self.has_peeked)
        return refined

    def finish(self) -> None:
        while self.refine():
            pass

    @property
    def has_peeked(self) -> bool:
        """Whether a knob has been turned since this sample's test risk was unsealed."""
        settings = self.live.settings
        return self._looks.get((self.step.id, settings["seed"]), settings) != settings

    @property
    def _has_seal(self) -> bool:
        return self.step.panel.settings.get(TEST_SET.name) == "sealed"

    @property
    def is_sealed(self) -> bool:
        return self.live.settings.get(TEST_SET.name) == "sealed"

    @property
    def view(self) -> View:
        """The view as the learner may see it."""
        view = self.live.view
        if self.is_sealed:
            view = replace(view.without(frozenset({"test"})), coach=view.coach, hidden=frozenset())
        return self.quiz.conceal(view)

    @property
    def knobs(self) -> list[Knob]:
        """The step's knobs, any other that has been set, and the seed."""
        panel, settings = self.panel, self.live.settings
        turned = [name for name in self.step.panel.changed(settings) if name != TEST_SET.name]
        names = [name for name in (*panel.shown, *turned) if name != "seed"]
        return [panel.knobs[name] for name in dict.fromkeys([*names, "seed"])]
