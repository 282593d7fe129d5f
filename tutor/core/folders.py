"""Where the tutor keeps what it saves."""

import os
from pathlib import Path

from platformdirs import user_state_path


def state_folder() -> Path:
    """Give TUTOR_HOME, or else the user's state folder. It may not exist yet."""
    home = os.environ.get("TUTOR_HOME")
    return Path(home) if home else user_state_path("erm-tutor", appauthor=False)


def make_private_folder(path: Path) -> None:
    """Make a folder, and any missing parents, that only this user can open. Those that exist are left as they are."""
    for folder in reversed((path, *path.parents)):  # mkdir(parents=True) would give the parents the default mode
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)
