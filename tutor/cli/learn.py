"""Commands that study: open the tutor, or answer one question."""

import sys
from argparse import Namespace
from pathlib import Path

from tutor.cli.context import glyphs, open_course, open_progress
from tutor.core.errors import TutorError
from tutor.core.knobs import read_pairs
from tutor.core.output import say
from tutor.course.course import LAB
from tutor.course.lab import lab_step
from tutor.render.typeset import as_text
from tutor.study import Attempt, Study, answering
from tutor.study.presenter.panel import rounds_line


def resume(arguments: Namespace) -> int:
    """Open the course where the learner left off."""
    study = open_study(arguments)
    study.resume(remember=False)
    return launch(study, arguments)


def open_step(arguments: Namespace) -> int:
    """Open the step that is named."""
    study = open_study(arguments)
    go_to(study, arguments.step, arguments)
    return launch(study, arguments)


def lab(arguments: Namespace) -> int:
    """Open the lab."""
    study = open_study(arguments)
    go_to(study, LAB, arguments)
    return launch(study, arguments)


def go_to(study: Study, name: str, arguments: Namespace) -> None:
    """Open a step with --set, and the lab with --data too."""
    values = read_pairs(arguments.set)
    file = getattr(arguments, "data", None)
    if file is None and arguments.missing:
        raise TutorError("--missing belongs to a table", "name one with --data FILE")
    if file is None:
        study.open(name, values, remember=False)
        return
    if name != LAB:
        raise TutorError("--data belongs to the lab", "name lab as the step")
    _open_table(study, file, arguments.missing, values)


def _open_table(study: Study, file: Path, missing: list[str], values: dict[str, str]) -> None:
    """Open the lab on a table, and note the options that a shared line needs to do the same."""
    from tutor.experiments import DEFAULT, on_table
    from tutor.experiments.general.table_choice import TableChoice
    from tutor.tables import read_table

    table = read_table(file, missing)
    experiment_name = values.pop("experiment", DEFAULT)
    experiment = on_table(experiment_name, TableChoice.named_in(table, values))
    start = experiment.defaults()
    study.table = lab_step(experiment.altered(name="table"), table.account((start["y"], *start["x"])))
    study.table_options = ["--data", str(file)]
    for code in missing:
        study.table_options += ["--missing", code]
    if experiment_name != DEFAULT:
        study.table_options += ["--set", f"experiment={experiment_name}"]
    for column in ("y", "x"):  # these decide the knobs' choices, so a shared line always has them
        if column in values:
            study.table_options += ["--set", f"{column}={values[column]}"]
    study.enter(study.table, values)


def put_up(study: Study, question_id: str, round: int | None) -> Attempt:
    """Go to a question's step, and ask one round of it: by default the first."""
    question = study.course.question(question_id)
    study.open(question.step_id, remember=False)
    return study.quiz.ask(question, round=round or 0)


def answer(arguments: Namespace) -> int:
    """Answer one question, and print the reply. Gives 1 if the answer is wrong."""
    study = open_study(arguments)
    attempt = put_up(study, arguments.question, arguments.round)
    attempt.hints = 0  # only the reply is printed
    question = attempt.question
    if question.has_one_look:  # the answer is for the sample that `show` prints, unless it names another
        own = question.settings_at(question.variant_for(study.progress.owner.learner, attempt.round))
        study.set({"seed": own["seed"]}, notice_goals=False)
    verdict = answering.answer(study, arguments.value)
    lines = [as_text(remark.markdown, glyphs(arguments) == "ascii") for remark in attempt.remarks()]
    for line in filter(None, [*lines, rounds_line(study)]):
        say(line)
    return int(verdict.right is False)


def open_study(arguments: Namespace) -> Study:
    """Open the course with the learner's progress, at no step yet."""
    course = open_course(arguments)
    return Study(course, open_progress(arguments, course))


def launch(study: Study, arguments: Namespace) -> int:
    """Run the screen, or --plain, until the learner leaves."""
    if not arguments.plain and not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise TutorError("the tutor needs a terminal", "run it in one (ssh -t), or use --plain or `show STEP`")
    study.remember()
    look = glyphs(arguments)
    if arguments.plain:
        from tutor.frontends.plain import converse

        return converse(study, look == "ascii")
    from tutor.frontends.tui.launch import launch as launch_screen

    code = launch_screen(study, None if look == "braille" else look)
    if study.practice and code == 0:  # after a hang-up nobody would see the solutions, which count as revealed
        from tutor.frontends.plain import end_practice

        end_practice(study, look == "ascii")
    return code
