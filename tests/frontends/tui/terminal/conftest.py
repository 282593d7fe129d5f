import sys
from contextlib import ExitStack

import pytest

from tests.pty import TUTOR, Terminal
from tutor.progress import Progress


@pytest.fixture
def terminal():
    """Starts commands in terminals, which are closed after the test."""
    with ExitStack() as stack:
        yield lambda command, size=(80, 24), **options: stack.enter_context(Terminal(command, size, **options))


@pytest.fixture
def tutor(terminal, sample_folder):
    """Opens a step of the sample course, and waits for its first frame. `prelude` is Python to run beforehand."""

    def launch(step="sample/plain", *words, prelude=None, **options):
        patched = (sys.executable, "-c", f"{prelude}\nfrom tutor.cli.main import run\nrun()")
        started = terminal(
            [*(patched if prelude else TUTOR), "--lessons", sample_folder, "open", step, *words], **options
        )
        started.wait_for(r"\? help")
        return started

    return launch


@pytest.fixture
def saved(sample):
    """Reads progress as it now is on disk."""
    return lambda student=None: Progress.open(sample.id, student)
