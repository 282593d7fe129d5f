"""Bounds on the gap between a rule's risk and its training risk, for an i.i.d. sample and a loss in [0, 1].

    one rule, fixed in advance (Hoeffding):    P(|gap| ≥ ε) ≤ 2 exp(−2nε²)
    any of M such rules (the union bound):     P(some |gap| ≥ ε) ≤ 2M exp(−2nε²)
    any rule of a class of VC dimension v:     P(some |gap| > ε) ≤ 4 (2en/v)ᵛ exp(−nε²/8),   if 2n ≥ v

Set to δ, each can be solved for ε or for n.
"""

from math import ceil, e, exp, log, sqrt

import numpy as np

from tutor.core.view import Array
from tutor.ml.sample import Flags

ROUNDING = 1e-9  # a gap that falls short of ε by less than this is ε on paper


def hoeffding(n: float, epsilon: float) -> float:
    """Bound the chance that one fixed rule's gap is ε or more, either way."""
    return 2 * exp(-2 * n * epsilon**2)


def gap_bound(n: int, rules: int, delta: float) -> float:
    """Give the ε that the gaps of all the rules stay within, but for a chance of δ."""
    return sqrt(log(2 * rules / delta) / (2 * n))


def points_needed(rules: int, epsilon: float, delta: float) -> int:
    """Give the least n at which `gap_bound` is at most ε."""
    return ceil(log(2 * rules / delta) / (2 * epsilon**2))


def vc_gap_bound(n: int, dimension: int, delta: float) -> float:
    """Give the ε that all gaps in a class of this VC dimension stay within, but for a chance of δ."""
    shattered = min(dimension, 2 * n)  # with fewer points, e²ⁿ still exceeds their 2²ⁿ labellings
    return sqrt(8 * (shattered * log(2 * e * n / shattered) + log(4 / delta)) / n)


def rademacher_gap_bound(n: int, complexity: float, delta: float) -> float:
    """Give what no rule's test − train exceeds, but for a chance of δ, under 0-1 loss."""
    return complexity + sqrt(log(1 / delta) / (2 * n))


def is_off(gaps: Array, epsilon: float) -> Flags:
    """Say which gaps are ε or more, either way. In floating point 0.5 − 0.4 is under 0.1, but it counts."""
    return np.abs(gaps) >= epsilon - ROUNDING


def gap_distribution(n: int, risk: float) -> tuple[Array, Array]:
    """Give the gap of a fixed rule that makes 0, 1, ..., n mistakes, and the binomial chance of each."""
    mistakes = np.arange(n + 1)
    gaps = risk - mistakes / n
    if not 0 < risk < 1:
        return gaps, (mistakes == round(n * risk)).astype(float)
    log_factorials = np.append(0.0, np.cumsum(np.log(mistakes[1:])))
    log_ways = log_factorials[-1] - log_factorials - log_factorials[::-1]
    return gaps, np.exp(log_ways + mistakes * log(risk) + (n - mistakes) * log(1 - risk))


def chance_of_being_off(n: int, risk: float, epsilon: float) -> float:
    """Give the exact chance that `hoeffding` bounds, under 0-1 loss."""
    gaps, chances = gap_distribution(n, risk)
    return min(1.0, float(chances[is_off(gaps, epsilon)].sum()))
