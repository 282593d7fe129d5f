"""The number game: guess a secret set of numbers in 1 ... 100 from examples of it.

A hypothesis h is a rule, such as "even", with some exceptions: numbers put in or left out. An example is uniform on
h or, with chance η, a stray that is uniform on all 100 numbers:

    p(z | h) = (1 − η) · [z in h] / size(h) + η / 100

At η = 0 the likelihood of n examples is (1 / size(h))ⁿ if h holds them all, and otherwise 0. A set is a mask (100,).
"""

from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.streams import Purpose, stream

Mask = NDArray[np.bool_]
Whole = NDArray[np.int_]

LARGEST = 100
NUMBERS = np.arange(1, LARGEST + 1)
RULES: dict[str, Mask] = {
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


@dataclass(frozen=True, eq=False)
class Likeliest:
    """For each rule and each number of exceptions 0 ... D, the hypothesis with the highest likelihood."""

    log_likelihood: Array  # (rules, D + 1)
    added: Whole  # (rules, D + 1): how many of the exceptions put a number in
    to_add: Whole  # (rules, D): positions in NUMBERS, the best first
    to_drop: Whole

    def members(self, rule: int, exceptions: int) -> Mask:
        members, added = list(RULES.values())[rule].copy(), self.added[rule, exceptions]
        members[self.to_add[rule, :added]] = True
        members[self.to_drop[rule, : exceptions - added]] = False
        return members


def draw_examples(secret: Mask, stray: float, seed: int, n: int) -> Whole:
    """(n,). A larger n adds examples to the same sample, and a larger chance turns more of them into strays."""
    which, chance, other = stream(seed, Purpose.GAME_EXAMPLES).random((n, 3)).T
    members, strays = NUMBERS[secret], NUMBERS[(other * LARGEST).astype(int)]
    return np.asarray(np.where(chance < stray, strays, members[(which * members.size).astype(int)]))


def chances(members: Mask, stray: float) -> Array:
    """(..., 100): p(z | h) for each number z."""
    return np.asarray((1 - stray) * members / members.sum(axis=-1, keepdims=True) + stray / LARGEST)


def log_loss(shares: Array, predicted: Array) -> Array:
    """The mean of −ln predicted(z), where z falls on the numbers in these shares (100,)."""
    seen = shares > 0
    return np.asarray(-np.log(predicted[..., seen]) @ shares[seen])


def count_hypotheses(exceptions: int) -> int:
    """The ways to choose a rule and at most this many exceptions. Some of them describe the same set."""
    return len(RULES) * sum(comb(LARGEST, count) for count in range(exceptions + 1))


def likeliest(counts: Whole, stray: float, most: int) -> Likeliest:
    """An exact search, given how often each number was seen (100,), with up to `most` exceptions.

    The likelihood depends only on a set's size and on how many examples it holds. So it is best to put in the numbers
    seen most often and to leave out those seen least often, and only how many of each remains to be tried.
    """
    rules, n = np.array(list(RULES.values())), counts.sum()
    to_add = np.argsort(np.where(rules, 1, -counts), kind="stable")[:, :most]
    to_drop = np.argsort(np.where(rules, counts, n + 1), kind="stable")[:, :most]
    gained, lost = (np.cumulative_sum(counts[order], axis=1, include_initial=True) for order in (to_add, to_drop))

    exceptions, added = np.indices((most + 1, most + 1))
    dropped, own_size = exceptions - added, rules.sum(axis=1)[:, None, None]
    size = own_size + added - dropped
    hits = (rules @ counts)[:, None, None] + gained[:, added] - lost[:, dropped]
    possible = (dropped >= 0) & (dropped <= own_size) & (added <= LARGEST - own_size) & (size > 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        strays = np.where(hits < n, (n - hits) * np.log(stray / LARGEST), 0)
        scores = np.where(possible, hits * np.log((1 - stray) / size + stray / LARGEST) + strays, -np.inf)
    return Likeliest(scores.max(axis=-1), scores.argmax(axis=-1), to_add, to_drop)


def ranked(log_likelihood: Array, penalty: float) -> list[tuple[int, int]]:
    """(rule, exceptions) by falling posterior, when each exception divides the prior by `penalty`.

    Of equals, the one with fewer exceptions comes first, and then the earlier rule.
    """
    log_posterior = log_likelihood - np.arange(log_likelihood.shape[1]) * np.log(penalty)
    order = np.argsort(-log_posterior.T.round(9), axis=None, kind="stable")
    return [(place % len(RULES), place // len(RULES)) for place in order.tolist()]
