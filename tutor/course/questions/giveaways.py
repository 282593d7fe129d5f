"""A formula that can be copied from the screen: from its own `ask`, or from an earlier line of the derivation."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from tutor.core.algebra import read_algebra
from tutor.core.algebra.tokens import tidied, tokens_of
from tutor.core.errors import TutorError
from tutor.course.questions.base import Question
from tutor.course.questions.formula import FormulaQuestion
from tutor.course.questions.variants import Variant
from tutor.render.typeset import as_text, code_and_math_spans

_BETWEEN_FORMULAS = re.compile(r"[=≈<>≤≥:;?!\n]|[.,](?:\s|$)")


def giveaway_faults(question: Question, questions: Sequence[Question]) -> Iterator[TutorError]:
    """Yield a fault if a formula is satisfied by its own `ask`, or by one before it among its step's questions."""
    if not isinstance(question, FormulaQuestion):
        return
    earlier = [other for other in questions[: questions.index(question)] if other.is_derived]
    lines = {other.solution(variant): other for other in earlier for variant in other.variants}
    for variant in question.variants:
        for text in _formulas_in(question.fill(question.ask, variant), question):
            if _satisfies(text, question, variant):
                cause = f"the question's own `ask` satisfies it, with '{text}'"
                yield TutorError(cause, "ask for a new quantity, or allow other symbols", question.block.place("ask"))
        for text, other in lines.items():
            if _satisfies(text, question, variant):
                cause = f"the earlier line '{other.own_id}' satisfies this formula"
                yield TutorError(cause, "ask for a new quantity, or allow other symbols", question.block.place("value"))


def _satisfies(text: str, question: FormulaQuestion, variant: Variant) -> bool:
    with suppress(TutorError):  # it has other symbols, or is no formula
        return question.is_satisfied_by(read_algebra(text, question.symbols.vocabulary).term, variant)
    return False


def _formulas_in(markdown: str, question: FormulaQuestion) -> Iterator[str]:
    """Yield what a learner could copy: each side of each formula, and each run of words that is algebra."""
    prose = markdown
    for start, end in reversed(code_and_math_spans(markdown)):
        prose = f"{prose[:start]}\n{prose[end:]}"
        yield from map(str.strip, _BETWEEN_FORMULAS.split(as_text(markdown[start:end])))
    for phrase in _BETWEEN_FORMULAS.split(prose):
        runs = groupby(phrase.split(), key=lambda word: _is_algebra(word, question))
        yield from (" ".join(words) for is_algebra, words in runs if is_algebra)


def _is_algebra(word: str, question: FormulaQuestion) -> bool:
    with suppress(TutorError):
        return bool(tokens_of(tidied(word), question.symbols.vocabulary))
    return False
