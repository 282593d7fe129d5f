"""Running a learner's code in another process, within limits. This guards against accidents; it is no sandbox.

In the tutor, `client` sends a job to a `host`, a process that has numpy loaded. The host forks a child for each job,
which `guard` confines and `trial` puts to work. What comes back is an Outcome.
"""

import os


def system_can_run_code() -> bool:
    """Say whether this system has what the runner needs, as Linux, macOS and WSL do and Windows does not."""
    return hasattr(os, "fork")
