"""A formula's place on the page: within a line, or displayed on lines of its own."""

from collections.abc import Sequence

from tutor.core.text import Line, width_of
from tutor.render.typeset.flow import Cost, Run, flow, indented, widest_unit
from tutor.render.typeset.job import UNLIMITED, Job
from tutor.render.typeset.latex import Formula, convert

_INDENT = 4
_HANG = 2


def inline(source: str, job: Job, line: int) -> Sequence[Run]:
    formula = _converted(source, job, line, is_display=False)
    if formula is None:
        return [(job.shown(f"${' '.join(source.split())}$"), "code", Cost.CLAUSE)]
    return formula.rows[0]


def display(source: str, width: int, job: Job, line: int) -> list[Line]:
    formula = _converted(source, job, line, is_display=True)
    if formula is None:
        return flow([(job.shown(f"$${' '.join(source.split())}$$"), "code", Cost.WORD)], width)
    needed = max(map(width_of, formula.picture), default=0)
    if needed <= width < UNLIMITED // 2:
        return [indented(row, min(_INDENT, width - needed)) for row in formula.picture]
    spare = max(0, width - max([1, *[check_fit(row, width, job, line) for row in formula.rows]]))
    hang = min(_HANG, spare)
    indent = min(_INDENT, spare - hang)
    # Lines are scarcer than columns: the indent goes if that saves one.
    layouts = [
        [indented(part, by) for row in formula.rows for part in flow(row, width - by, hang)]
        for by in (indent, min(indent, 2), 0)
    ]
    return min(layouts, key=len)


def _converted(source: str, job: Job, line: int, is_display: bool) -> Formula | None:
    result = convert(source, is_display, job.ascii_only)
    if isinstance(result, Formula):
        return result
    for offset, error in result:
        job.fault(line + offset, error.cause, error.remedy)
    return None


def check_fit(runs: Sequence[Run], width: int, job: Job, line: int) -> int:
    """The width of the widest term; a fault if there is no room for it."""
    needed = widest_unit(runs)
    if needed > width:
        cause = f"a term of this formula needs {needed} columns and has {width}"
        job.fault(line, cause, "shorten it, or give a part of it a name")
    return needed
