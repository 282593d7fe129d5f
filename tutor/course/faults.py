"""What typesetting and running a step show to be wrong with it."""

from collections.abc import Iterator

from tutor.core.errors import TutorError
from tutor.course.lesson import Step
from tutor.course.questions.blind import blind_faults
from tutor.course.questions.giveaways import giveaway_faults
from tutor.course.questions.placeholder_faults import placeholder_faults
from tutor.render import typeset

TEXT_WIDTH = 78  # at 80x24
_OPTION_INDENT = 5
_HEADING_WIDTH = 200  # a heading is cut to fit, so only one that is absurdly wide is a fault


def markdown_faults(markdown: str, place: str, width: int) -> list[TutorError]:
    """List what can't be typeset in a short text, all at one place."""
    return [fault.at(place) for _, fault in typeset.faults(markdown, width)]


def step_faults(step: Step, run_code: bool) -> Iterator[TutorError]:
    """Yield the faults of a step's texts, claims and questions. `run_code` also runs the author's solutions."""
    for heading in step.headings:
        yield from markdown_faults(f"### {heading.markdown}", f"{step.file}:{heading.line + 1}", _HEADING_WIDTH)
    for offset, fault in typeset.faults(step.prose, TEXT_WIDTH):
        yield fault.at(f"{step.file}:{step.file_line(offset)}")
    try:
        step.panel.values({})
    except TutorError as error:  # the panel can't run, so neither can its claims and questions
        yield error.at(f"{step.file}:{step.line}")
        return
    yield from step.panel.false_claims()
    for question in step.questions:
        for place, text in question.prose():
            yield from markdown_faults(text, place, TEXT_WIDTH - _OPTION_INDENT)
        yield from placeholder_faults(question)
        if question.runs_code and not run_code:
            continue
        try:
            yield from question.faults()
            yield from blind_faults(question)
            yield from giveaway_faults(question, step.questions)
        except TutorError as error:
            yield error.at(question.block.place())
