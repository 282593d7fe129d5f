"""Which round each of a step's questions is at, and whether it is open."""

from tutor.course.questions import Question, Variant, Verdict
from tutor.progress import Progress
from tutor.progress.rounds import RoundResult
from tutor.study.attempt import Attempt, TextFiller
from tutor.study.seal import Seal

_MOST_DEALT = 20  # unseen samples in which to look for a fair one


class StepRounds:
    """A question is at the round that it was last tried in, unless it has been opened at another during this visit."""

    def __init__(self, progress: Progress, seal: Seal) -> None:
        self._progress = progress
        self._seal = seal
        self._opened: dict[Question, int] = {}

    def open(self, question: Question, number: int) -> None:
        """Open a question at a round, whatever its status."""
        self._opened[question] = number

    def close(self, question: Question) -> None:
        """Let a question's saved status speak for it again."""
        self._opened.pop(question, None)

    def is_open(self, question: Question) -> bool:
        """Say whether a question is waiting for an answer."""
        return question in self._opened or self._progress.standing(question.id).is_open

    def number(self, question: Question) -> int:
        """Give the round that a question is open at, or else the one that last closed it."""
        if question in self._opened:
            return self._opened[question]
        tried = [result for result in self._progress.rounds(question.id) if result.tries]
        if not self.is_open(question):
            tried = [result for result in tried if result.ending]
        elif question.has_one_look:  # a round that was lost can't be gone on with
            return self._progress.next_round(question.id)
        return tried[-1].number if tried else 0

    def result(self, question: Question, number: int) -> RoundResult:
        """Give what has been done in a round."""
        results = self._progress.rounds(question.id)
        return next((result for result in results if result.number == number), RoundResult(number))

    def variant(self, question: Question) -> Variant:
        """Give the variant of a question's round. A closed one's is the one that was answered, while that exists."""
        number = self.number(question)
        variant = question.variant_for(self._progress.owner.learner, number)
        if self.is_open(question):
            return self._on_unseen_sample(question, variant) if question.has_one_look else variant
        ending = self.result(question, number).ending
        saved = question.read_variant(ending.variant) if ending else None
        return variant if saved is None else saved

    def attempt(self, question: Question, is_open: bool, fill: TextFiller) -> Attempt:
        """Take up a question's round where it was left."""
        number = self.number(question)
        result = self.result(question, number)
        verdict = None if is_open else self._verdict(question)
        return Attempt(
            question=question,
            round=number,
            variant=self.variant(question),
            fill=fill,
            is_open=is_open,
            hints=result.hints,
            verdict=verdict,
            plays=tuple(result.plays),
            was_a_goal=question.needs_commit and verdict is not None and not result.tries,
            had_it=None if is_open else result.had_it,
        )

    def _verdict(self, question: Question) -> Verdict | None:
        """Give the verdict that closed a question, or None if it was revealed."""
        ending = self.result(question, self.number(question)).ending
        if ending is None:  # it was solved as a goal, and now wants a commit
            standing = self._progress.standing(question.id)
            return Verdict(True, standing.given) if standing.status == "solved" else None
        return Verdict(ending.right, ending.text) if ending.kind == "answer" else None

    def _on_unseen_sample(self, question: Question, variant: Variant) -> Variant:
        start = question.settings_at(variant)
        seen = self._seal.seen_seeds(start)
        if start["seed"] not in seen:
            return variant
        seeds = question.panel.seeds_from(start["seed"], len(seen) + _MOST_DEALT)
        dealt = [{**variant, "seed": seed} for seed in seeds if seed not in seen]
        return next(filter(question.is_fair, dealt), dealt[0] if dealt else variant)
