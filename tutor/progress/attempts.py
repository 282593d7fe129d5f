"""Every attempt that a class has made, as rows."""

from collections import Counter
from collections.abc import Iterator, Mapping

from tutor.course.questions import AnswerForm, Question
from tutor.progress.activity import readable_time
from tutor.progress.events import Event, clearing_resets
from tutor.progress.handins import HandIn
from tutor.progress.index import EventIndex
from tutor.progress.marking import mark
from tutor.progress.spreadsheet import CsvRow, ValueCell

ATTEMPT_COLUMNS = ("question", "kind", "round", "variant", "try", "time", "hints", "outcome", "reset since", "answer")

_TRIES = ("answer", "play", "reveal")


def attempt_rows(hand_in: HandIn, questions: Mapping[str, Question | None]) -> Iterator[CsvRow]:
    """Yield a student's tries at these questions, by id. At None, which has left the course, saved verdicts stand."""
    index = EventIndex(hand_in.events)
    resets = clearing_resets(hand_in.events)
    for question_id, question in questions.items():
        saved = index.events_at(question_id)
        counting = {event.id: event for event in mark(saved, question).events}
        tries: Counter[tuple[str | None, int]] = Counter()
        hints: Counter[tuple[str | None, int]] = Counter()
        had_it = {(resets.get(event.id), event.round): event.right for event in saved if event.kind == "compare"}
        for event in saved:
            in_round = (resets.get(event.id), event.round)  # rounds are numbered afresh after a reset
            if event.kind == "hint":
                hints[in_round] += 1
            if event.kind not in _TRIES:
                continue
            tries[in_round] += 1
            given, variant = _answer_and_variant(event, question)
            yield [
                question_id,
                question.kind if question else "",
                event.round,
                variant,
                tries[in_round],
                ValueCell(readable_time(event.time)),
                hints[in_round],
                _outcome(counting.get(event.id), had_it.get(in_round)),
                "yes" if event.id in resets else "",
                given,
            ]


def _answer_and_variant(event: Event, question: Question | None) -> tuple[str, str]:
    if question is None:
        return event.text, event.variant
    if question.runs_code:  # a cell can hold neither a tab nor a carriage return
        return event.text.replace("\r\n", "\n").expandtabs(4), event.variant
    given, variant = question.read_saved(event.text, event.variant)
    return ValueCell(given) if question.takes is AnswerForm.VALUE else given, variant


def _outcome(event: Event | None, had_it: bool | None) -> str:
    if event is None:
        return "not counted"
    if event.kind == "reveal":
        return "revealed"
    if event.kind == "play":
        return "met" if event.right else "not met"
    if event.right is not None:
        return "right" if event.right else "wrong"
    if had_it is None:
        return "written"
    return "had it" if had_it else "missed it"
