"""What is allowed in a lesson but is seldom meant, such as a placeholder where it will not be filled in."""

import re
from collections.abc import Iterator

from tutor.core.errors import TutorError
from tutor.course.lesson import Step
from tutor.course.questions import Question
from tutor.course.questions.formula import FormulaQuestion
from tutor.course.questions.number import NumberQuestion
from tutor.course.questions.placeholders import placeholders_in
from tutor.course.questions.rounding import paper_value
from tutor.render.typeset import code_and_math_spans

# Braces that are nobody's argument, since they follow a relation or an operator.
_LOOSE_NAME = re.compile(r"[=<>+-] *\{([a-z]\w+)\}")
_CRAMPED_ARITHMETIC = re.compile(r"\{=([a-z0-9(][^{}\n]*)\}")


def likely_slips(step: Step) -> Iterator[TutorError]:
    """Yield advice on each likely slip in a step that has no faults."""
    for name in placeholders_in(step.prose):
        if name in step.panel.names:
            cause = f"{{{name}}} is shown as it is, since placeholders work only in questions"
            yield TutorError(cause, "write the value, and add a claim", f"{step.file}:{step.line}")
    for question in step.questions:
        for place, text in question.prose():
            yield from (slip.at(place) for slip in _unfilled_placeholders(text, question))
        if isinstance(question, NumberQuestion):
            yield from _loose_tolerance(question)
        if isinstance(question, FormulaQuestion):
            yield from _unstated_numbers(question)


def _unfilled_placeholders(text: str, question: Question) -> Iterator[TutorError]:
    for arithmetic in _CRAMPED_ARITHMETIC.findall(text):
        yield TutorError(f"{{={arithmetic}}} is not worked out", "put a space after the =")
    for start, end in code_and_math_spans(text):
        for name in _LOOSE_NAME.findall(text[start:end]):
            if name in question.panel.names and text[start] != "`":
                yield TutorError(f"in a formula, {{{name}}} shows the word and not its value", f"write {{= {name}}}")


def _loose_tolerance(question: NumberQuestion) -> Iterator[TutorError]:
    values = [paper_value(question.value, question.values(variant)) for variant in question.variants]
    if any(value and question.tolerance.allows(0, value) for value in values):
        cause = f"{question.tolerance}, even 0 is right"
        yield TutorError(cause, 'narrow the tolerance; a share is written like "5%"', question.block.place("tolerance"))


def _unstated_numbers(question: FormulaQuestion) -> Iterator[TutorError]:
    varied = {name for variant in question.variants for name in variant}
    for name in sorted(question.judged_by - question.givens - varied - question.at.keys()):
        cause = f"{name} stands for its number here, so an answer that names it is refused"
        remedy = f"add it to `symbols`, or give its value in the `ask` as {{{name}}}"
        yield TutorError(cause, remedy, question.block.place("value"))
