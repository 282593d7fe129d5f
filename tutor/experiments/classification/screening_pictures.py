"""The four pictures of a screening test."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from tutor.core.knobs import Settings
from tutor.core.view import Axis, Chart, Grid, Handle, Link, Series
from tutor.ml.topics.chances import chance_of
from tutor.ml.topics.screening import ScreeningFit
from tutor.ml.worlds.stripes import LABEL_AXIS

PEOPLE = 10_000  # in a confusion matrix
X_AXIS = Axis("x", -2.5, 3.5)
GRID = np.linspace(X_AXIS.low, X_AXIS.high, 241)
CROWD_AXIS = Axis("people", 0, 1.05, ticks=(0, 1))
FALSE_ALARM_AXIS = Axis("FPR", 0, 1, ticks=(0, 0.5, 1))
SENSITIVITY_AXIS = Axis("sensitivity", 0, 1, ticks=(0, 0.5, 1))
THE_THRESHOLD = Handle("the threshold", (Link("threshold", per_y=1),))
HANDLE_X = -2.0

Metrics = Mapping[str, float]


def readings(fit: ScreeningFit, settings: Settings, metrics: Metrics) -> Chart:
    """Draw how common each reading is in either class, on one scale, over the readings that are flagged."""
    shares = np.array([1 - settings["prevalence"], settings["prevalence"]])
    bells = np.exp(-(((GRID - np.array([[0], [1]])) / fit.deviation) ** 2) / 2)
    healthy, ill = bells * shares[:, None] / shares.max()
    drawn = (Series("truth", "healthy", GRID, healthy), Series("fit", "ill", GRID, ill), _flagged(fit, settings))
    return Chart("", X_AXIS, CROWD_AXIS, drawn)


def fitted_chance(fit: ScreeningFit, settings: Settings, metrics: Metrics) -> Chart:
    """Draw the fitted chance of illness, and the threshold that cuts it."""
    height = np.array([settings["threshold"]])
    drawn = (
        Series("fit", "p(ill)", GRID, chance_of(fit.log_odds(GRID))),
        Series("level", "threshold", y=height),
        Series("mark", "", np.array([HANDLE_X]), height, handles=(THE_THRESHOLD,)),
        _flagged(fit, settings),
    )
    return Chart("", X_AXIS, LABEL_AXIS, drawn)


def matrix(fit: ScreeningFit, settings: Settings, metrics: Metrics) -> Grid:
    """Set out the confusion matrix, with the mistakes marked. If it is hidden, the row totals still show."""
    cells = {name: f"{metrics[name]:,}" for name in ("tp", "fn", "fp", "tn")}
    ill = round(metrics["tp"] + metrics["fn"])
    blank = _matrix_of(dict.fromkeys(cells, "?"), ill)
    shows = (*cells, "sensitivity", "specificity", "precision", "accuracy", "test")
    return replace(_matrix_of(cells, ill), shows=shows, stand_in=blank)


def roc(fit: ScreeningFit, settings: Settings, metrics: Metrics) -> Chart:
    """Draw the ROC curve, with a mark at the present threshold."""
    ends = np.array([0.0, 1.0])
    false_alarm_rate = np.array([1 - metrics["specificity"]])
    sensitivity = np.array([metrics["sensitivity"]])
    drawn = (
        Series("fit", "ROC", *fit.roc, shows="auc"),
        Series("truth", "blind", ends, ends),
        Series("mark", "", false_alarm_rate, sensitivity, shows="sensitivity"),
    )
    return Chart("sensitivity ↑", FALSE_ALARM_AXIS, SENSITIVITY_AXIS, drawn)


def _flagged(fit: ScreeningFit, settings: Settings) -> Series:
    """Shade the readings that are flagged."""
    rule = fit.flagged(np.array([settings["threshold"]]))
    ends = np.repeat(rule.edges[0].clip(X_AXIS.low - 1, X_AXIS.high + 1), 2)[1:-1]
    return Series("band", "flagged", ends, np.zeros(ends.size), np.repeat(rule.heights[0], 2), shows="fit")


def _matrix_of(cells: Mapping[str, str], ill: int) -> Grid:
    def cell(name: str) -> str:
        return f"{name.upper()} {cells[name]:>5}"

    return Grid(
        f"of {PEOPLE:,} fresh people",
        (
            (),
            (("", ""), ("flagged", ""), ("cleared", ""), ("all", "")),
            (("ill", ""), (cell("tp"), ""), (cell("fn"), "fit"), (f"{ill:,}", "")),
            (("healthy", ""), (cell("fp"), "fit"), (cell("tn"), ""), (f"{PEOPLE - ill:,}", "")),
        ),
    )


PICTURES: dict[str, Callable[[ScreeningFit, Settings, Metrics], Chart | Grid]] = {
    "readings": readings,
    "fit": fitted_chance,
    "matrix": matrix,
    "roc": roc,
}
