"""LaTeX as Unicode: source -> tokens -> atoms -> spaced runs."""

from dataclasses import dataclass
from functools import lru_cache

from tutor.errors import TutorError
from tutor.text import Line
from tutor.typeset.flow import Run
from tutor.typeset.latex.grids import flattened, picture, with_rows_joined
from tutor.typeset.latex.reader import read_rows, unknown_names
from tutor.typeset.latex.spacing import runs_of
from tutor.typeset.latex.tokens import tokenise

MAX_LENGTH = 2000


@dataclass(frozen=True)
class Formula:
    flat: tuple[Run, ...]  # all on one line
    rows: tuple[tuple[Run, ...], ...]  # a line for each of the author's rows
    picture: tuple[Line, ...]  # rows aligned and matrices tall; can't be broken


@lru_cache(maxsize=2048)
def convert(source: str, ascii_only: bool) -> Formula | tuple[tuple[int, TutorError], ...]:
    """The formula, or else its faults, each with its line in the source."""
    if len(source) > MAX_LENGTH:
        return ((0, TutorError(f"a formula is over {MAX_LENGTH:,} characters long", "split it")),)
    try:
        tokens = tokenise(source)
        if unknown := tuple((source.count("\n", 0, position), error) for position, error in unknown_names(tokens)):
            return unknown
        rows = read_rows(tokens, ascii_only)
        return Formula(
            flat=runs_of(flattened(with_rows_joined(rows)), ascii_only),
            rows=tuple(runs_of(flattened(with_rows_joined([row])), ascii_only) for row in rows),
            picture=picture(rows, ascii_only),
        )
    except TutorError as error:
        return ((0, error),)
    except RecursionError:
        return ((0, TutorError("a formula is nested too deeply", "give a part of it a name")),)
