"""The loop of `--plain`: read a line, obey it, and say what has changed."""

import io
import sys
from collections.abc import Iterator

from tutor.core.errors import TutorError
from tutor.core.text import printable
from tutor.course.questions import AnswerForm
from tutor.frontends.plain import wording
from tutor.frontends.plain.handlers import perform
from tutor.frontends.plain.lines import TypedLine, interpret
from tutor.frontends.plain.narrator import Narrator
from tutor.study import Study
from tutor.study.commands import BY_WORD, COMMANDS, Command
from tutor.study.errors import CommandError, as_word
from tutor.study.presenter.due import due_line
from tutor.study.presenter.questions import is_no, is_yes
from tutor.study.presenter.results import results

MAX_LINE = 2000
WELCOME = (
    "Type help for the commands, charts for the charts, or an empty line to go on.",
    "Where a lesson turns a knob with the arrow keys, type KNOB=VALUE, raise KNOB or lower KNOB.",
)


def converse(study: Study, ascii_only: bool) -> int:
    """Run until `quit` or the end of the input, and give the exit code."""
    narrator = Narrator(study, ascii_only)
    narrator.catch_up()
    narrator.say(WELCOME)
    sys.stdout.flush()  # what is due takes a moment to work out
    narrator.say([due_line(study, as_word)])
    narrator.warn_if_unsaved()
    for line in _lines(narrator):
        try:
            _obey(narrator, line)
        except TutorError as error:
            narrator.complain(str(error))
        narrator.catch_up()
        narrator.warn_if_unsaved()
    if narrator.doubtful_answer:
        _keep_unsent(study, narrator.doubtful_answer)
    end_practice(study, ascii_only)
    return 0


def end_practice(study: Study, ascii_only: bool) -> None:
    """End a practice or a test that the learner has quit in the middle of, and print its results."""
    if study.practice:
        study.practice.end()
    if ended := study.take_results():
        Narrator(study, ascii_only).say(map(wording.MarkdownText, results(study, ended)))


def describe_step(study: Study, ascii_only: bool) -> None:
    """Print the step's text, questions, panel and charts."""
    narrator = Narrator(study, ascii_only)
    narrator.catch_up()
    narrator.say(wording.charts(study))


def _lines(narrator: Narrator) -> Iterator[str]:
    """Yield what is typed. It doesn't use `input`, whose line editor sends escape codes."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while sys.stdin and not narrator.is_over:
        if sys.stdin.isatty():
            print(_prompt(narrator), end="")
        sys.stdout.flush()
        try:
            line = sys.stdin.readline()
        except OSError:  # the terminal has gone
            return
        if not line:
            return
        yield line.strip()


def _prompt(narrator: Narrator) -> str:
    quiz = narrator.study.quiz
    if quiz.is_offering_solution or narrator.doubtful_answer or (quiz.attempt and quiz.attempt.awaits_comparison):
        return "yes or no> "
    return "answer> " if quiz.is_answering else "> "


def _obey(narrator: Narrator, line: str) -> None:
    if _settle_yes_or_no(narrator, line):
        return
    if len(line) > MAX_LINE:
        _keep_unsent(narrator.study, line[:MAX_LINE])
        raise TutorError(f"the line is longer than {MAX_LINE:,} characters", "shorten it")
    typed = interpret(narrator.study, printable(line))
    if typed.is_doubtful:
        narrator.doubtful_answer = typed.argument
        narrator.say([f"Is '{typed.argument}' your answer? Type yes to send it, or else a command, such as hint."])
    else:
        perform(narrator, _checked_command(narrator.study, typed), typed.argument)


def _settle_yes_or_no(narrator: Narrator, line: str) -> bool:
    """Settle what the tutor has just asked, if anything. Any line but yes is no. Gives whether it is used up."""
    quiz = narrator.study.quiz
    doubtful_answer = narrator.doubtful_answer
    narrator.doubtful_answer = ""
    if quiz.attempt and quiz.attempt.awaits_comparison and (is_yes(line) or is_no(line)):
        quiz.compare(had_it=is_yes(line))
        return True
    if not doubtful_answer and not quiz.is_offering_solution:
        return False
    if not is_yes(line):
        quiz.withdraw_offer()
        if line and not is_no(line):
            return False
        narrator.say(["The question is still open."])
        return True
    if doubtful_answer:
        perform(narrator, COMMANDS["answer"], doubtful_answer)
    else:
        quiz.reveal()
    return True


def _keep_unsent(study: Study, text: str) -> None:
    attempt = study.quiz.attempt
    if attempt and attempt.is_open and attempt.question.takes is AnswerForm.SENTENCE:
        study.progress.save_draft(attempt.question.id, printable(text))


def _checked_command(study: Study, typed: TypedLine) -> Command:
    command = BY_WORD.get(typed.word)
    if command is None:
        remedy = "{help} lists the commands"
        if study.quiz.open_questions():
            remedy = f"an empty line asks the question, and {remedy}"
        raise CommandError(f"unknown command '{typed.word[:40]}'", remedy)
    if typed.argument and not command.argument:
        raise CommandError(f"{typed.word} takes nothing after it", "{help} lists the commands")
    if not typed.argument and command.argument[:1].isalpha():
        raise TutorError(f"{typed.word} needs more", f"type {typed.word} {command.argument}")
    return command
