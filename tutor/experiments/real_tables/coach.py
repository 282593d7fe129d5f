"""One true sentence about a fit to a table, and what was left out of it."""

from collections.abc import Sequence

import numpy as np
from rich.cells import cell_len, set_cell_size

from tutor.core.numbers import figure
from tutor.core.text import counted
from tutor.core.view import Array
from tutor.experiments.coach import CLOSE

WIDTH = 78


def verdicts(test: Array, degree: int) -> tuple[str, str]:
    """A long and a short way to say how this degree compares, on the held-out rows, with the others drawn."""
    best = int(np.nanargmin(test))
    if test[degree] <= CLOSE * test[best]:
        return "About right: no degree drawn does over 10% better on the held-out rows.", "About right."
    fault = "Overfitting" if degree > best else "Underfitting"
    return f"{fault}: degree {best} would have a lower held-out risk, {figure(float(test[best]))}.", f"{fault}."


def naming(opening: str, names: Sequence[str], closing: str = ".") -> str:
    """As many of the names as fit in the coach's line, and a count of the rest."""
    for shown in range(min(len(names), 12), 0, -1):
        ending = f" and {len(names) - shown} more" * (shown < len(names)) + closing
        if cell_len(line := opening + ", ".join(names[:shown]) + ending) <= WIDTH:
            return line
    return set_cell_size(opening + names[0], WIDTH - len(ending) - 3) + "..." + ending


def left_out(verdict: str, dropped: int, gaps: Sequence[str], skipped: Sequence[str]) -> str:
    """Rows dropped for gaps in some columns, and columns skipped. Counts come before names if room is short."""
    rows = counted(dropped, "row")
    if not skipped:
        return naming(f"{verdict} Dropped {rows} with no ", gaps)
    if not dropped:
        return naming(f"{verdict} Skipped column{'s' * (len(skipped) > 1)}: ", skipped)
    opening = f"{verdict} Dropped {rows} with no {', '.join(gaps)}; skipped "
    return naming(opening if cell_len(opening) < WIDTH - 20 else f"{verdict} Dropped {rows}; skipped ", skipped)
