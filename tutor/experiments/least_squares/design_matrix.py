"""The matrices of least squares, and what becomes of the fit when XᵀX is singular."""

from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Chart, Grid, Series, View
from tutor.experiments.charts import fit_chart, risk_chart
from tutor.experiments.regression import METRICS, Regression, regression
from tutor.ml.topics.least_squares import design_matrix, risk_bowl
from tutor.ml.worlds.line import GRID, overlaid
from tutor.ml.worlds.targets import TARGET

NAMES = ("1", "x", "x²", "x³", "x⁴", "x⁵", "x⁶")
ROWS, COLUMNS = 8, 5  # of numbers: with their headings and the last column, they fit the smallest screen

SHOW = Switch("show", "the picture: X, XᵀX, or the curves with the least training risk", "X", ("X", "XtX", "fits"))
OWN_METRICS = {
    "columns": Metric("the columns of the design matrix X, one for each coefficient"),
    "rank": Metric("the number of independent columns of X, which is also the rank of XᵀX"),
    "flattest": Metric("the smallest eigenvalue of the Hessian (2/n) XᵀX; 0 if that is singular"),
}


def run(settings: Settings) -> Iterator[View]:
    fitted, n, degree = regression(settings), settings["n"], settings["degree"]
    design, k = design_matrix(fitted.x, degree), degree + 1
    picture: Chart | Grid
    if settings["show"] == "X":
        picture = _table(f"X, {n} by {k}, beside y", design, fitted.y)
    elif settings["show"] == "XtX":
        picture = _table(f"XᵀX/n, {k} by {k}, beside Xᵀy/n", design.T @ design / n, fitted.y @ design / n)
    else:
        picture = fit_chart(fitted, degree, *([_equally_good(fitted, degree)] if k > n else []))
    flattest = float(risk_bowl(design, fitted.y).curvatures[-1]) if k <= n else 0.0
    yield View(
        {**fitted.metrics(degree), "columns": k, "rank": min(n, k), "flattest": flattest},
        picture,
        risk_chart(fitted, degree, len(NAMES) - 1),
        _coach(n, k),
        fitted.x,
        fitted.y,
    )


def _table(title: str, matrix: Array, beside: Array) -> Grid:
    columns = _some(matrix.shape[1], COLUMNS, first=3)
    lines = [[*("…" if j is None else NAMES[j] for j in columns), "│", "y"]]
    is_ones = np.all(matrix == 1, axis=0)
    for i in _some(len(matrix), ROWS, first=ROWS - 2):
        if i is None:
            lines.append([*("" if j is None else "⋮" for j in columns), "│", "⋮"])
        else:
            cells = ("…" if j is None else "1" if is_ones[j] else f"{matrix[i, j]:z.2f}" for j in columns)
            lines.append([*cells, "│", f"{beside[i]:z.2f}"])
    head, *body = lines
    return Grid(title, (tuple((text, "fit") for text in head), *(tuple((text, "") for text in row) for row in body)))


def _some(count: int, room: int, first: int) -> list[int | None]:
    """Every index if there is room, or else the first few, None for the gap, and the last."""
    return [*range(count)] if count <= room else [*range(first), None, count - 1]


def _equally_good(fitted: Regression, degree: int) -> Series:
    """Π (x − xᵢ) has degree n and vanishes on the sample, so any multiple of it can be added to the fit."""
    unseen = np.prod(GRID - fitted.x[:, None], axis=0)
    unseen /= np.median(np.abs(unseen))
    return overlaid("tied", fitted.curves[degree] + np.outer((-0.6, 0.6), unseen), GRID)


def _coach(n: int, k: int) -> str:
    if k > n:
        return f"XᵀX is singular: {k} columns but rank {n}, so many θ tie for a training risk of 0."
    if k == n:
        return "X is square: XᵀX is invertible, and just one θ hits every point."
    return "X has more rows than columns: XᵀX is invertible, so just one θ is best."


def experiment() -> Experiment:
    knobs = (N.within(1, 1000).starting_at(6), NOISE, DEGREE.within(0, len(NAMES) - 1), SHOW, TARGET, SEED)
    summary = "See the design matrix, and XᵀX turn singular"
    return Experiment("design-matrix", summary, knobs, METRICS | OWN_METRICS, run, ("show",), ("rank",))
