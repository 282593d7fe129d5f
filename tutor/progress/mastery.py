"""How well a learner knows each question and lesson, and what is due."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from tutor.course.questions import AnswerForm, Question
from tutor.progress.activity import LONG_AGO, present_moment
from tutor.progress.learner import Progress
from tutor.progress.marks import REST, first_tries, mark_of, played_rounds, problem_of, score_of, was_known
from tutor.progress.rounds import RoundResult


@dataclass(frozen=True)
class Recall:
    """What a learner's rounds say of one question."""

    mark: float = 0.0
    is_tried: bool = False
    is_weak: bool = False  # its last round was not known at the first try
    due: datetime | None = None
    seen: dict[str, datetime] = field(default_factory=dict)  # the last try at each of its problems

    @property
    def last_seen(self) -> datetime:
        return max(self.seen.values(), default=LONG_AGO)

    def is_due(self, now: datetime) -> bool:
        """Say whether practice would ask it now: it is weak, or its time has come."""
        return self.is_weak or (self.due is not None and self.due <= now)


@dataclass(frozen=True)
class MasterySummary:
    """How a group of questions stands."""

    score: float | None = None  # None if none is graded
    is_tried: bool = False  # a graded one has had a try
    due: int = 0

    @property
    def percentage(self) -> str:
        """The score as it is shown, rounded down so that 100% means all. Empty until something graded is tried."""
        return f"{int(self.score)}%" if self.score is not None and self.is_tried else ""


class Mastery:
    """Replays a question's rounds when it is first asked about, and again only once they have changed."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._recalls: dict[str, tuple[Sequence[RoundResult], Recall]] = {}

    def recall(self, question: Question) -> Recall:
        """Give what is known of one question."""
        rounds = self._progress.rounds(question.id)
        kept = self._recalls.get(question.id)
        if kept is None or kept[0] is not rounds:
            kept = self._recalls[question.id] = (rounds, self._replay(question, rounds))
        return kept[1]

    def summary(self, questions: Iterable[Question]) -> MasterySummary:
        """Sum up those of these questions that this learner is asked."""
        now = present_moment()
        recalls = {question: self.recall(question) for question in questions if self._progress.owner.is_asked(question)}
        graded = [recall for question, recall in recalls.items() if question.graded]
        return MasterySummary(
            score=score_of([recall.mark for recall in graded]),
            is_tried=any(recall.is_tried for recall in graded),
            due=sum(recall.is_due(now) for recall in recalls.values()),
        )

    def fresh_round(self, question: Question) -> int:
        """Give the round to practise: the next unused, unless that has the variant of the last one tried."""
        number = self._progress.next_round(question.id)
        tried = [result for result in self._progress.rounds(question.id) if result.tries]
        if not tried or len(question.variants) == 1:
            return number
        last = max(tried, key=lambda result: result.tries[-1].order)
        return number + 1 if self._spelt_variant(question, number) == last.tries[-1].variant else number

    def is_resting(self, question: Question) -> bool:
        """Say whether the answer of a question's `fresh_round` has only just been seen, so that it would not count."""
        seen = self.recall(question).seen
        if not seen:
            return False
        problem = problem_of(question, self._spelt_variant(question, self.fresh_round(question)))
        return present_moment() - seen.get(problem, LONG_AGO) < REST

    def _spelt_variant(self, question: Question, number: int) -> str:
        return question.spell_variant(question.variant_for(self._progress.owner.learner, number))

    def _replay(self, question: Question, rounds: Sequence[RoundResult]) -> Recall:
        played = list(played_rounds(question, rounds))
        if not played:
            return Recall()
        mark = mark_of(first_tries(played))
        seen = {one.problem: one.ended for one in played}
        if self._is_finished_with(question, mark):
            return Recall(mark=mark, is_tried=True, seen=seen)
        from tutor.progress.schedule import due_time  # so that only those with something to schedule import fsrs

        is_weak = was_known(played[-1].result) is False
        return Recall(mark=mark, is_tried=True, is_weak=is_weak, due=due_time(played), seen=seen)

    def _is_finished_with(self, question: Question, mark: float) -> bool:
        """Say whether a question has no more to teach: a goal that is met, or code that has its full mark."""
        if is_exploration(question):
            return self._progress.standing(question.id).status == "solved"
        return question.runs_code and mark == 1


def is_exploration(question: Question) -> bool:
    """Say whether a question is a goal, which is met by exploring and not by knowing."""
    return question.takes is AnswerForm.KNOBS and not question.graded
