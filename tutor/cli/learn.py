"""Commands that study: open the tutor, or answer one question."""

import sys
from argparse import Namespace
from pathlib import Path

from tutor.cli.context import glyphs, open_course, open_progress
from tutor.core.errors import TutorError
from tutor.core.knobs import read_pairs
from tutor.core.output import say
from tutor.course.block import read_file
from tutor.course.course import LAB
from tutor.course.lab import lab_step
from tutor.render.typeset import as_text
from tutor.study import Study


def resume(arguments: Namespace) -> int:
    study = _study(arguments)
    study.resume(remember=False)
    return _launch(study, arguments)


def open_step(arguments: Namespace) -> int:
    study = _study(arguments)
    go_to(study, arguments.step, arguments)
    return _launch(study, arguments)


def lab(arguments: Namespace) -> int:
    study = _study(arguments)
    go_to(study, LAB, arguments)
    return _launch(study, arguments)


def go_to(study: Study, name: str, arguments: Namespace) -> None:
    """Open a step with --set, and the lab with --data too."""
    values, file = read_pairs(arguments.set), getattr(arguments, "data", None)
    if file is None and arguments.missing:
        raise TutorError("--missing belongs to a table", "name one with --data FILE")
    if file is None:
        study.open(name, values, remember=False)
        return
    if name != LAB:
        raise TutorError("--data belongs to the lab", "name lab as the step")
    from tutor.experiments.real_tables.experiment import table_experiment
    from tutor.tables import read_table

    table = read_table(file, arguments.missing)
    study.table = lab_step(table_experiment(table), table.account(table.names))
    study.table_options = ["--data", str(file)]
    for code in arguments.missing:
        study.table_options += ["--missing", code]
    study.enter(study.table, values)


def answer(arguments: Namespace) -> int:
    study = _study(arguments)
    question = study.course.question(arguments.question)
    study.open(question.id.rpartition("/")[0], remember=False)
    attempt = study.quiz.ask(question, afresh=True)
    is_file = question.runs_code and study.quiz.is_available(question)
    verdict = study.quiz.answer(read_file(Path(arguments.value)) if is_file else arguments.value)
    for _, remark in attempt.remarks():
        say(as_text(remark, glyphs(arguments) == "ascii"))
    return int(verdict.right is False)


def _study(arguments: Namespace) -> Study:
    course = open_course(arguments)
    return Study(course, open_progress(arguments, course), arguments.student)


def _launch(study: Study, arguments: Namespace) -> int:
    if not arguments.plain and not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise TutorError("the tutor needs a terminal", "run it in one (ssh -t), or use --plain or `show STEP`")
    study.remember()
    look = glyphs(arguments)
    if arguments.plain:
        from tutor.frontends.plain import converse

        return converse(study, look == "ascii")
    from tutor.frontends.tui.terminal.driver import launch

    return launch(study, None if look == "braille" else look)
