"""A panel's own table: `data = "rents.csv"`."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.experiment import Experiment
from tutor.course.block import Block
from tutor.experiments import on_table
from tutor.experiments.general.table_choice import TableChoice
from tutor.tables import Table, read_table


def experiment_on_table(block: Block, name: str) -> Experiment | None:
    """Build the named experiment on the block's table. None if there is a fault."""
    file = block.text("data", required=True)
    missing = block.get("missing", object, [])
    codes = tuple(map(str, missing if isinstance(missing, list) else [missing]))
    given = block.get("set", dict, dict[str, Any]())
    if not file:
        return None
    try:
        path = _inside(Path(block.file).parent, file)
        table = _table(path, codes, path.stat().st_mtime_ns)
        worlds = TableChoice.named_in(table, given)
    except TutorError as error:
        # The place to mend may be in the table or in the lesson, so both are named.
        cause = f"{error.place}: {error.cause}" if error.place else error.cause
        block.fault("data", cause, error.remedy)
        return None
    with block.noting("experiment"):
        return on_table(name, worlds)
    return None


def _inside(folder: Path, name: str) -> Path:
    """Find a file in the course's folder. A lesson must not be able to show any other, even through a link."""
    path = folder / name.replace("\\", "/")
    if "\0" in name or not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
        raise TutorError(f"'{name}' is outside the course's folder", "copy the table there, and give its name")
    if not os.path.isfile(path):  # noqa: PTH113  (it never raises)
        raise TutorError(f"there is no file '{name}' in the course's folder", "put the table there, or mend the name")
    return path


@lru_cache(maxsize=4)
def _table(path: Path, missing: tuple[str, ...], changed_at: int) -> Table:
    """Read a table once for all the steps that use it, and again when it has changed."""
    return read_table(path, missing)
