"""Where the tutor keeps what it saves."""

import os
from pathlib import Path

from platformdirs import user_state_path


def state_folder() -> Path:
    """TUTOR_HOME, or else the user's state folder. It may not exist yet."""
    home = os.environ.get("TUTOR_HOME")
    return Path(home) if home else user_state_path("erm-tutor", appauthor=False)
