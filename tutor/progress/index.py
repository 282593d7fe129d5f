"""Events, filed by what they are about."""

from collections.abc import Iterable, Sequence

from tutor.progress.events import QUESTION_KINDS, Event


class EventIndex:
    """Files events as they come, which must be in order."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.place: str | None = None
        self.visited: set[str] = set()
        self.preferences: dict[str, str] = {}
        self.looks: dict[str, dict[int, str]] = {}  # by step, and then by seed
        self.by_question: dict[str, list[Event]] = {}
        for event in events:
            self.add(event)

    def add(self, event: Event) -> None:
        """File one more event."""
        if event.kind in QUESTION_KINDS:
            events = self.by_question.setdefault(event.subject, [])
            if event.kind == "draft":
                events[:] = [earlier for earlier in events if (earlier.kind, earlier.branch) != ("draft", event.branch)]
            events.append(event)
        elif event.kind == "visit":
            self.place = event.subject
            self.visited.add(event.subject)
        elif event.kind == "prefer":
            self.preferences[event.subject] = event.text
        elif event.kind == "look" and event.seed is not None:
            self.looks.setdefault(event.subject, {}).setdefault(event.seed, event.text)

    def events_at(self, question_id: str) -> Sequence[Event]:
        """Give a question's answers, hints, reveals and drafts, in order."""
        return self.by_question.get(question_id, ())
