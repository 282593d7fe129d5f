"""Losses: what one prediction costs, given the y that turns up."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array

TIE = 0.5 + 1e-9  # a vote of one half, to within rounding, goes to class 0
TIED_ODDS = float(np.log(TIE / (1 - TIE)))  # the log odds at which class 1 starts to win


@dataclass(frozen=True, eq=False)
class Loss:
    """A cost for each prediction, and what y must be for it to make sense."""

    name: str
    predicts: str  # what y is, for messages
    cost: Callable[[Array, Array], Array]  # from predictions (..., n) and y (n,)

    def risk(self, predictions: Array, y: Array) -> Array:
        """Average the cost along the last axis. An overflow gives inf."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(self.cost(predictions, y).mean(axis=-1))


def decide(votes: Array) -> Array:
    """Turn votes for class 1 into classes, 0 or 1. A missing vote stays missing."""
    return np.where(np.isnan(votes), np.nan, votes > TIE)


def chance(log_odds: Array) -> Array:
    """Turn log odds g into the chance of class 1, 1 / (1 + exp(−g)), in a form that can't overflow."""
    return np.asarray(0.5 + np.tanh(log_odds / 2) / 2)


SQUARED = Loss("squared", "numbers", lambda predictions, y: (predictions - y) ** 2)
ZERO_ONE = Loss("0-1", "two classes", lambda votes, y: np.abs(decide(votes) - y))
