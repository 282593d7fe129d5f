"""The results of a practice or a test."""

from collections.abc import Iterator

from tutor.core.literal import as_literal
from tutor.progress.marks import score_of
from tutor.progress.noted_answers import quoted_answer
from tutor.study.practice.session import PracticeItem, PracticeSession
from tutor.study.presenter.due import when_due
from tutor.study.study import Study


def score_line(session: PracticeSession) -> str:
    """Give the score. A test's is out of all its questions, and a practice's out of those that were answered."""
    scored = [bool(item.is_known) for item in session.items if session.is_exam or item.is_known is not None]
    score = score_of(scored)
    if score is None:
        return "No score: nothing was answered that can be marked."
    return f"Score: {score:.0f}%, with {sum(scored)} of {len(scored)} right first time."


def results(study: Study, session: PracticeSession) -> list[str]:
    """Give paragraphs of markdown: the score, a line on each question, and for a test each solution."""
    lines = [f"{number}. {_summary(study, item)}" for number, item in enumerate(session.items, 1)]
    paragraphs = [f"**{score_line(session)}**", "\n".join(lines)]
    for number, item in enumerate(session.items, 1):
        if item.remarks:
            paragraphs += [f"### {number}. {as_literal(item.step.title)}", *_working(item)]
    return paragraphs


def _summary(study: Study, item: PracticeItem) -> str:
    line = f"**{_outcome(item)}:** {as_literal(item.step.title)}"
    if item.is_known is None:
        return line
    when = when_due(study, [item.question])
    return f"{line} *(back {when})*" if when else line


def _outcome(item: PracticeItem) -> str:
    if item.quiz is None:
        return "Not reached"
    if not item.is_answered:
        return "Skipped"
    return {True: "Right", False: "Missed", None: "Answered"}[item.is_known]


def _working(item: PracticeItem) -> Iterator[str]:
    if item.quiz is None or item.quiz.attempt is None:
        return
    attempt = item.quiz.attempt
    yield attempt.prompt()
    if item.is_answered:
        given = item.quiz.rounds.result(item.question, item.round).tries[0].text
        yield "Your answer:"
        yield quoted_answer(item.question, given or "the settings that it began with", attempt.variant)
    yield from (remark.markdown for remark in item.remarks)
