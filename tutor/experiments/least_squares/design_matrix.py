"""The matrices of least squares, and what becomes of the fit when XᵀX is singular."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Chart, Grid, Series, View
from tutor.experiments.charts import fit_chart, risk_chart
from tutor.experiments.editable import editable
from tutor.experiments.regression import METRICS, Regression, regression, situation_of
from tutor.ml.topics.least_squares import design_matrix, risk_bowl
from tutor.ml.worlds.line import GRID, overlaid
from tutor.ml.worlds.targets import TARGET

HEADINGS = ("1", "x", "x²", "x³", "x⁴", "x⁵", "x⁶")
TOP_DEGREE = len(HEADINGS) - 1
# So many rows and columns of a matrix fit the smallest screen, with their headings and the column of y.
ROWS = 8
COLUMNS = 5

SHOW = Switch("show", "the picture: X, XᵀX, or the curves with the least training risk", "X", ("X", "XtX", "fits"))
OWN_METRICS = {
    "columns": Metric("the columns of the design matrix X, one for each coefficient", reveals=("rank",)),
    "rank": Metric(
        "the number of independent columns of X, which is also the rank of XᵀX", reveals=("columns", "flattest")
    ),
    "flattest": Metric("the smallest eigenvalue of the Hessian (2/n) XᵀX; 0 if that is singular", reveals=("rank",)),
}
MEANS = {
    "mean_x": Metric("the mean of x on the sample", label="x̄"),
    "mean_y": Metric("the mean of y on the sample", label="ȳ"),
    "mean_xx": Metric("the mean of x² on the sample", label="q"),
    "mean_xy": Metric("the mean of x · y on the sample", label="c"),
}


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    columns = degree + 1
    fitted = regression(settings)
    n = fitted.x.size
    design = design_matrix(fitted.x, degree)
    flattest = float(risk_bowl(design, fitted.y).curvatures[-1]) if columns <= n else 0.0
    own_metrics = {"columns": columns, "rank": min(n, columns), "flattest": flattest}
    yield View(
        metrics={**fitted.metrics(degree), **own_metrics, **_means(fitted.x, fitted.y)},
        picture=_picture(settings["show"], fitted, design),
        stand_in=fit_chart(fitted, degree),
        risks=risk_chart(fitted, degree, TOP_DEGREE),
        coach=_coach(n, columns),
        x=fitted.x,
        y=fitted.y,
    )


def _means(x: Array, y: Array) -> dict[str, float]:
    """Give the four means of which the normal equations for a line are made."""
    columns = {"mean_x": x, "mean_y": y, "mean_xx": x * x, "mean_xy": x * y}
    return {name: float(column.mean()) for name, column in columns.items()}


def _picture(show: str, fitted: Regression, design: Array) -> Chart | Grid:
    n, columns = design.shape
    degree = columns - 1
    if show == "X":
        return _table(f"X, {n} by {columns}, beside y", design, beside=fitted.y)
    if show == "XtX":
        title = f"XᵀX/n, {columns} by {columns}, beside Xᵀy/n"
        return _table(title, design.T @ design / n, beside=fitted.y @ design / n)
    if columns > n:
        return fit_chart(fitted, degree, _tied_curves(fitted, degree))
    return fit_chart(fitted, degree)


def _table(title: str, matrix: Array, beside: Array) -> Grid:
    """Print a matrix beside a column, leaving out the middle of one that is too large."""
    columns = _shown_indices(matrix.shape[1], room=COLUMNS, first=3)
    is_all_ones = np.all(matrix == 1, axis=0)

    def entry(row: int, column: int | None) -> str:
        if column is None:
            return "…"
        return "1" if is_all_ones[column] else f"{matrix[row, column]:z.2f}"

    def texts(row: int | None) -> list[str]:
        if row is None:
            return [*("" if column is None else "⋮" for column in columns), "│", "⋮"]
        return [*(entry(row, column) for column in columns), "│", f"{beside[row]:z.2f}"]

    headings = [*("…" if column is None else HEADINGS[column] for column in columns), "│", "y"]
    rows = _shown_indices(len(matrix), room=ROWS, first=ROWS - 2)
    return Grid(
        title=title,
        rows=(
            tuple((heading, "fit") for heading in headings),
            *(tuple((text, "") for text in texts(row)) for row in rows),
        ),
        shows=("data", *OWN_METRICS, *MEANS),
    )


def _shown_indices(count: int, room: int, first: int) -> list[int | None]:
    """List every index if there is room, or else the first few, None for the gap, and the last."""
    if count <= room:
        return list(range(count))
    return [*range(first), None, count - 1]


def _tied_curves(fitted: Regression, degree: int) -> Series:
    """Draw two more curves that hit every point, by adding multiples of Π (x − xᵢ), which vanishes on the sample."""
    vanishing = np.prod(GRID - fitted.x[:, None], axis=0)
    vanishing /= np.median(np.abs(vanishing))
    curves = fitted.curves[degree] + np.outer((-0.6, 0.6), vanishing)
    return replace(overlaid("tied", curves, GRID), shows="fit")


def _coach(n: int, columns: int) -> str:
    if columns > n:
        return f"XᵀX is singular: {columns} columns but rank {n}, so many θ tie for a training risk of 0."
    if columns == n:
        return "X is square: XᵀX is invertible, and just one θ hits every point."
    return "X has more rows than columns: XᵀX is invertible, so just one θ is best."


def experiment() -> Experiment:
    built = Experiment(
        name="design-matrix",
        summary="See the design matrix, and XᵀX turn singular",
        knobs=(N.within(1, 1000).starting_at(6), NOISE, DEGREE.within(0, TOP_DEGREE), SHOW, TARGET, SEED),
        metrics=METRICS | OWN_METRICS | MEANS,
        run=run,
        featured=("show",),
        printed=("rank",),
    )
    return editable(built, situation_of)
