"""Where the tutor keeps what it saves."""

import os
import sys
from pathlib import Path

from platformdirs import user_state_path

PROGRESS = "progress"  # the part of the state folder that holds it
_NAME = "erm-tutor"


def state_folder() -> Path:
    """Give TUTOR_HOME, or else the user's state folder. It may not exist yet."""
    if home := os.environ.get("TUTOR_HOME"):
        return Path(home)
    if sys.platform == "darwin":
        return _macos_state_folder()
    return user_state_path(_NAME, appauthor=False)


def _macos_state_folder() -> Path:
    """Give the folder that holds the progress, or else Apple's place for it.

    Newer versions of platformdirs obey XDG_STATE_HOME on macOS and older ones don't, so progress may be in either.
    """
    xdg_home = Path(os.environ.get("XDG_STATE_HOME", ""))
    if xdg_home.is_absolute() and (xdg_home / _NAME / PROGRESS).is_dir():
        return xdg_home / _NAME
    return Path.home() / "Library" / "Application Support" / _NAME


def make_private_folder(path: Path) -> None:
    """Make a folder, and any missing parents, that only this user can open. Those that exist are left as they are."""
    for folder in reversed((path, *path.parents)):  # mkdir(parents=True) would give the parents the default mode
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)
