"""Marks and scores. They come from first tries, and more practice never lowers one."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from math import fsum
from typing import NamedTuple

from tutor.course.questions import Question
from tutor.progress.activity import moment_of
from tutor.progress.rounds import RoundResult

RUN = 3  # the rounds in a row that make up for a first round that was missed
REST = timedelta(hours=8)  # until this has passed, a problem's answer has only just been seen


class PlayedRound(NamedTuple):
    """A round that has had a try."""

    result: RoundResult
    began: datetime
    ended: datetime
    problem: str  # rounds that share this have the same answer
    is_fresh: bool  # no round with the same answer had a try within REST before it


def was_known(result: RoundResult) -> bool | None:
    """Say whether a round's first try was right or, for a sentence, whether the learner said so, if they did."""
    right = result.right_first_time
    return result.had_it if right is None else right


def problem_of(question: Question, spelt_variant: str) -> str:
    """Name what a variant asks. All variants ask the same, where the answer reads nothing from the panel."""
    return spelt_variant if question.judged_by else ""


def played_rounds(question: Question, rounds: Iterable[RoundResult]) -> Iterator[PlayedRound]:
    """Yield the rounds that have had a try, in the order of their first tries."""
    tries = sorted(((one, result) for result in rounds for one in result.tries), key=lambda pair: pair[0].order)
    last_seen: dict[str, datetime] = {}
    for one, result in tries:
        moment = moment_of(one.time)
        problem = problem_of(question, one.variant)
        if one is result.tries[0]:
            is_fresh = problem not in last_seen or moment - last_seen[problem] >= REST
            ended = moment_of(result.tries[-1].time)
            yield PlayedRound(result=result, began=moment, ended=ended, problem=problem, is_fresh=is_fresh)
        last_seen[problem] = moment


def first_tries(rounds: Iterable[PlayedRound]) -> list[bool]:
    """List whether each fresh round was right at its first try. The others count neither way."""
    return [bool(played.result.right_first_time) for played in rounds if played.is_fresh]


def mark_of(tries: Sequence[bool]) -> float:
    """Give the mark for a question's `first_tries`: 1 if the first was right, and else the best share of a run."""
    if not tries:
        return 0.0
    if tries[0]:
        return 1.0
    return max(sum(tries[start : start + RUN]) for start in range(len(tries))) / RUN


def score_of(marks: Sequence[float]) -> float | None:
    """Give 100 times the mean mark, to one decimal place. None if there are no marks."""
    return round(100 * fsum(marks) / len(marks), 1) if marks else None
