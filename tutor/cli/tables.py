"""The fit and data commands."""

import math
import shutil
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tutor.cli.context import glyphs, say_json
from tutor.core.output import say
from tutor.core.text import counted, text_of
from tutor.tables import Table, read_table
from tutor.tables.report import TableFit, charts_of, fit_table
from tutor.tables.wording import listed

if TYPE_CHECKING:
    from tutor.render.charts import Glyphs

TEST_METHOD = "leave-one-out cross-validation"
CHART_HEIGHT = 16
FLOAT_DIGITS = 17
NEGLIGIBLE = 1e-14  # a term that adds less than this share of the target is rounding error


def fit(arguments: Namespace) -> int:
    """Fit a table by least squares, and print the equation, its risks and its charts."""
    table = read_table(Path(arguments.file), arguments.missing)
    fitted = fit_table(table, arguments.y, arguments.x, arguments.degree)
    if arguments.json:
        say_json(_record(table, fitted))
        return 0
    look = glyphs(arguments)
    paragraphs = [_account(table, fitted), _equation(fitted), _risks(fitted)]
    if not arguments.plain:
        paragraphs.append(_charts(fitted, look))
    text = "\n\n".join("\n".join(lines) for lines in paragraphs)
    if look == "ascii":
        from tutor.core.transliterate import to_ascii

        text = "\n".join(map(to_ascii, text.split("\n")))
    say(text)
    return 0


def _record(table: Table, fitted: TableFit) -> dict[str, object]:
    used = (fitted.target, *fitted.features)
    dropped, gaps = table.missing(used)
    return {
        "rows_used": fitted.rows.y.size,
        "rows_dropped": dropped,
        "terms": fitted.terms,
        "coefficients": fitted.coefficients,
        "train": fitted.train,
        "test": fitted.test,
        "test_method": TEST_METHOD,
        "target": fitted.target,
        "dependent": fitted.dependent,
        "missing": gaps,
        "skipped": table.left_out(used),
        "categories": {category.name: category.levels for category in table.categories_in(used)},
        "notes": table.notes,
    }


def _account(table: Table, fitted: TableFit) -> list[str]:
    count = len(fitted.features)
    features = f"{count} features" if count > 1 else fitted.features[0]
    rows = counted(fitted.rows.y.size, "row")
    lines = [f"Least squares of degree {fitted.degree}: {fitted.target} from {features}, on {rows}."]
    lines += table.account((fitted.target, *fitted.features))
    if fitted.dependent:
        named = listed(fitted.dependent, 20)
        lines.append(f"Dependent on earlier terms, and so left out ({len(fitted.dependent)}): {named}.")
    return lines


def _equation(fitted: TableFit) -> list[str]:
    """Write out the equation, a term to a line."""
    parts = fitted.contributions()
    size = float(np.abs(fitted.rows.y).max())
    digits = _digits_needed(float(parts.sum()), size, fitted.train)
    values = [
        (term, value if part > NEGLIGIBLE * size else 0.0)
        for term, value, part in zip(fitted.terms, fitted.coefficients, parts, strict=True)
        if term not in fitted.dependent
    ]
    numbers = [f"{abs(value):.{min(digits, FLOAT_DIGITS)}g}" for _, value in values]
    width = max(map(len, numbers))
    _, intercept = values[0]
    lines = [f"{fitted.target} =", f"  {'-' if intercept < 0 else ' '} {numbers[0]}"]
    for (term, value), number in zip(values[1:], numbers[1:], strict=True):
        lines.append(f"  {'-' if value < 0 else '+'} {number:{width}} * {term}")
    if digits > FLOAT_DIGITS:
        lines.append("These terms cancel beyond a computer's 17 digits. The risks and charts don't rely on them.")
    return lines


def _digits_needed(sum_of_parts: float, target_size: float, train: float) -> int:
    """Count the digits that the printed equation needs to predict well, though its terms may nearly cancel."""
    tolerance = max(1e-2 * math.sqrt(train), 1e-12 * target_size) or 1.0
    ratio = min(max(sum_of_parts / tolerance, 1), 1e99)
    return max(6, 1 + math.ceil(math.log10(ratio)))


def _risks(fitted: TableFit) -> list[str]:
    train = f"{fitted.train:.6g}"
    test = f"{fitted.test:.6g}"
    method = TEST_METHOD
    if math.isnan(fitted.test):
        test = "none"
        method = "too many rows each decide a term alone; use fewer terms or more rows"
    elif repeats := fitted.rows.y.size - int(np.count_nonzero(np.bincount(fitted.rows.labels))):
        method += f"; {counted(repeats, 'repeated row')} kept on one side"
    width = max(len(train), len(test))
    return [f"train {train:{width}}  mean squared error on all the rows", f"test  {test:{width}}  {method}"]


def _charts(fitted: TableFit, look: "Glyphs") -> list[str]:
    from tutor.render.charts import draw

    width = (min(max(shutil.get_terminal_size().columns, 60), 160) - 2) // 2
    left, right = (draw(chart, width, CHART_HEIGHT, look) for chart in charts_of(fitted))
    return [f"{text_of(one)}  {text_of(other)}".rstrip() for one, other in zip(left, right, strict=True)]


def data(arguments: Namespace) -> int:
    """Install the wine table, from a local copy or else by downloading it."""
    from tutor.tables.bundled import wine

    if arguments.source:
        wine.install_from(Path(arguments.source))
    elif not wine.is_installed():
        _download_wine()
    say(f"The wine table is installed at {wine.wine_path()}\nCredit: {wine.CREDIT}")
    return 0


def _download_wine() -> None:
    from tutor.tables.bundled import wine

    say(f"Downloading {wine.URL}", sys.stderr)
    is_live = sys.stderr.isatty()

    def progress(received: int) -> None:
        if is_live:
            print(f"\r{received:,} of {wine.SIZE:,} bytes", end="", file=sys.stderr, flush=True)

    try:
        progress(0)
        wine.download(wine.URL, progress, wine.SECONDS)
    finally:
        if is_live:
            print(file=sys.stderr)
