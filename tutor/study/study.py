"""Where the learner is, and how the panel is set."""

from collections.abc import Mapping
from dataclasses import replace

from tutor.core.errors import TutorError, unknown
from tutor.core.experiment import TEST_SET, is_sealed
from tutor.core.knobs import Knob, Settings
from tutor.core.points_knob import POINTS, changes_of, points_knob_in, without_stale_edits
from tutor.core.view import View
from tutor.course.course import LAB, Course
from tutor.course.lab import lab_guide, lab_step
from tutor.course.lesson import Step
from tutor.course.panel import Panel
from tutor.experiments import DEFAULT, experiment_named
from tutor.progress import Progress
from tutor.progress.mastery import Mastery
from tutor.study.along import split_along
from tutor.study.committing import awaiting_look, commit_by_unsealing
from tutor.study.errors import CommandError
from tutor.study.live_panel import LivePanel
from tutor.study.navigation import where_to_move, where_to_resume
from tutor.study.practice.plan import PracticeRequest
from tutor.study.practice.session import PracticeSession
from tutor.study.quiz import Quiz
from tutor.study.seal import Seal


class Study:
    """One learner at one step. A method that can't do what was asked raises TutorError and changes nothing."""

    step: Step
    part: int  # of the step, that is being read; after the last part of a lesson comes its ending
    live: LivePanel
    seal: Seal
    quiz: Quiz

    def __init__(self, course: Course, progress: Progress) -> None:
        self.course = course
        self.progress = progress
        progress.use_course(course)
        self.mastery = Mastery(progress)
        self.practice: PracticeSession | None = None
        self._ended_practice: PracticeSession | None = None
        self.table: Step | None = None  # the lab on the learner's own table
        self.table_options: list[str] = []  # the words that named it: --data and --missing
        self.is_playing = False  # whether the knobs are in a Playback's hands
        self._notices: list[str] = []
        self._is_diverted = False  # from a lesson with a fault, which is still the place to resume

    def take_notices(self) -> list[str]:
        """Give what has happened that the learner should be told. Each notice is given once."""
        notices = [*self._notices, *iter(self.progress.take_warning, None)]
        self._notices.clear()
        return notices

    def tell(self, notice: str) -> None:
        """Add a notice, unless it is empty."""
        if notice:
            self._notices.append(notice)

    def take_results(self) -> PracticeSession | None:
        """Give the practice or the test that has just ended, once."""
        ended = self._ended_practice
        self._ended_practice = None
        return ended

    # Moving about.

    def enter(self, step: Step, values: Mapping[str, object] = {}, remember: bool = True) -> None:
        """Go to a step, with a change to its settings. That ends any practice."""
        along, values = split_along(values)
        settings = step.panel.apply(step.panel.settings, values)
        live = LivePanel(step.panel)
        if along is not None:
            live.draw_along(along, settings)
        self.step = step
        self.part = 0
        if self.practice and self.practice.close():
            self._ended_practice = self.practice
        self.practice = None
        self.live = live
        self.seal = Seal(self.course, step, self.progress)
        self.quiz = Quiz(step, self.live, self.progress, seal=self.seal)
        self._is_diverted = False
        self._adopt(settings)
        if remember:
            self.remember()

    def remember(self) -> None:
        """Make this the step to resume at."""
        if self.step.id != LAB and not self._is_diverted and not self.practice:
            self.progress.visit(self.step.id)

    def open(self, name: str, values: Mapping[str, object] = {}, remember: bool = True) -> None:
        """Go to a step, a lesson or the lab, where `experiment` is one more setting."""
        self.require_no_exam()
        values = dict(values)
        if name == LAB:
            wanted = str(values.pop("experiment", DEFAULT))
            step = self.table if self.table and wanted == self.table.title else lab_step(experiment_named(wanted))
        else:
            step = self.course.step(name.rstrip("/"))
        self.enter(step, values, remember)

    def resume(self, remember: bool = True) -> None:
        """Go to the last step visited or, failing that, to the start of its lesson or of the nearest that opens."""
        found = where_to_resume(self.course, self.progress.place or "")
        self.enter(found.step, remember=remember and not found.faults)
        self._is_diverted = bool(found.faults)
        self.tell(found.notice)

    def move(self, by: int) -> None:
        """Go to the next step (by = 1) or the previous (by = -1). From the lab, go back to the course."""
        if self.step.id == LAB:
            self.resume()
            return
        if self.practice and by > 0:
            self.practice.go_on()
            return
        self.require_no_practice()
        found = where_to_move(self.course, self.step, by)
        self.enter(found.step)
        self.tell(found.notice)

    def start_practice(self, request: PracticeRequest | None = None) -> None:
        """Begin a practice or a test: by default, a practice of the lessons begun."""
        self.require_no_practice()
        self.practice = PracticeSession(self, request or PracticeRequest())
        self.practice.go_on()

    def require_no_practice(self) -> None:
        """Raise during a practice or a test."""
        if self.practice:
            raise TutorError(f"the {self.practice.name} is not over", "finish it first, or end it")

    def require_no_exam(self) -> None:
        """Raise during a test, for what would end it or tell how it is going."""
        if self.practice and self.practice.is_exam:
            self.require_no_practice()

    def ask_next(self, open_only: bool) -> bool:
        """Put up the next question of the practice, or else of the step. If there is none, go back to the text."""
        return self.practice.go_on() if self.practice else self.quiz.ask_next(open_only)

    def back_to_text(self) -> None:
        """Put the question away. That ends a practice, which returns to where it began."""
        if self.practice:
            self.practice.leave()
        self.quiz.dismiss()

    # The knobs.

    @property
    def panel(self) -> Panel:
        """The step's panel for the present model and world, which decide its knobs and metrics."""
        return self.live.panel.under(self.live.settings)

    @property
    def knobs(self) -> list[Knob]:
        """The knobs on screen: the step's own, any other that has been set, and the seed."""
        panel = self.panel
        turned = [name for name in self.step.panel.changed(self.live.settings) if name != TEST_SET.name]
        if POINTS in turned and points_knob_in(panel.knobs) and not changes_of(self.live.settings):
            turned.remove(POINTS)  # a point is in hand, and no more
        names = [name for name in (*panel.shown, *turned) if name != "seed" and name in panel.knobs]
        return [panel.knobs[name] for name in dict.fromkeys([*names, "seed"])]

    def require_free_knobs(self) -> None:
        """Raise if the knobs must rest, as they do while an answer is typed."""
        if self.quiz.is_answering:
            raise CommandError("the knobs hold still while a question is asked", "answer it, or {text} puts it aside")

    def set(self, values: Mapping[str, object], notice_goals: bool = True) -> None:
        """Set knobs, to values that may be typed text. `along` may be among them."""
        self.require_free_knobs()
        along, values = split_along(values)
        settings = self.settings_after(self.live.settings, values)
        if along is not None:
            self.live.draw_along(along, settings)
        if notice_goals and (question := awaiting_look(self.quiz, settings)):
            self._adopt({**settings, TEST_SET.name: "sealed"})
            commit_by_unsealing(self.quiz, question)
            return
        self._adopt(settings)
        if notice_goals and values:
            self.quiz.notice_goals()

    def settings_after(self, before: Settings, values: Mapping[str, object]) -> Settings:
        """Give the settings that a change leads to. A new sample is sealed again, where the step has a seal."""
        settings = self.step.panel.apply(before, values)
        is_new_sample = settings["seed"] != before["seed"]
        if is_new_sample and self.seal.exists and TEST_SET.name in settings and TEST_SET.name not in values:
            settings = self.step.panel.apply(settings, {TEST_SET.name: "sealed"})
        if POINTS not in values:
            settings = without_stale_edits(self.step.panel.under(before).knobs, before, settings)
        return settings

    def turn(self, name: str, by: int, is_coarse: bool = False) -> None:
        """Turn a knob up (by = 1) or down (by = -1), by one stop or by a coarse step."""
        knobs = self.panel.knobs
        if name not in knobs:
            raise unknown("knob", name, knobs)
        turned = knobs[name].leapt if is_coarse else knobs[name].turned
        self.set({name: turned(self.live.settings[name], by)})

    def resample(self) -> None:
        """Draw a new sample."""
        [seed] = self.panel.seeds_from(self.live.settings["seed"] + 1, count=1)
        self.set({"seed": seed})

    def restore(self) -> None:
        """Go back to the step's own settings or, while a commit is awaited, to where its round starts."""
        self.require_free_knobs()
        attempt = self.quiz.attempt
        variant = attempt.variant if attempt and attempt.awaits_commit else {}
        self._adopt(self.step.panel.apply(self.step.panel.settings, variant))
        self.live.along.choose(self.step.panel.along)
        self.live.start_afresh()
        self.quiz.notice_goals()

    def unseal(self) -> None:
        """Show the sealed test risk."""
        if TEST_SET.name not in self.live.settings:
            raise CommandError("nothing is sealed on this step", "{help} lists what you can do")
        self.set({TEST_SET.name: "open"})

    # What the panel shows.

    @property
    def view(self) -> View:
        """The view as the learner may see it. While a goal is open, the coach names no better setting."""
        view = self.live.seen(self.quiz.hiding())
        return replace(view, coach=view.coach_line(with_advice=not self.quiz.open_goals()), advice="")

    @property
    def texts(self) -> tuple[str, ...]:
        """The text of each part of the step. The lab's describes the present model and world."""
        if self.step.id == LAB:
            return (f"{self.step.prose}\n\n{lab_guide(self.panel)}",)
        return tuple(part.prose for part in self.step.parts)

    @property
    def is_at_ending(self) -> bool:
        """Whether the page that ends the lesson has been reached."""
        return self.part == len(self.step.parts)

    @property
    def is_sealed(self) -> bool:
        return is_sealed(self.live.settings)

    def refine(self) -> bool:
        """Do one short piece of a long simulation, or else of the risk chart. Gives False once none is left."""
        if not self.live.refine():
            return self.live.extend_chart()
        if not self.is_playing and not self.live.is_dragged:
            self.quiz.notice_goals()
        return True

    def finish(self) -> None:
        """Run any simulation to its end."""
        while self.refine():
            pass

    def _adopt(self, settings: Settings) -> None:
        self.seal.note(settings, is_chosen=True)
        self.live.set(settings)
