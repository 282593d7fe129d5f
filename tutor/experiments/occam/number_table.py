"""The number game in words: its table of hypotheses, and a sentence about the winner."""

import math
from collections.abc import Sequence

from tutor.core.numbers import figure
from tutor.core.view import Grid
from tutor.ml.topics.number_game import NUMBERS, RULES, Likeliest, Mask, Whole

NAMES = list(RULES)
ROWS, WIDTH = 8, 38  # on the smallest screen


def leaderboard(examples: Whole, best: Likeliest, order: Sequence[tuple[int, int]], penalty: int, show: str) -> Grid:
    """The leading hypotheses. The prior is relative to a plain rule's, and the odds are against the winner."""

    def log_prior(exceptions: int) -> float:
        return -exceptions * math.log(penalty)

    top = best.log_likelihood[order[0]] + log_prior(order[0][1])
    first = "h ~exceptions" if any(exceptions for _, exceptions in order[:ROWS]) else "h"
    headings = (first, "size", "p(D|h)") if show == "likelihood" else (first, "prior", "p(D|h)", "odds")
    rows: list[tuple[str, ...]] = []
    for rule, exceptions in order[:ROWS]:
        likelihood, prior = best.log_likelihood[rule, exceptions], log_prior(exceptions)
        name = NAMES[rule] + f" ~{exceptions}" * (exceptions > 0)
        if show == "likelihood":
            rows.append((name, str(best.members(rule, exceptions).sum()), _chance(likelihood)))
        else:
            rows.append((name, _chance(prior), _chance(likelihood), _chance(prior + likelihood - top)))
    winner, *rest = rows
    return Grid(
        _listed(examples),
        (
            tuple((text, "") for text in headings),
            tuple((text, "fit") for text in winner),
            *(tuple((text, "") for text in row) for row in rest),
        ),
    )


def describe(rule: int, members: Mask) -> str:
    own = RULES[NAMES[rule]]
    changes = (("with", NUMBERS[members & ~own]), ("without", NUMBERS[own & ~members]))
    parts = [f"{word} {', '.join(map(str, numbers))}" for word, numbers in changes if numbers.size]
    return f"The winner: {NAMES[rule]}, {' and '.join(parts) or 'with no exceptions'}."


def _listed(examples: Whole) -> str:
    """As many examples as fit, and a count of the rest."""
    titles = (
        f"D = {' '.join(map(str, examples[:shown]))}" + f" … {examples.size - shown} more" * (shown < examples.size)
        for shown in range(min(examples.size, WIDTH // 2), 0, -1)
    )
    return next(title for title in titles if len(title.replace("…", "...")) <= WIDTH)


def _chance(log: float) -> str:
    """A number of at most 1 from its logarithm, in 7 columns or fewer, however small it is."""
    if log == -math.inf:
        return "0"
    if log > math.log(1e-19):
        return "1" if log > -1e-9 else figure(float(f"{math.exp(log):.9e}"))  # so that rounding can't tip 0.125
    power = math.floor(log / math.log(10) + 1e-9)
    mantissa, _, carry = f"{math.exp(log - power * math.log(10)):.{int(power > -99)}e}".partition("e")
    return f"{mantissa}e{power + int(carry)}"
