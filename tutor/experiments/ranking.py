"""How one degree ranks among all, for risks on a linear axis, where differences matter and ratios don't."""

from tutor.core.experiment import Metric
from tutor.core.numbers import figure
from tutor.core.view import Array

MARGIN = 0.02  # a test risk within this of the best is about right

METRICS = {
    "best_degree": Metric("the lowest degree with the lowest test risk on this sample", reveals=("test",)),
    "best_test": Metric("the test risk at best_degree", reveals=("test",)),
}


def best_of(test: Array) -> dict[str, float]:
    return {"best_degree": int(test.argmin()), "best_test": float(test.min())}


def rank(test: Array, degree: int) -> str:
    best = int(test.argmin())
    if test[degree] <= test[best] + MARGIN:
        return f"About right for this sample: no degree tests more than {MARGIN} lower."
    verdict = "Overfitting:" if degree > best else "On this sample"
    return f"{verdict} degree {best} would have a lower test risk, {figure(test[best])}."
