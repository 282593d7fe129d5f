"""Where a learner stands after a run of events."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tutor.progress.events import Event, in_force

Status = Literal["solved", "missed", "revealed", "answered"]


@dataclass(frozen=True)
class Standing:
    status: Status | None = None
    attempts: int = 0
    hints: int = 0
    given: str = ""  # the last answer
    right: bool | None = None  # of the last answer


UNTOUCHED = Standing()


def status_after(status: Status | None, event: Event) -> Status | None:
    """Solved is for good, even after a reveal: that is what the review round is for."""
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


class State:
    def __init__(self, events: Sequence[Event]) -> None:
        self.place: str | None = None
        self.visited: set[str] = set()
        self.standings: dict[str, Standing] = {}
        self.drafts: dict[str, str] = {}
        self.preferences: dict[str, str] = {}
        for event in in_force(events):
            self.apply(event)

    def apply(self, event: Event) -> None:
        match event.kind:
            case "visit":
                self.place = event.subject
                self.visited.add(event.subject)
            case "draft":
                self.drafts[event.subject] = event.text
            case "prefer":
                self.preferences[event.subject] = event.text
            case "answer" | "hint" | "reveal":
                self.standings[event.subject] = _standing_after(self.standings.get(event.subject, UNTOUCHED), event)


def _standing_after(before: Standing, event: Event) -> Standing:
    status = status_after(before.status, event)
    if event.kind == "answer":
        return Standing(status, before.attempts + 1, before.hints, event.text, event.right)
    return replace(before, status=status, hints=before.hints + (event.kind == "hint"))
