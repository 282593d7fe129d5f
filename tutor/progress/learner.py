"""One learner's progress in one course: asked from memory, and saved as it changes."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tutor.core.text import counted
from tutor.course.course import Course
from tutor.course.questions import Question
from tutor.progress.disk import unique_name
from tutor.progress.drafts import current_draft, kept_drafts
from tutor.progress.events import BROWSING, Event, history, in_force, slots, timestamp
from tutor.progress.index import EventIndex
from tutor.progress.marking import Marked, find_question, key_digest, mark
from tutor.progress.owner import Owner, present_owner
from tutor.progress.rounds import RoundResult, next_round, round_results
from tutor.progress.standing import Standing, standing_after
from tutor.progress.store import Store, folder_for


class Progress:
    """A failure to save is never raised: work goes on in memory, and `save_error` says why."""

    def __init__(self, owner: Owner, store: Store | None) -> None:
        self.owner = owner
        self.save_error: OSError | None = None  # why something is in memory only, for as long as it is
        self._store = store
        self._course: Course | None = None
        self._branches: dict[str, str] = {}  # by question: where this tutor writes its draft
        self._drafted: set[int] = set()  # hashes of (question, text), for the drafts that this tutor has replaced
        self._remarked: list[str] = []  # questions found to have a new status, of which `take_warning` may tell
        events, self.file_warnings = store.load() if store else ([], [])
        self._adopt(events)

    @classmethod
    def open(cls, course_id: str, student: str | None = None) -> "Progress":
        """Load saved progress. Nothing is created until there is something to save."""
        owner = present_owner(course_id, student)
        return cls(owner, Store(folder_for(course_id, student), owner))

    @classmethod
    def in_memory(cls, student: str | None = None) -> "Progress":
        """Start progress that is never saved."""
        return cls(present_owner("", student), None)

    def use_course(self, course: Course) -> None:
        """Judge saved answers by this course's keys from now on. A lesson is read only when it is asked about."""
        self._course = course
        self._standings.clear()
        self._rounds.clear()

    @property
    def place(self) -> str | None:
        """The last step visited."""
        return self._index.place

    def visited(self, step_id: str) -> bool:
        """Say whether a step has been opened."""
        return step_id in self._index.visited

    def lessons_begun(self) -> set[str]:
        """Give the id of each lesson with a step that has been opened, or a question that has been worked on."""
        return {subject.partition("/")[0] for subject in (*self._index.visited, *self._index.by_question)}

    def questions_worked_on(self) -> set[str]:
        """Give the id of each question with an answer, a hint, a reveal or a draft."""
        return set(self._index.by_question)

    def standing(self, question_id: str) -> Standing:
        """Give where the learner stands at a question, by its present key."""
        if question_id not in self._standings:
            standing = self._standings[question_id] = standing_after(self.marked(question_id).events)
            if standing.status != standing_after(self._index.events_at(question_id)).status:
                self._remarked.append(question_id)
        return self._standings[question_id]

    def standings(self) -> Mapping[str, Standing]:
        """Give the standing at every question with an answer, a hint or a reveal, even one that has left the course."""
        touched = (
            question_id
            for question_id, events in self._index.by_question.items()
            if any(event.kind != "draft" for event in events)
        )
        return {question_id: self.standing(question_id) for question_id in touched}

    def rounds(self, question_id: str) -> Sequence[RoundResult]:
        """Give how each round of a question went, by its present key. See `round_results` for their order."""
        if question_id not in self._rounds:
            events = self.marked(question_id).events
            self._rounds[question_id] = round_results(events, self._question(question_id)) if events else []
        return self._rounds[question_id]

    def next_round(self, question_id: str) -> int:
        """Give a question's next unused round."""
        return next_round(self.rounds(question_id))

    def done_by_lesson(self) -> Counter[str]:
        """Count each lesson's questions that are done, by their saved verdicts, so that no lesson is read."""
        return Counter(
            question_id.partition("/")[0]
            for question_id, events in self._index.by_question.items()
            if any(event.kind == "answer" and (event.right or not event.graded) for event in events)
        )

    def marked(self, question_id: str) -> Marked:
        """Give a question's events under its present key, and what that key has changed."""
        events = self._index.events_at(question_id)
        if not events:
            return Marked()
        return mark(events, self._question(question_id))

    def draft(self, question_id: str) -> str | None:
        """Give the text to go on from: the latest draft, or code that was sent since."""
        return current_draft(self._index.events_at(question_id), self._is_code(question_id))

    def drafts(self, question_id: str) -> list[str]:
        """Give every version of a question's draft that is kept and is not blank, the current one first."""
        return [event.text for event in self.draft_events(question_id)]

    def draft_events(self, question_id: str) -> list[Event]:
        """Give the event that saved each of `drafts`."""
        return kept_drafts(self._index.events_at(question_id), self._is_code(question_id))

    def looks(self, step_id: str) -> Mapping[int, str]:
        """Give the settings at which each of a step's samples was first unsealed, by seed, in the order of looking."""
        return dict(self._index.looks.get(step_id, {}))

    def preference(self, name: str) -> str | None:
        """Give a preference's value, if it has been set."""
        return self._index.preferences.get(name)

    def events(self) -> list[Event]:
        """Give the whole history as it was saved, with what resets have cleared."""
        return history(self._events.values())

    def take_warning(self) -> str | None:
        """Give the next thing to tell the learner, once: of files that could not be loaded, or of a corrected key."""
        if self.file_warnings:
            return self.file_warnings.pop(0)
        untold = []
        while self._remarked:
            question = self._question(self._remarked.pop(0))
            if question and self.preference(f"told of {question.id}") != key_digest(question):
                self.prefer(f"told of {question.id}", key_digest(question))
                untold.append(question.id)
        if not untold:
            return None
        return f"A correction to the course changed your status at {counted(len(untold), 'question')}; see `progress`."

    def visit(self, step_id: str) -> None:
        """Record that a step is open, which makes it the place to resume."""
        self._record("visit", step_id)

    def answer(self, question_id: str, given: str, right: bool | None, graded: bool = True, **fields: Any) -> None:
        """Record an answer with its verdict, which is None if nobody checks it, and any more fields of an `Event`."""
        question = self._question(question_id)
        key = key_digest(question) if question else ""
        right = None if right is None else bool(right)  # JSON would refuse numpy's bool
        draft = self.draft(question_id)
        self._record("answer", question_id, text=given, right=right, graded=graded, key=key, **fields)
        if draft and self._is_code(question_id) and hash((question_id, given)) in self._drafted:
            self._write_draft(question_id, draft)  # it was edited while the code ran, so it is the later text

    def play(self, question_id: str, given: str, is_met: bool, round: int) -> None:
        """Record one commit of a run. The run as a whole is an answer."""
        self._record("play", question_id, text=given, right=is_met, round=round)

    def compare(self, question_id: str, had_it: bool, round: int = 0) -> None:
        """Record whether the learner says that their sentence had the model answer's point."""
        self._record("compare", question_id, right=had_it, round=round)

    def hint(self, question_id: str, round: int = 0) -> None:
        """Record that a hint was shown."""
        self._record("hint", question_id, round=round)

    def reveal(self, question_id: str, **fields: Any) -> None:
        """Record that the solution was shown, with any more fields of an `Event`."""
        self._record("reveal", question_id, **fields)

    def save_draft(self, question_id: str, text: str) -> None:
        """Save unsent text or code, in place of what this tutor last saved for the question. "" clears it.

        Going back to another of `drafts` is no edit, so then what this tutor last saved is kept too.
        """
        current = self.draft(question_id) or ""
        if text == current:
            return
        if text in self.drafts(question_id):
            self._branches.pop(question_id, None)
        self._drafted.add(hash((question_id, current)))
        self._write_draft(question_id, text)

    def look(self, step_id: str, seed: int, settings_text: str) -> None:
        """Record that a sample was unsealed at these settings. Only the first look at each sample counts."""
        if seed not in self.looks(step_id):
            self._record("look", step_id, text=settings_text, seed=int(seed))

    def prefer(self, name: str, value: str) -> None:
        """Set a preference."""
        if value != self.preference(name):
            self._record("prefer", name, text=value)

    def reset(self, lesson_id: str | None) -> None:
        """Start a lesson, or the course, again. The earlier events stay in the log.

        Looks stay in force: a test risk that has been seen can't be unseen.
        """
        work = [event for event in in_force(self.events()) if event.lesson_id is not None and event.kind != "look"]
        if cleared := [event.id for event in work if lesson_id in (None, event.lesson_id)]:
            self._record("reset", lesson_id or "", text=" ".join(cleared))
            self._adopt(self.events())

    def merge(self, events: Iterable[Event]) -> list[Event]:
        """Take in events from elsewhere, and give those that were new."""
        known = {event.id for event in self._events.values()}
        unknown = [event for event in events if event.id not in known]
        self._adopt(history([*self._events.values(), *unknown]))
        added = [event for event in self.events() if event.id not in known]
        if added:
            self._save(added)
        return added

    def retry_save(self) -> bool:
        """Try again to save whatever is unsaved, and say whether all is saved now."""
        if self.save_error:
            self._save([])
        return self.save_error is None

    def _question(self, question_id: str) -> Question | None:
        return find_question(self._course, question_id) if self._course else None

    def _is_code(self, question_id: str) -> bool:
        question = self._question(question_id)
        return question is not None and question.runs_code

    def _write_draft(self, question_id: str, text: str) -> None:
        self._record("draft", question_id, text=text, branch=self._branches.setdefault(question_id, unique_name()))

    def _adopt(self, events: Sequence[Event]) -> None:
        self._events = slots(events)
        self._index = EventIndex(in_force(events))
        self._standings: dict[str, Standing] = {}  # worked out when first asked for
        self._rounds: dict[str, list[RoundResult]] = {}  # likewise
        self._order = events[-1].order if events else 0

    def _record(self, kind: str, subject: str, **fields: Any) -> None:
        now = time.time()
        self._order = max(int(now * 1e6), self._order + 1)
        event = Event(self._order, unique_name(), timestamp(now), kind, subject, **fields)
        self._events |= slots([event])
        self._index.add(event)
        self._standings.pop(subject, None)
        self._rounds.pop(subject, None)
        is_keystroke = kind == "draft" and not self._is_code(subject)  # an answer is saved at every key; code is not
        self._save([event], sync=kind not in BROWSING and not is_keystroke)

    def _save(self, events: Sequence[Event], sync: bool = True) -> None:
        if not self._store:
            return
        try:
            self._store.add(events, sync)
        except OSError as error:
            self.save_error = error
        else:
            self.save_error = None
