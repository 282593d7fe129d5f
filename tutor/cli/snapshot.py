"""The command `show --all`: an author's snapshot of a whole course."""

from argparse import Namespace

from tutor.authoring.snapshot import SnapshotOptions, course_snapshot
from tutor.cli.context import open_course, say_document, say_notice
from tutor.core.errors import TutorError
from tutor.render.charts import Glyphs


def show_all(arguments: Namespace) -> int:
    """Print every page and question. Exits 1 if a lesson is left out for a fault."""
    _refuse_other_options(arguments)
    course = open_course(arguments)
    options = SnapshotOptions(
        size=arguments.size,
        glyphs=_named_glyphs(arguments),
        is_plain=arguments.plain,
        has_solutions=not arguments.student,
    )
    say_notice(course.fault_notice())
    for text in course_snapshot(course, options):
        say_document(text)
    return 1 if course.faults() else 0


def _named_glyphs(arguments: Namespace) -> Glyphs:
    """Choose the characters by the options alone, and never by the terminal or the locale."""
    if arguments.ascii:
        return "ascii"
    return "blocks" if arguments.blocks else "braille"


def _refuse_other_options(arguments: Namespace) -> None:
    if arguments.step is not None:
        raise TutorError("--all prints the whole course", "leave out the step, or --all")
    for name in ("json", "svg", "set", "data", "missing", "round"):
        value = getattr(arguments, name)
        if value is not None and value is not False and value != []:
            raise TutorError(f"--{name} belongs to one step or question", "name it in place of --all")
