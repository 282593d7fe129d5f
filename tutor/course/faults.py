"""What typesetting and running a step show to be wrong with it."""

from collections.abc import Iterator

from tutor.core.errors import TutorError
from tutor.course.lesson import Step
from tutor.render import typeset

TEXT_WIDTH = 78  # at 80x24


def formula_faults(markdown: str, place: str, indent: int = 0) -> list[TutorError]:
    return [fault.at(place) for _, fault in typeset.faults(markdown, TEXT_WIDTH - indent)]


def step_faults(step: Step, run_code: bool) -> Iterator[TutorError]:
    for offset, fault in typeset.faults(step.prose, TEXT_WIDTH):
        yield fault.at(f"{step.file}:{step.line + offset}")
    try:
        step.panel.values({})
    except TutorError as error:  # the panel can't run, so neither can its claims and questions
        yield error.at(f"{step.file}:{step.line}")
        return
    yield from step.panel.false_claims()
    for question in step.questions:
        for place, text in question.prose():
            yield from formula_faults(text, place, indent=5)
        yield from question.unknown_placeholders()
        try:
            yield from question.faults() if run_code or not question.runs_code else ()
        except TutorError as error:
            yield error.at(question.block.place())
