"""Running a learner's code in another process, within limits. This guards against accidents; it is no sandbox.

In the tutor, `client` sends a RunRequest to a `host`, a process that has numpy loaded. The host forks a child for each
request, which `guard` confines and `grading` puts to work. What comes back is a RunResult.
"""

import os


def system_can_run_code() -> bool:
    """Say whether this system has what the runner needs, as Linux, macOS and WSL do and Windows does not."""
    return hasattr(os, "fork")
