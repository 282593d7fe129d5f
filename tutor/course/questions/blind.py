"""Commits that take no thought: staying put, or holding the keys of one knob or two. None may answer a `decide`."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from tutor.core.errors import TutorError
from tutor.core.experiment import TEST_SET
from tutor.core.knobs import Dial, Settings
from tutor.course.questions.base import Question
from tutor.course.questions.decide import DecideQuestion
from tutor.course.questions.goal import RESAMPLES
from tutor.course.questions.variants import Variant

RUN_SAMPLES = 30  # on which a blind commit's chance in a run is measured
MOST_BLIND_RUNS = 0.1  # the share of runs that one blind commit may win


class BlindCommit(NamedTuple):
    how: str
    variant: Variant
    is_right: bool
    is_a_pick: bool  # among named choices that the question is about, which have no end to hold a key to


@lru_cache(maxsize=64)
def blind_commits(question: Question) -> list[BlindCommit]:
    """Try each blind commit in each variant, and for a run on many samples. Only a `decide` has any."""
    if not isinstance(question, DecideQuestion):
        return []
    return [
        _tried(question, change, dealt)
        for variant in question.variants
        for dealt in _samples(question, variant)
        for change in ({}, *_held_changes(question, variant), *_corners(question, variant))
    ]


def blind_faults(question: Question) -> Iterator[TutorError]:
    """Yield a fault for each blind commit that is right in any variant, or that wins too many runs."""
    alike: dict[str, list[BlindCommit]] = defaultdict(list)
    for commit in blind_commits(question):
        if not commit.is_a_pick:
            alike[commit.how].append(commit)
    for how, commits in alike.items():
        right = [commit for commit in commits if commit.is_right]
        chance = question.run.chance(fmean(commit.is_right for commit in commits))
        if right and question.run.length == 1:
            cause = f"{how} is right{question.where(right[0].variant)} ({len(right)} of {len(commits)} such commits)"
            remedy = "bound `reach` on both sides, or add that knob to `keep`"
            yield TutorError(cause, remedy, question.block.place("reach"))
        elif chance > MOST_BLIND_RUNS:
            cause = f"{how} wins {chance:.0%} of runs"
            yield TutorError(cause, "ask for more samples to be met", question.block.place("run"))


def _tried(question: DecideQuestion, change: Settings, variant: Variant) -> BlindCommit:
    panel = question.panel.under(variant)
    if not change:
        how = "staying put"
    elif "seed" in change:
        how = "drawing a new sample"
    elif len(change) > 1:
        how = f"holding two keys until {panel.spell(change)}"
    else:
        how = f"holding a key until {panel.spell(change)}"
    is_a_pick = any(name in question.answer and not isinstance(panel.knobs[name], Dial) for name in change)
    return BlindCommit(how, variant, is_right=question.is_met_by(change, variant), is_a_pick=is_a_pick)


def _samples(question: Question, variant: Variant) -> list[Variant]:
    if question.run.length == 1:
        return [variant]
    first = question.settings_at(variant)["seed"]
    count = max(1, RUN_SAMPLES // len(question.variants))
    return [{**variant, "seed": seed} for seed in question.panel.seeds_from(first, count)]


def _held_changes(question: DecideQuestion, variant: Variant) -> Iterator[Settings]:
    start = question.settings_at(variant)
    for name in start:
        if name in (*question.kept(variant), TEST_SET.name):
            continue
        changes = [change for change in question.held(name, variant) if change[name] != start[name]]
        if name != "seed":
            yield from changes
        elif not question.has_one_look:  # there, every round may have a new sample anyway
            yield from changes[: max(2, RESAMPLES // len(question.variants))]


def _corners(question: DecideQuestion, variant: Variant) -> Iterator[Settings]:
    """Yield each change that takes two free dials to an end. A run, which costs many samples, is spared them."""
    if question.run.length > 1:
        return
    knobs = question.panel.under(variant).knobs
    held = _held_changes(question, variant)
    ends = [(name, end) for change in held for name, end in change.items() if name != "seed"]
    for pair in combinations([(name, end) for name, end in ends if isinstance(knobs[name], Dial)], 2):
        if len(corner := dict(pair)) == 2:
            yield corner
