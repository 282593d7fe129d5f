"""What each command of the table does when it is typed."""

import re
from collections.abc import Callable
from functools import partial

from tutor.core.errors import unknown
from tutor.core.knobs import read_pairs
from tutor.course.course import LAB
from tutor.course.questions import AnswerForm
from tutor.frontends.plain import wording
from tutor.frontends.plain.chart_tables import read_out
from tutor.frontends.plain.narrator import Narrator
from tutor.frontends.plain.playing import played
from tutor.frontends.plain.points import POINT_HANDLERS
from tutor.frontends.plain.wording import MarkdownText
from tutor.progress.notes import notes_of
from tutor.study.answering import answer
from tutor.study.commands import Command, main_knob
from tutor.study.committing import commit_if_meant
from tutor.study.errors import CommandError
from tutor.study.onward import go_on
from tutor.study.practice.plan import PracticeRequest, lessons_named
from tutor.study.presenter.menus import experiment_rows
from tutor.study.presenter.outline import numbered_step
from tutor.study.presenter.panel import numpy_listing
from tutor.study.presenter.questions import SOLUTION_OFFER
from tutor.study.search import Glossary
from tutor.study.sharing import open_shared, share_line


def perform(narrator: Narrator, command: Command, argument: str) -> None:
    """Carry out a command that has a word."""
    study = narrator.study
    if command.turns:
        knob, by = command.turns
        if argument:
            study.set({main_knob(study, knob): argument})
        else:
            study.turn(main_knob(study, knob), by)
    elif command.run:
        command.run(study)
    else:
        HANDLERS[command.name](narrator, argument)
    if command.moves_panel:
        narrator.repeat_panel()  # silence at a knob's limit would leave a listener wondering


def _draw_along(narrator: Narrator, knob: str) -> None:
    narrator.study.live.draw_along(knob or None)
    narrator.study.finish()
    narrator.say(read_out(narrator.study.view.risks))


def _go(narrator: Narrator, place: str) -> None:
    if numbers := re.fullmatch(r"([0-9]{1,9})(?:\.([0-9]{1,9}))?", place):
        place = numbered_step(narrator.study, int(numbers[1]), int(numbers[2] or 1)).id
    narrator.study.open(place)


def _reread(narrator: Narrator, _: str) -> None:
    if narrator.study.practice:
        narrator.say(map(MarkdownText, narrator.study.texts))
        narrator.repeat_attempt()
    else:
        narrator.study.back_to_text()
        narrator.repeat_step()


def _practise(narrator: Narrator, name: str, is_exam: bool = False) -> None:
    study = narrator.study
    study.start_practice(PracticeRequest(lessons_named(study.course, name) if name else None, is_exam))


def _stop(narrator: Narrator, _: str) -> None:
    if narrator.study.practice is None:
        raise CommandError("there is no practice or test to stop", "{quit} leaves the tutor")
    narrator.study.practice.end()


def _notes(narrator: Narrator, _: str) -> None:
    narrator.study.require_no_exam()
    notes = notes_of(narrator.study.course, narrator.study.progress)
    narrator.say([*map(MarkdownText, notes.paragraphs), notes.fault_notice()])


def _ask(narrator: Narrator, number: str) -> None:
    quiz = narrator.study.quiz
    numbered = {str(index): question for index, question in enumerate(quiz.step.questions, 1)}
    if number and number not in numbered:
        raise unknown("question", number, numbered)
    if number or not quiz.attempt:
        quiz.ask(numbered.get(number))
    narrator.repeat_attempt()


def _answer(narrator: Narrator, typed: str) -> None:
    quiz = narrator.study.quiz
    attempt = quiz.attempt
    if attempt is None or not attempt.is_open:
        if not quiz.open_questions():
            raise CommandError("no question is open on this step", "{next} goes on, and {practice} asks again")
        attempt = quiz.ask()
        narrator.catch_up()  # so that the question is heard before its verdict
    elif not typed and attempt.awaits_commit:
        commit_if_meant(quiz, attempt)
        narrator.repeat_remarks()
    elif not typed:
        narrator.repeat_attempt()
    if not typed:
        return
    if (
        attempt.question.takes is AnswerForm.KNOBS and not attempt.awaits_commit
    ):  # as on the screen, trying settings is no miss
        narrator.study.set(read_pairs([typed]))
        narrator.repeat_panel()
    else:
        answer(narrator.study, typed)
        narrator.repeat_remarks()


def _hint(narrator: Narrator, _: str) -> None:
    narrator.study.quiz.hint()
    if narrator.study.quiz.is_offering_solution:
        narrator.say([f"{SOLUTION_OFFER} Type yes or no."])


def _glossary(narrator: Narrator, search: str) -> None:
    terms = Glossary(narrator.study.course).matching(search)
    if not terms:
        raise CommandError("the glossary has nothing on that", "{glossary} alone lists all that it has")
    narrator.say(MarkdownText(f"{term.name}: {term.meaning}") for term in terms)


def _lab(narrator: Narrator, name: str) -> None:
    narrator.study.open(LAB, {"experiment": name} if name else {})


def _experiments(narrator: Narrator, name: str) -> None:
    if name:
        _lab(narrator, name)
    else:
        narrator.say(f"{row.value}: {row.meaning}." for row in experiment_rows(narrator.study))


def _code(narrator: Narrator, _: str) -> None:
    narrator.study.quiz.ask_for_code()
    narrator.repeat_attempt()


def _quit(narrator: Narrator, _: str) -> None:
    narrator.is_over = True


HANDLERS: dict[str, Callable[[Narrator, str], None]] = {
    "lower": lambda narrator, knob: narrator.study.turn(knob, -1),
    "raise": lambda narrator, knob: narrator.study.turn(knob, 1),
    "set": lambda narrator, pairs: narrator.study.set(read_pairs([pairs])),
    "along": _draw_along,
    "play": lambda narrator, knob: narrator.say(played(narrator.study, knob)),
    "on": lambda narrator, _: go_on(narrator.study),
    "map": lambda narrator, search: narrator.say(wording.course_map(narrator.study, search)),
    "go": _go,
    "answer": _answer,
    "question": _ask,
    "text": _reread,
    "hint": _hint,
    "practice": _practise,
    "exam": partial(_practise, is_exam=True),
    "stop": _stop,
    "notes": _notes,
    "glossary": _glossary,
    "open": lambda narrator, line: open_shared(narrator.study, line),
    "share": lambda narrator, _: narrator.say([share_line(narrator.study)]),
    "experiments": _experiments,
    "lab": _lab,
    "numpy": lambda narrator, _: narrator.say([numpy_listing(narrator.study)]),
    "code": _code,
    "panel": lambda narrator, _: narrator.repeat_panel(),
    "knobs": lambda narrator, _: narrator.say(wording.meanings(narrator.study)),
    "charts": lambda narrator, _: narrator.say(wording.charts(narrator.study)),
    "help": lambda narrator, _: narrator.say(wording.command_list()),
    "quit": _quit,
    **POINT_HANDLERS,
}
