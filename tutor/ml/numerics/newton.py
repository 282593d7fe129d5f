"""Newton's method for  L(θ) = Σ log(1 + exp(−mᵢ)) + (λ/2)·|θ|²,  where the margins are m = θ·A.

With qᵢ = 1 / (1 + exp(mᵢ)), the gradient is λθ − A·q and the Hessian is A·diag(q(1 − q))·Aᵀ + λI.
"""

from collections.abc import Iterator

import numpy as np

from tutor.core.view import Array

MOST_STEPS = 500  # it takes about five, and rarely over fifty
_SAFE = 1.5  # a step that changes no margin by more than this is sure to lower L, whatever rounding says
_SETTLED = 1e-3  # each step squares the error, so after one this small the margins are right to 6 places
_HUGE = 600.0  # exp would soon overflow beyond this
_LENGTHS = np.array([0, 0.25, 0.5, 1, 1.4, 2, 3])  # that are tried for any larger step, as multiples of it


def newton_steps(signed_terms: Array, start: Array, penalty: float) -> Iterator[Array]:
    """Yield θ after each step; the last is the minimum. `signed_terms` is A (terms, n), and `penalty` is λ."""
    ridge = penalty * np.eye(start.size)
    theta = start
    margins = theta.dot(signed_terms)
    for _ in range(MOST_STEPS):
        odds = np.exp(np.minimum(margins, _HUGE))
        doubts = np.reciprocal(odds + 1)
        weighted = signed_terms * (doubts * np.sqrt(odds))
        hessian = weighted.dot(weighted.T)
        hessian += ridge
        step = np.linalg.solve(hessian, signed_terms.dot(doubts) - penalty * theta)
        changes = step.dot(signed_terms)
        sizes = np.abs(changes)
        largest = sizes[sizes.argmax()]  # several times faster than max

        if largest > _SAFE:
            length = _best_length(margins, changes, theta, step, penalty, shortest=_SAFE / largest)
            step *= length
            changes *= length
        theta = theta + step
        margins += changes
        yield theta
        if largest < _SETTLED:
            return


def _best_length(margins: Array, changes: Array, theta: Array, step: Array, penalty: float, shortest: float) -> float:
    """Choose the multiple of a step that lowers L most, of a few. `shortest` is one that is sure to lower it."""
    lengths = _LENGTHS
    while lengths[-1] > shortest:
        against = np.minimum(lengths[:, None] * -changes - margins, _HUGE)
        costs = np.log1p(np.exp(against)).sum(axis=1)
        costs += lengths * (penalty * theta.dot(step) + lengths * (penalty / 2 * step.dot(step)))
        if best := costs.argmin():
            return float(lengths[best])
        lengths = lengths / 16
    return shortest
