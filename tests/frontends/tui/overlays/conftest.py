import pytest

from tests.courses import BUNDLED, study_at
from tests.frontends.tui.terminal.conftest import terminal, tutor

__all__ = ["terminal", "tutor"]


@pytest.fixture
def lab():
    """In the lab, `up up` chooses the knob `target`, and `down down down` the knob `model`."""
    return study_at(BUNDLED, "lab")
