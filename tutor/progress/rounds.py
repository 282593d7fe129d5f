"""How each round of a question went."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tutor.course.questions import Question
from tutor.progress.events import Event


@dataclass
class RoundResult:
    """What a learner did in one round."""

    number: int
    hints: int = 0
    tries: list[Event] = field(default_factory=list)  # its answers and reveals, in order
    plays: list[bool] = field(default_factory=list)  # of an unfinished run of commits: whether each was met
    had_it: bool | None = None  # of a sentence: what the learner said on seeing the model answer

    @property
    def right_first_time(self) -> bool | None:
        """Whether the first try was right, which a reveal is not. None until there is one, and for a sentence."""
        if not self.tries:
            return None
        return self.tries[0].right if self.tries[0].kind == "answer" else False

    @property
    def ending(self) -> Event | None:
        """The last try that closed the question."""
        closing = [one for one in self.tries if one.closes]
        return closing[-1] if closing else None


def round_results(events: Iterable[Event], question: Question | None) -> list[RoundResult]:
    """Sort one question's marked events into rounds: those with a try first, in the order of their first tries.

    What was tried at a goal is no try at the `decide` that it has become.
    """
    needs_commit = question is not None and question.needs_commit
    results: dict[int, RoundResult] = {}
    tried = []
    for event in events:
        is_try = event.kind in ("answer", "reveal")
        if event.kind == "draft" or (is_try and needs_commit and not event.committed):
            continue
        result = results.setdefault(event.round, RoundResult(event.round))
        if is_try:
            if not result.tries:
                tried.append(result)
            result.tries.append(event)
            result.plays.clear()
        elif event.kind == "hint":
            result.hints += 1
        elif event.kind == "play":
            result.plays.append(bool(event.right))
        elif event.kind == "compare":
            result.had_it = event.right
    return [*tried, *(result for result in results.values() if not result.tries)]


def next_round(results: Sequence[RoundResult]) -> int:
    """Give the round after the highest that has had a try."""
    return max((result.number + 1 for result in results if result.tries), default=0)
