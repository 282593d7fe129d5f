"""What one student is doing, going by their saved events."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tutor.core.text import counted
from tutor.course.lesson import Step
from tutor.course.questions import Question
from tutor.progress.activity import moment_of
from tutor.progress.events import QUESTION_KINDS, Event, in_force
from tutor.progress.handins import HandIn
from tutor.progress.index import EventIndex
from tutor.progress.marking import mark
from tutor.progress.rounds import RoundResult, round_results

STUCK_MISSES = 3
STUCK_SECONDS = 10 * 60  # on a step with an open question, without closing one
STUCK_SECONDS_AFTER_TROUBLE = 5 * 60  # since a wrong try or a hint
STUCK_RULE = "Stuck: 3 wrong tries, 5 min since a miss or a hint, or 10 min with no answer."
SITTING_GAP_SECONDS = 20 * 60  # a longer silence ends a sitting


@dataclass(frozen=True)
class Trouble:
    """An open question, and when it counts as one that the student is stuck on."""

    question: Question
    misses: int
    hints: int
    stuck_from: float  # in seconds of the epoch

    def describe(self) -> str:
        """Say what has been tried, in a few words."""
        parts = []
        if self.misses:
            parts.append(f"{self.misses} wrong")
        if self.hints:
            parts.append(counted(self.hints, "hint"))
        return ", ".join(parts) or "no try"


class StudentWork:
    """One hand-in, less what a reset has cleared. Each thing is worked out once, when it is first asked for."""

    def __init__(self, hand_in: HandIn, steps: Mapping[str, Step]) -> None:
        self.hand_in = hand_in
        self._steps = steps
        self._events = [event for event in in_force(hand_in.events) if event.lesson_id is not None]
        self._rounds: dict[str, list[RoundResult]] = {}
        self.step_id = _step_of(self._events[-1]) if self._events else ""
        self.last_seen = _seconds(hand_in.events[-1]) if hand_in.events else 0.0

    @cached_property
    def sitting_since(self) -> float:
        """When the latest run of work with no long silence began."""
        since = self.last_seen
        for seconds in map(_seconds, reversed(self.hand_in.events)):
            if since - seconds > SITTING_GAP_SECONDS:
                break
            since = min(since, seconds)
        return since

    @cached_property
    def arrived(self) -> float:
        """When they came to their present step."""
        return _seconds(self._on_this_step[0]) if self._on_this_step else self.last_seen

    def rounds(self, question: Question) -> list[RoundResult]:
        """Give how each round of a question went, by its present key."""
        events = self._index.events_at(question.id)
        if events and question.id not in self._rounds:
            self._rounds[question.id] = round_results(mark(events, question).events, question)
        return self._rounds.get(question.id, [])

    def trouble(self, on_since: float) -> Trouble | None:
        """Give the open question of their step that they last worked on, or else its first."""
        if self._open_round is None:
            return None
        question, result = self._open_round
        closings = [_seconds(event) for event in self._on_this_step if event.closes]
        stuck_from = max(on_since, self.arrived, *closings) + STUCK_SECONDS
        misses = len(result.tries)
        if misses >= STUCK_MISSES:
            stuck_from = 0.0
        elif misses or result.hints:
            setbacks = (event for event in self._index.events_at(question.id) if event.kind in ("answer", "hint"))
            began = next(_seconds(event) for event in setbacks if event.round == result.number)
            stuck_from = min(stuck_from, max(on_since, self.arrived, began) + STUCK_SECONDS_AFTER_TROUBLE)
        return Trouble(question=question, misses=misses, hints=result.hints, stuck_from=stuck_from)

    @cached_property
    def _index(self) -> EventIndex:
        return EventIndex(self._events)

    @cached_property
    def _on_this_step(self) -> Sequence[Event]:
        start = len(self._events)
        while start and _step_of(self._events[start - 1]) == self.step_id:
            start -= 1
        return self._events[start:]

    @cached_property
    def _open_round(self) -> tuple[Question, RoundResult] | None:
        step = self._steps.get(self.step_id)
        asked = {one.id: one for one in step.questions if self.hand_in.owner.is_asked(one)} if step else {}
        work = [event for event in self._on_this_step if event.subject in asked and event.kind != "draft"]
        if work:
            question = asked[work[-1].subject]
            for result in self.rounds(question):
                if result.number == work[-1].round and not result.ending:
                    return question, result
            if work[-1].round:  # they came here to practise, and not to do the step
                return None
        for question in asked.values():
            rounds = self.rounds(question)
            if not any(result.ending for result in rounds):
                return question, rounds[0] if rounds else RoundResult(0)
        return None


def _step_of(event: Event) -> str:
    return event.subject.rpartition("/")[0] if event.kind in QUESTION_KINDS else event.subject


def _seconds(event: Event) -> float:
    return moment_of(event.time).timestamp()
