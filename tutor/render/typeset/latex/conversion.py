"""One formula as Unicode: source -> tokens -> atoms -> spaced runs."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tutor.core.errors import TutorError
from tutor.render.typeset.flow import Run
from tutor.render.typeset.latex.atoms import CellRow
from tutor.render.typeset.latex.grids import flattened, separate_rows, with_rows_joined
from tutor.render.typeset.latex.names import unknown_names
from tutor.render.typeset.latex.reader import read_formula
from tutor.render.typeset.latex.spacing import atom_runs
from tutor.render.typeset.latex.tokens import tokenise

MAX_LENGTH = 5000
_MAX_FAULTS = 8


class Conversion(NamedTuple):
    rows: tuple[tuple[Run, ...], ...] = ()  # one for each row of a display; a formula within a line has just one
    cells: tuple[CellRow, ...] = ()  # a display as it was read, for drawing it tall
    faults: tuple[tuple[int, TutorError], ...] = ()  # each with its line in the source; if any, there is nothing else


@lru_cache(maxsize=2048)
def convert(source: str, is_display: bool, ascii_only: bool) -> Conversion:
    """Convert one formula, or say why it can't be."""
    try:
        return _converted(source, is_display, ascii_only)
    except TutorError as error:
        return Conversion(faults=((0, error),))
    except RecursionError:
        return Conversion(faults=((0, TutorError("a formula is nested too deeply", "give a part of it a name")),))


def _converted(source: str, is_display: bool, ascii_only: bool) -> Conversion:
    if len(source) > MAX_LENGTH:
        raise TutorError(f"a formula is over {MAX_LENGTH:,} characters long", "split it")
    tokens = tokenise(source)
    if unknown := list(islice(unknown_names(tokens), _MAX_FAULTS)):
        return Conversion(faults=tuple((source.count("\n", 0, position), error) for position, error in unknown))
    rows = read_formula(tokens)
    if not is_display:
        return Conversion(rows=(atom_runs(flattened(with_rows_joined(rows)), ascii_only),))
    flat_rows = tuple(atom_runs(flattened(row), ascii_only) for row in separate_rows(rows))
    return Conversion(rows=flat_rows, cells=rows)
