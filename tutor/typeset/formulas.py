"""A formula's place on the page: within a line, or displayed on lines of its own."""

from collections.abc import Sequence

from tutor.text import Line, width_of
from tutor.typeset.flow import Cost, Run, flow, indented, widest_unit
from tutor.typeset.job import UNLIMITED, Job
from tutor.typeset.latex import Formula, convert

_INDENT = 4
_HANG = 2


def inline(source: str, width: int, job: Job, line: int) -> Sequence[Run]:
    formula = _converted(source, job, line)
    if formula is None:
        return [(job.shown(f"${' '.join(source.split())}$"), "code", Cost.CLAUSE)]
    _check_fit(formula.flat, width, job, line)
    return formula.flat


def display(source: str, width: int, job: Job, line: int) -> list[Line]:
    formula = _converted(source, job, line)
    if formula is None:
        return flow([(job.shown(f"$${' '.join(source.split())}$$"), "code", Cost.WORD)], width)
    needed = max(map(width_of, formula.picture), default=0)
    if needed <= width < UNLIMITED // 2:
        return [indented(row, min(_INDENT, width - needed)) for row in formula.picture]
    spare = max(0, width - max([_check_fit(row, width, job, line) for row in formula.rows], default=0))
    hang = min(_HANG, spare)
    indent = min(_INDENT, spare - hang)
    # A row takes fewer lines with no indent, and lines are scarcer than columns.
    layouts = [
        [indented(part, by) for row in formula.rows for part in flow(row, width - by, hang)]
        for by in (indent, min(indent, 2), 0)
    ]
    return min(layouts, key=len)


def _converted(source: str, job: Job, line: int) -> Formula | None:
    result = convert(source, job.ascii_only)
    if isinstance(result, Formula):
        return result
    for offset, error in result:
        job.fault(line + offset, error.cause, error.remedy)
    return None


def _check_fit(runs: Sequence[Run], width: int, job: Job, line: int) -> int:
    needed = widest_unit(runs)
    if needed > width:
        cause = f"a term of this formula needs {needed} columns and has {width}"
        job.fault(line, cause, "shorten it, or give a part of it a name")
    return needed
