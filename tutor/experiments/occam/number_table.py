"""The number game in words: its table of hypotheses, and a sentence about the winner."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Literal

from tutor.core.numbers import figure
from tutor.core.view import Array, Grid
from tutor.ml.sample import Flags
from tutor.ml.topics.number_game import NUMBERS, RULE_NAMES, RULE_SETS, BestHypotheses, Hypothesis, Integers

ROWS = 8  # of hypotheses, on the smallest screen
WIDTH = 38
MOST_LISTED = 6  # members of a rule
_ROUNDING = 1e-9  # in a logarithm
_TINY = math.log(1e-19)  # `figure` prints 0 for a number much smaller than this


def leaderboard(
    examples: Integers, best: BestHypotheses, leaders: Sequence[Hypothesis], log_prior: Array, show: str
) -> Grid:
    """Tabulate the leading hypotheses. The prior is relative to a plain rule's, and the odds are against the winner."""
    has_exceptions = any(leader.exceptions for leader in leaders)
    columns = {"h ~exceptions" if has_exceptions else "h": [_name(leader) for leader in leaders]}
    likelihoods = [float(best.log_likelihood[leader]) for leader in leaders]
    if show == "likelihood":
        columns["size"] = [str(best.members(leader).sum()) for leader in leaders]
        columns["p(D|h)"] = [_chance(likelihood) for likelihood in likelihoods]
    else:
        priors = [float(log_prior[leader.exceptions]) for leader in leaders]
        posteriors = [prior + likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)]
        columns["prior"] = [_chance(prior) for prior in priors]
        columns["p(D|h)"] = [_chance(likelihood) for likelihood in likelihoods]
        columns["odds"] = [_chance(posterior - posteriors[0]) for posterior in posteriors]

    winner, *others = zip(*columns.values(), strict=True)
    return Grid(
        title=_title(examples),
        rows=(
            tuple((heading, "") for heading in columns),
            tuple((text, "fit") for text in winner),
            *(tuple((text, "") for text in row) for row in others),
        ),
        shows=("data", "size", "exceptions", "ratio", "train"),
        stand_in=Grid(_title(examples), _rule_rows(), shows=("data",)),
    )


@cache
def _rule_rows() -> tuple[tuple[tuple[str, Literal[""]], ...], ...]:
    """Tabulate the first plain rules with their sizes and members, which say nothing of any examples."""
    rows = [("h", "size", "members")]
    for name, rule in zip(RULE_NAMES[:ROWS], RULE_SETS, strict=False):
        members = NUMBERS[rule]
        listed = _joined(members, " ")
        if members.size > MOST_LISTED:
            listed = f"{_joined(members[:3], ' ')} … {members[-1]}"
        rows.append((name, str(members.size), listed))
    return tuple(tuple((text, "") for text in row) for row in rows)


def describe(rule: int, members: Flags) -> str:
    """Name the winner: its rule, and the numbers that it puts in and leaves out."""
    added = NUMBERS[members & ~RULE_SETS[rule]]
    dropped = NUMBERS[RULE_SETS[rule] & ~members]
    changes = []
    if added.size:
        changes.append(f"with {_joined(added, ', ')}")
    if dropped.size:
        changes.append(f"without {_joined(dropped, ', ')}")
    exceptions = " and ".join(changes) or "with no exceptions"
    return f"The winner: {RULE_NAMES[rule]}, {exceptions}."


def _name(hypothesis: Hypothesis) -> str:
    rule = RULE_NAMES[hypothesis.rule]
    return f"{rule} ~{hypothesis.exceptions}" if hypothesis.exceptions else rule


def _joined(numbers: Integers, separator: str) -> str:
    return separator.join(map(str, numbers.tolist()))


def _title(examples: Integers) -> str:
    """List as many examples as fit, and count the rest."""
    for shown in range(min(examples.size, WIDTH // 2), 0, -1):
        title = f"D = {_joined(examples[:shown], ' ')}"
        if shown < examples.size:
            title += f" … {examples.size - shown} more"
        if len(title.replace("…", "...")) <= WIDTH:  # as it is in ASCII
            break
    return title


def _chance(log: float) -> str:
    """Spell a number of at most 1 from its logarithm, in 7 columns or fewer, however small it is."""
    if log == -math.inf:
        return "0"
    if log > -_ROUNDING:
        return "1"
    if log > _TINY:
        return figure(float(f"{math.exp(log):.9e}"))  # rounded first, so that rounding error can't tip 0.125
    power = math.floor(log / math.log(10) + _ROUNDING)
    decimals = 1 if power > -99 else 0
    scaled = math.exp(log - power * math.log(10))
    mantissa, _, carry = f"{scaled:.{decimals}e}".partition("e")  # 9.96 rounds up to 1.0e+01
    return f"{mantissa}e{power + int(carry)}"
