"""One true sentence about a polynomial fit."""

from tutor.core.numbers import figure
from tutor.experiments.regression import Regression

CLOSE = 1.1  # a test risk within this factor of the best is about right
SLIGHT = 1.5  # and within this one, only slightly wrong
NEARLY_EXACT = 1e-6  # a test risk so low that it is no fault to miss the best


def diagnose(fitted: Regression, degree: int) -> str:
    n, metrics = fitted.x.size, fitted.metrics(degree)
    test, best, best_test = metrics["test"], int(metrics["best_degree"]), metrics["best_test"]
    if degree >= n:
        return "Interpolating: many curves hit every point; this one has minimum norm."
    if degree == n - 1:
        if n == 1:
            return "Interpolating: a constant passes through a single point."
        return f"Interpolating: {n} coefficients are just enough to hit all {n} points."
    if test == 0:
        return "Exact: with no noise, the fit matches the truth to within rounding."
    if test <= CLOSE * best_test:
        rivals = "degree" if test <= CLOSE * fitted.test.min() else "degree below n"
        return f"About right for this sample: no {rivals} tests more than 10% lower."
    if test < NEARLY_EXACT:
        return f"Nearly exact: the test risk is tiny, though degree {best} would lower it."
    if degree < best and metrics["estimation"] > metrics["approx"]:
        return f"On this sample degree {best} would have a lower test risk, {figure(best_test)}."
    fault = "overfitting" if degree > best else "underfitting"
    verdict = f"Slightly {fault}" if test < SLIGHT * best_test else fault.capitalize()
    return f"{verdict}: degree {best} would have a lower test risk, {figure(best_test)}."
