"""Finding the servers' records that go with a class's work."""

import os
from collections.abc import Sequence
from pathlib import Path

from tutor.core.folders import state_folder
from tutor.frontends.classroom.folder import classroom_folder

_DEPTH = 3  # of a learner's folder in the state folder


def served_folders(paths: Sequence[Path]) -> list[Path]:
    """List the state folders that these paths are or lie in, if a class has been served from them."""
    found = []
    for path in paths or [state_folder()]:
        whole = path.absolute()
        for folder in (whole, *whole.parents[:_DEPTH]):
            # Unlike Path.is_dir, this never raises for a folder that may not be entered.
            if os.path.isdir(classroom_folder(folder)):  # noqa: PTH112
                found.append(folder)
    return list(dict.fromkeys(found))
