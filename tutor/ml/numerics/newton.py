"""Newton's method for  L(θ) = Σ log(1 + exp(−mᵢ)) + (λ/2)·|θ|²,  where the margins are m = θ·A.

With qᵢ = 1 / (1 + exp(mᵢ)), the gradient is λθ − A·q and the Hessian is A·diag(q(1 − q))·Aᵀ + λI.
"""

from collections.abc import Iterator

import numpy as np

from tutor.core.view import Array

MOST_STEPS = 500  # it takes about ten, and rarely over fifty
_SAFE = 1.5  # a step that changes no margin by more than this is sure to lower L, whatever rounding says
_SETTLED = 1e-3  # each step squares the error, so after one this small the margins are right to 6 places
_HUGE = 200.0  # a margin beyond this adds nothing, and exp would soon overflow


def newton_steps(signed_terms: Array, start: Array, penalty: float) -> Iterator[Array]:
    """Yield θ after each step; the last is the minimum. `signed_terms` is A (terms, n), and `penalty` is λ."""
    ridge = penalty * np.eye(start.size)

    def cost(theta: Array, margins: Array) -> float:
        return float(np.logaddexp(0, -margins).sum() + penalty / 2 * theta.dot(theta))

    theta = start
    margins = theta @ signed_terms
    last_cost = cost(theta, margins)
    for _ in range(MOST_STEPS):
        odds = np.exp(np.minimum(margins, _HUGE))
        doubts = 1 / (1 + odds)
        weighted = signed_terms * (doubts * np.sqrt(odds))
        hessian = weighted.dot(weighted.T) + ridge
        step = np.linalg.solve(hessian, signed_terms.dot(doubts) - penalty * theta)
        changes = step.dot(signed_terms)
        largest = float(np.abs(changes).max())

        while (new_cost := cost(theta + step, margins + changes)) > last_cost and largest > _SAFE:
            step /= 2
            changes /= 2
            largest /= 2

        last_cost = new_cost
        theta = theta + step
        margins = margins + changes
        yield theta
        if largest < _SETTLED:
            return
