"""Where a class's server keeps what is not progress."""

from pathlib import Path

from tutor.core.folders import state_folder


def classroom_folder(state: Path | None = None) -> Path:
    """Give the server's part of a state folder. It is hidden, so that `report` doesn't look for hand-ins there."""
    return (state or state_folder()) / ".classroom"
