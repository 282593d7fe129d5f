"""Where a learner stands at one question."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from tutor.progress.events import Event

Status = Literal["solved", "missed", "revealed", "answered"]


@dataclass(frozen=True)
class Standing:
    """A question's status, with what led to it."""

    status: Status | None = None
    attempts: int = 0
    hints: int = 0
    given: str = ""  # the last answer
    right: bool | None = None  # of the last answer

    @property
    def is_open(self) -> bool:
        """Whether the question is still to be answered, solved or revealed."""
        return self.status in (None, "missed")


def standing_after(events: Iterable[Event]) -> Standing:
    """Replay one question's events, which come in order."""
    standing = Standing()
    for event in events:
        status = status_after(standing.status, event)
        if event.kind == "answer":
            attempts = standing.attempts + 1
            standing = replace(standing, status=status, attempts=attempts, given=event.text, right=event.right)
        elif event.kind == "hint":
            standing = replace(standing, hints=standing.hints + 1)
        else:
            standing = replace(standing, status=status)
    return standing


def status_after(status: Status | None, event: Event) -> Status | None:
    """Give the status after one more event. A right answer solves for good, even after the solution was shown."""
    if status == "solved":
        return status
    if event.kind == "reveal":
        return status if status == "answered" else "revealed"
    if event.kind != "answer":
        return status
    if not event.graded:
        return "answered"
    if event.right:
        return "solved"
    return status if status == "revealed" else "missed"
