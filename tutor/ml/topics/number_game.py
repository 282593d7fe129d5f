"""The number game: guess a secret set of numbers in 1 ... 100 from examples of it.

A hypothesis h is a rule, such as "even", with some exceptions: numbers put in or left out. An example is uniform on
h or, with chance η, a stray that is uniform on all 100 numbers:

    p(z | h) = (1 − η) · [z in h] / size(h) + η / 100

At η = 0 the likelihood of n examples is (1 / size(h))ⁿ if h holds them all, and otherwise 0. A set is a mask (100,).
"""

from dataclasses import dataclass
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.sample import Flags
from tutor.ml.streams import Purpose, stream

Integers = NDArray[np.int_]

LARGEST = 100
NUMBERS = np.arange(1, LARGEST + 1)
RULES: dict[str, Flags] = {
    "powers of 2": np.isin(NUMBERS, 2 ** np.arange(1, 7)),
    "even": NUMBERS % 2 == 0,
    "odd": NUMBERS % 2 == 1,
    "squares": np.isin(NUMBERS, NUMBERS**2),
    "primes": (NUMBERS[:, None] % NUMBERS == 0).sum(axis=1) == 2,
    **{f"mult. of {factor}": NUMBERS % factor == 0 for factor in (3, 4, 5, 7, 10)},
    "powers of 3": np.isin(NUMBERS, 3 ** np.arange(1, 5)),
    "1 to 20": NUMBERS <= 20,
    "1 to 50": NUMBERS <= 50,
    "51 to 100": NUMBERS > 50,
    "any number": NUMBERS > 0,
}
RULE_NAMES = list(RULES)
RULE_SETS = np.array(list(RULES.values()))  # (rules, 100)


class Hypothesis(NamedTuple):
    """A rule with the best choice of so many exceptions. It is also an index into the arrays of BestHypotheses."""

    rule: int  # a position in RULES
    exceptions: int


@dataclass(frozen=True, eq=False)
class BestHypotheses:
    """For each rule and each number of exceptions 0 ... D, the hypothesis with the highest likelihood."""

    log_likelihood: Array  # (rules, D + 1)
    added: Integers  # (rules, D + 1): how many of the exceptions put a number in
    to_add: Integers  # (rules, D): positions in NUMBERS, the best first
    to_drop: Integers

    def members(self, hypothesis: Hypothesis) -> Flags:
        """Give the set that a hypothesis stands for."""
        added = self.added[hypothesis]
        dropped = hypothesis.exceptions - added
        members: Flags = RULE_SETS[hypothesis.rule].copy()
        members[self.to_add[hypothesis.rule, :added]] = True
        members[self.to_drop[hypothesis.rule, :dropped]] = False
        return members


def draw_examples(secret: Flags, stray: float, seed: int, n: int) -> Integers:
    """Draw n examples. A larger n adds to the same sample, and a larger chance turns more of them into strays."""
    which_member, chance, which_stray = stream(seed, Purpose.GAME_EXAMPLES).random((n, 3)).T
    members = NUMBERS[secret]
    faithful = members[(which_member * members.size).astype(int)]
    strays = NUMBERS[(which_stray * LARGEST).astype(int)]
    return np.asarray(np.where(chance < stray, strays, faithful))


def chances(members: Flags, stray: float) -> Array:
    """Give p(z | h) for each number z: (..., 100)."""
    sizes = members.sum(axis=-1, keepdims=True)
    return np.asarray(np.where(members, (1 - stray) / sizes, 0) + stray / LARGEST)


def log_loss(shares: Array, predicted: Array) -> Array:
    """Average −ln predicted(z), where z falls on the numbers in these shares (100,)."""
    is_seen = shares > 0
    return np.asarray(-np.log(predicted[..., is_seen]) @ shares[is_seen])


def count_hypotheses(exceptions: int) -> int:
    """Count the ways to choose a rule and at most this many exceptions. Some of them describe the same set."""
    return len(RULES) * sum(comb(LARGEST, count) for count in range(exceptions + 1))


def likeliest(counts: Integers, stray: float, most: int) -> BestHypotheses:
    """Search exactly for each rule's best exceptions, up to `most`, given how often each number was seen (100,).

    The likelihood depends only on a set's size and on how many examples it holds. So it is best to put in the numbers
    seen most often and to leave out those seen least often, and only how many of each remains to be tried.
    """
    n = counts.sum()
    # A number that can't be added, or dropped, gets a key that sorts it last.
    to_add = np.argsort(np.where(RULE_SETS, 1, -counts), kind="stable")[:, :most]
    to_drop = np.argsort(np.where(RULE_SETS, counts, n + 1), kind="stable")[:, :most]
    gained = np.cumulative_sum(counts[to_add], axis=1, include_initial=True)
    lost = np.cumulative_sum(counts[to_drop], axis=1, include_initial=True)

    # From here on, the axes are the rule, the number of exceptions, and how many of those put a number in.
    exceptions, added = np.indices((most + 1, most + 1))
    dropped = exceptions - added
    rule_size = RULE_SETS.sum(axis=1)[:, None, None]
    size = rule_size + added - dropped
    hits = (RULE_SETS @ counts)[:, None, None] + gained[:, added] - lost[:, dropped]
    is_possible = (dropped >= 0) & (dropped <= rule_size) & (added <= LARGEST - rule_size) & (size > 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        from_hits = hits * np.log((1 - stray) / size + stray / LARGEST)
        from_strays = np.where(hits < n, (n - hits) * np.log(stray / LARGEST), 0)
        scores = np.where(is_possible, from_hits + from_strays, -np.inf)
    return BestHypotheses(
        log_likelihood=scores.max(axis=-1),
        added=scores.argmax(axis=-1),
        to_add=to_add,
        to_drop=to_drop,
    )


def log_priors(most: int, penalty: float) -> Array:
    """Give the log prior of 0 ... `most` exceptions against that of none, when each divides it by `penalty`."""
    return np.asarray(-np.arange(most + 1) * np.log(penalty))


def ranked(log_posterior: Array) -> list[Hypothesis]:
    """List the hypotheses by falling posterior (rules, D + 1).

    Of equals, the one with fewer exceptions comes first, and then the earlier rule.
    """
    by_exceptions = log_posterior.T.round(9)  # so that rounding error breaks no tie
    hypotheses = _all_hypotheses(most=len(by_exceptions) - 1)
    return [hypotheses[place] for place in np.argsort(-by_exceptions, axis=None, kind="stable").tolist()]


@cache
def _all_hypotheses(most: int) -> list[Hypothesis]:
    return [Hypothesis(rule, exceptions) for exceptions in range(most + 1) for rule in range(len(RULES))]
