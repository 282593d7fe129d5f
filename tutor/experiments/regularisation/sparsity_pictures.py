"""Three pictures of penalised coefficients: a table, their paths along the penalty, and the total along one."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from math import ceil

import numpy as np

from tutor.core.plots import cursor
from tutor.core.view import Array, Axis, Chart, Grid, Role, Series
from tutor.experiments.general.pairing import Situation
from tutor.ml.sample import Sample
from tutor.ml.topics.sparsity import risk_along_first

Cell = tuple[str, Role]

ONE_COLUMN = 6  # a table of more features is set in two halves, side by side
TWO_COLUMNS = 14  # and one of more than this in thirds, with shorter numbers, so that it fits 80x24
PATH_ROLES: dict[str, Role] = {"lasso": "fit", "ridge": "rival"}
THETA_AXIS = Axis("θ₁", -0.4, 0.8)
THETAS = np.linspace(THETA_AXIS.low, THETA_AXIS.high, 121)  # with 0 among them, where the lasso's total has a corner


def coefficient_table(true: Array, fitted: Array, method: str) -> Grid:
    """List each feature's true and fitted coefficient. While those fitted are hidden, the true ones stay."""
    unknown: list[Cell] = [("?", "ghost")] * true.size
    stand_in = _table(true, unknown, method)
    return replace(
        _table(true, _cells(fitted, role="fit"), method), shows=("kept", "idle", "missed", "theta_1"), stand_in=stand_in
    )


def _table(true: Array, fitted: list[Cell], method: str) -> Grid:
    is_tight = true.size > TWO_COLUMNS
    heading: list[Cell] = [("j", "ghost"), ("true", "truth"), ("fit" if is_tight else method, "fit")]
    entries: list[list[Cell]] = [
        [(str(index + 1), "ghost"), cell, fitted[index]] for index, cell in enumerate(_cells(true, role="truth"))
    ]
    if is_tight:
        height = ceil(true.size / 3)
    elif true.size > ONE_COLUMN:
        height = ceil(true.size / 2)
    else:
        height = true.size
    rows = [tuple(chain.from_iterable(entries[row::height])) for row in range(height)]
    return Grid("the coefficient of each feature", (tuple(heading * ceil(true.size / height)), *rows))


def _cells(values: Array, role: Role) -> list[Cell]:
    """Spell a column of coefficients. Only an exact zero is a bare 0."""
    spell = _briefly if values.size > TWO_COLUMNS else "{:z.3f}".format
    return [("0", "ghost") if value == 0 else (spell(value), role) for value in values.tolist()]


def _briefly(value: float) -> str:
    """Spell a number with two digits, or all of its whole part: -.35, 1.2, 140."""
    if abs(value) < 0.995:
        return f"{value:z.2f}".replace("0.", ".")
    return f"{value:.1f}" if abs(value) < 9.95 else f"{value:.0f}"


def paths_chart(now: Situation, by_method: Mapping[str, Array]) -> Chart:
    """Chart each coefficient along the penalty, from each method's (penalties, degree + 1).

    The axis is linear, since there the lasso's paths are made of straight pieces.
    """
    penalties = np.array(now.sizes)
    lines = [
        Series(PATH_ROLES[method], method, penalties, path, shows="kept")
        for method, coefficients in by_method.items()
        for path in coefficients[:, 1:].T
    ]
    return Chart("θ", replace(now.axis, log=False), Axis("θ", -1, 1), (*lines, cursor(now.size)))


def total_chart(sample: Sample, coefficients: Array, penalty: float, method: str) -> Chart:
    """Chart what is minimised as θ₁ varies, with the other features' coefficients held at the fit's."""
    charge = np.abs if method == "lasso" else np.square
    thetas = np.append(THETAS, coefficients[1])
    risks = risk_along_first(sample, coefficients, thetas)
    totals = risks + penalty * (charge(thetas) + charge(coefficients[2:]).sum())
    series = (
        Series("rival", "train", THETAS, risks[:-1], shows="train"),
        Series("fit", "total", THETAS, totals[:-1], shows="theta_1"),
        Series("mark", "least", thetas[-1:], totals[-1:], shows="theta_1"),
    )
    return Chart("", THETA_AXIS, Axis("total", 0, 1.5), series)
