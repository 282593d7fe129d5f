"""A learner's own answers as markdown, with the solutions and explanations that they have earned."""

import textwrap
from collections.abc import Iterator

from tutor.core.literal import escaped
from tutor.course.lesson import Step
from tutor.course.questions import Question, Variant
from tutor.progress.events import Event
from tutor.progress.learner import Progress
from tutor.render.typeset.excerpts import portable

_LABELS = {True: "Your answer (right):", False: "Your answer (not right):", None: "Your answer:"}


def noted_answers(step: Step, progress: Progress) -> list[str]:
    """Give paragraphs on each of a step's questions that has been tried."""
    return [text for question in step.questions for text in _question(question, progress) if text]


def closing_variant(question: Question, progress: Progress) -> Variant | None:
    """Give the variant in which a question was last closed. None while it is still to be solved."""
    ending = _last_ending(question, progress)
    return None if ending is None else _variant_of(ending, question, progress)


def quoted_answer(question: Question, given: str, variant: Variant) -> str:
    """Give a saved answer as a block of markdown, in which nothing that was typed is markup."""
    if question.runs_code:
        return textwrap.indent(given, "    ").strip("\n")
    if question.options:  # the words are the author's, and markdown already
        return _as_quotation(portable(question.fill(given, variant)))
    return _as_quotation(escaped(given))


def _question(question: Question, progress: Progress) -> Iterator[str]:
    """Tell of the last answered round that is closed, or else of the last answer. So nothing open is given away."""
    marked = progress.marked(question.id)
    answers = [event for event in marked.events if event.kind == "answer"]
    ending = _last_ending(question, progress)
    if ending:
        answered_rounds = {answer.round for answer in answers}
        endings = [event for event in marked.events if event.closes and event.round in answered_rounds]
        ending = endings[-1] if endings else ending  # a test shows the solution of a question that was skipped
        answers = [answer for answer in answers if answer.round == ending.round]
    elif not answers and not marked.set_aside:
        return
    variant = _variant_of(ending or (answers or marked.set_aside)[-1], question, progress)
    yield f"**{question.label}.** {portable(question.fill(question.ask, variant))}"
    if marked.set_aside:
        yield "Your answer before the question was changed:"
        yield _as_quotation(escaped(marked.set_aside[-1].text))
    if answers:
        yield _LABELS[answers[-1].right]
        yield quoted_answer(question, answers[-1].text, variant)
    if ending is None:
        yield "Still to solve."
        return
    if not (answers and answers[-1].right) and (solution := question.worded_solution(variant)):
        yield "Solution:"
        yield _as_quotation(portable(question.fill(solution, variant, is_closed=True)))
    yield portable(question.fill(question.explain, variant, is_closed=True))


def _last_ending(question: Question, progress: Progress) -> Event | None:
    """Find the last try that closed a question. Unlike its rounds, this includes those from when it was a goal."""
    return next((event for event in reversed(progress.marked(question.id).events) if event.closes), None)


def _variant_of(event: Event, question: Question, progress: Progress) -> Variant:
    saved = question.read_variant(event.variant)
    return question.variant_for(progress.owner.learner, event.round) if saved is None else saved


def _as_quotation(markdown: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in markdown.strip().split("\n"))
