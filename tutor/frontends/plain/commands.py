"""The typed commands. Help is made from the same table."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tutor.core.errors import TutorError, unknown
from tutor.core.knobs import read_pairs
from tutor.course.block import read_file
from tutor.course.course import LAB
from tutor.course.questions import Goal
from tutor.frontends.plain import words
from tutor.frontends.plain.talk import Talk
from tutor.frontends.plain.words import Prose
from tutor.study.review import END_OF_REVIEW
from tutor.study.search import Glossary
from tutor.study.sharing import open_shared, share_line


@dataclass(frozen=True)
class Command:
    names: str
    argument: str  # as help shows it; in brackets if it may be left out
    meaning: str
    run: Callable[[Talk, str], object]
    moves_panel: bool = False


def go_on(talk: Talk, _: str) -> None:
    was_reviewing = talk.study.review is not None
    if talk.study.ask_next(open_only=True):
        return
    if was_reviewing:
        talk.say([END_OF_REVIEW])
    else:
        talk.study.move(1)


def go(talk: Talk, place: str) -> None:
    course = talk.study.course
    if numbered := re.fullmatch(r"([0-9]{1,9})(?:\.([0-9]{1,9}))?", place):
        lesson_id = dict(enumerate(course.files, 1)).get(int(numbered[1]))
        step = dict(enumerate(course.lesson(lesson_id).steps if lesson_id else (), 1)).get(int(numbered[2] or 1))
        if step is None:
            raise TutorError(f"nothing has the number {place}", "map lists the lessons and steps")
        place = step.id
    talk.study.open(place)


def reread(talk: Talk, _: str) -> None:
    talk.study.back_to_text()
    talk.repeat_step()


def turn(name: str, by: int, talk: Talk, value: str) -> None:
    if name not in talk.study.panel.knobs:
        raise unknown("knob", name, talk.study.panel.knobs)
    if value:
        talk.study.set({name: value})
    else:
        talk.study.turn(name, by)


def ask(talk: Talk, number: str) -> None:
    quiz = talk.study.quiz
    numbered = {str(index): question for index, question in enumerate(quiz.step.questions, 1)}
    if number and number not in numbered:
        raise unknown("question", number, numbered)
    if number or not quiz.attempt:
        quiz.ask(numbered.get(number))
    talk.repeat_attempt()


def answer(talk: Talk, typed: str) -> None:
    quiz, attempt = talk.study.quiz, talk.study.quiz.attempt
    if not (attempt and attempt.is_open):
        if not quiz.open_questions():
            raise TutorError("no question is open on this step", "next goes on, and review asks again")
        attempt = quiz.ask()
        talk.catch_up()  # so that the question is heard before its verdict
    elif not typed:
        talk.repeat_attempt()
    if typed and isinstance(attempt.question, Goal):
        talk.study.set(read_pairs([typed]))
        talk.repeat_panel()
    elif typed:
        # A code question is never open with --student, so no file of theirs is read.
        quiz.answer(read_file(Path(typed)) if attempt.question.runs_code else typed)
        talk.repeat_remarks()


def glossary(talk: Talk, search: str) -> None:
    if not (found := Glossary(talk.study.course).matching(search)):
        raise TutorError("the glossary has nothing on that", "glossary alone lists all that it has")
    talk.say(Prose(f"{term.name}: {term.meaning}") for term in found)


def lab(talk: Talk, name: str) -> None:
    talk.study.open(LAB, {"experiment": name} if name else {})


def experiments(talk: Talk, name: str) -> None:
    if name:
        lab(talk, name)
    else:
        talk.say(f"{one.name}: {one.summary}." for one in talk.study.experiments())


def code(talk: Talk, _: str) -> None:
    talk.study.quiz.ask_for_code()
    talk.repeat_attempt()


def reload(talk: Talk, _: str) -> None:
    if fault := talk.study.reload():
        talk.complain(str(fault))


def list_commands(talk: Talk, _: str) -> None:
    for command in COMMANDS:
        talk.say([f"{' or '.join(command.names.split())} {command.argument}".rstrip() + f": {command.meaning}."])


def leave(talk: Talk, _: str) -> None:
    talk.is_over = True


def _letters(name: str, letter: str) -> tuple[Command, Command]:
    return (
        Command(letter, "[VALUE]", f"raise {name}, or set it", partial(turn, name, 1), True),
        Command(letter.upper(), "", f"the capital lowers {name}", partial(turn, name, -1), True),
    )


# fmt: off
COMMANDS = (
    Command("on space skip", "", "the next open question, or else the next step; an empty line does this too", go_on),
    Command("next ]", "", "the next step", lambda talk, _: talk.study.move(1)),
    Command("back [", "", "the previous step", lambda talk, _: talk.study.move(-1)),
    Command("go", "STEP", "a step or lesson, by its number on the map or its id", go),
    Command("map m", "[WORDS]", "the course map, or a search",
            lambda talk, search: talk.say(words.course_map(talk.study, search))),
    Command("text esc", "", "put the question aside, and read the step again", reread),
    Command("set", "KNOB=VALUE", "set any knobs; the word set may be left out",
            lambda talk, pairs: talk.study.set(read_pairs([pairs])), True),
    *_letters("n", "n"), *_letters("noise", "s"), *_letters("degree", "d"),
    Command("raise", "KNOB", "turn any knob up", lambda talk, name: turn(name, 1, talk, ""), True),
    Command("lower", "KNOB", "turn any knob down", lambda talk, name: turn(name, -1, talk, ""), True),
    Command("resample r", "", "draw a new sample", lambda talk, _: talk.study.resample(), True),
    Command("reset 0", "", "go back to the step's settings", lambda talk, _: talk.study.restore(), True),
    Command("unseal u", "", "unseal the test set", lambda talk, _: talk.study.unseal(), True),
    Command("panel p", "", "the settings and readings", lambda talk, _: talk.repeat_panel()),
    Command("knobs", "", "what each knob and reading means", lambda talk, _: talk.say(words.meanings(talk.study))),
    Command("charts z", "", "both charts, as small tables", lambda talk, _: talk.say(words.charts(talk.study))),
    Command("question", "[NUMBER]", "ask one of the step's questions", ask),
    Command("answer enter", "[ANSWER]", "give letters, a number, a sentence or a file of code", answer),
    Command("hint h", "", "a hint and, after the last one, the solution", lambda talk, _: talk.study.quiz.hint()),
    Command("code e", "", "ask the step's code question", code),
    Command("review v", "", "review what you missed", lambda talk, _: talk.study.start_review()),
    Command("glossary g", "[WORD]", "the glossary", glossary),
    Command("lab", "[EXPERIMENT]", "free play", lab),
    Command("experiments x", "[EXPERIMENT]", "list the lab's experiments, or open one", experiments),
    Command("share", "", "a line that reopens these settings", lambda talk, _: talk.say([share_line(talk.study)])),
    Command("open o", "LINE", "open a shared line", lambda talk, line: open_shared(talk.study, line)),
    Command("numpy c", "", "this panel in plain numpy", lambda talk, _: talk.say([talk.study.listing()])),
    Command("reload L", "", "read the lesson's file again", reload),
    Command("help ?", "", "this list", list_commands),
    Command("quit q exit", "", "leave; everything is saved already", leave),
)
# fmt: on
BY_NAME = {name: command for command in COMMANDS for name in command.names.split()}
