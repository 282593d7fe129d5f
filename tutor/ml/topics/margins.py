"""Losses of the margin, and gradient descent on them.

A point's margin m is its score g(x) = θ·φ(x) if its label is 1, and −g(x) if that is 0. Descent lowers

    (1/n)·Σ loss(mᵢ) + λ·(θ₁² + θ₂² + ...).

The step size is 1 over the largest curvature that this can have, so with a smooth loss no step raises it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legvander

from tutor.core.gradual import Pause
from tutor.core.view import Array
from tutor.ml.sample import Sample
from tutor.ml.topics.chances import log_loss

STEPS_BETWEEN_PAUSES = 50


@dataclass(frozen=True, eq=False)
class MarginLoss:
    """A loss as a function of the margin."""

    cost: Callable[[Array], Array]
    slope: Callable[[Array], Array]
    curvature: float  # the largest that it has; for a loss with a corner or a jump, it only sets the step size


MARGIN_LOSSES = {
    "0-1": MarginLoss(lambda m: (m <= 0).astype(float), np.zeros_like, curvature=1),
    "log": MarginLoss(lambda m: log_loss(m, np.ones(1)), lambda m: (np.tanh(m / 2) - 1) / 2, curvature=0.25),
    "hinge": MarginLoss(lambda m: np.maximum(1 - m, 0), lambda m: np.where(m < 1, -1.0, 0.0), curvature=1),
    "squared": MarginLoss(lambda m: (1 - m) ** 2, lambda m: 2 * (m - 1), curvature=2),
}


class MarginDescent:
    """Gradient descent on the Legendre coefficients of a score. It can be left, and taken up again."""

    def __init__(self, sample: Sample, loss: MarginLoss, start: Array, *, steps: int, penalty: float = 0.0) -> None:
        self.sample = sample
        self.taken = 0
        self.thetas = np.full((steps + 1, start.size), np.nan)  # after each number of steps, up to `taken`
        self.thetas[0] = start
        self._loss = loss
        self._signed_terms = legvander(sample.x[:, 0], start.size - 1) * (2 * sample.y[:, None] - 1)
        steepest = np.linalg.eigvalsh(self._signed_terms.T @ self._signed_terms / sample.n)[-1]
        self._rate = 1 / (loss.curvature * steepest + 2 * penalty)
        self._share_kept = np.where(np.arange(start.size) > 0, 1 - 2 * penalty * self._rate, 1)

    @property
    def done(self) -> float:
        """The share of the steps that have been taken."""
        return self.taken / (len(self.thetas) - 1)

    def margins(self, steps: int) -> Array:
        return np.asarray(self._signed_terms @ self.thetas[steps])

    def in_slices(self) -> Iterator[None]:
        """Take the steps that are left, yielding every few milliseconds and at the end."""
        pause = Pause()
        while self.done < 1:
            self._advance()
            if self.done < 1 and pause.is_due:
                yield
                pause.restart()
        yield

    def _advance(self) -> None:
        pulls = self._signed_terms.T * (self._rate / self.sample.n)
        theta = self.thetas[self.taken]
        last = min(self.taken + STEPS_BETWEEN_PAUSES, len(self.thetas) - 1)
        for step in range(self.taken + 1, last + 1):
            theta = self._share_kept * theta - pulls.dot(self._loss.slope(self._signed_terms.dot(theta)))
            self.thetas[step] = theta
        self.taken = last
