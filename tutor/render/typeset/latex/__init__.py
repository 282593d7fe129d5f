"""LaTeX as Unicode: source -> tokens -> atoms -> spaced runs."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from tutor.core.errors import TutorError
from tutor.core.text import Line
from tutor.render.typeset.flow import Run
from tutor.render.typeset.latex.grids import flattened, picture, separate_rows, with_rows_joined
from tutor.render.typeset.latex.reader import read_rows, unknown_names
from tutor.render.typeset.latex.spacing import runs_of
from tutor.render.typeset.latex.tokens import tokenise

MAX_LENGTH = 2000
_MAX_FAULTS = 8


@dataclass(frozen=True)
class Formula:
    rows: tuple[tuple[Run, ...], ...]  # one for each row of a display; a formula within a line has just one
    picture: tuple[Line, ...] = ()  # a display with its rows aligned and its matrices tall, which can't be broken


@lru_cache(maxsize=2048)
def convert(source: str, is_display: bool, ascii_only: bool) -> Formula | tuple[tuple[int, TutorError], ...]:
    """The formula, or else its faults, each with its line in the source."""
    if len(source) > MAX_LENGTH:
        return ((0, TutorError(f"a formula is over {MAX_LENGTH:,} characters long", "split it")),)
    try:
        tokens = tokenise(source)
        if unknown := list(islice(unknown_names(tokens), _MAX_FAULTS)):
            return tuple((source.count("\n", 0, position), error) for position, error in unknown)
        rows = read_rows(tokens)
        if not is_display:
            return Formula((runs_of(flattened(with_rows_joined(rows)), ascii_only),))
        flat_rows = tuple(runs_of(flattened(row), ascii_only) for row in separate_rows(rows))
        return Formula(flat_rows, picture(rows, ascii_only))
    except TutorError as error:
        return ((0, error),)
    except RecursionError:
        return ((0, TutorError("a formula is nested too deeply", "give a part of it a name")),)
