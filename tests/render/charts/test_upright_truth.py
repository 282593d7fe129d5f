import pytest

from tests.courses import BUNDLED, Learner, study_at


@pytest.mark.parametrize("width", range(80, 86))
def test_an_upright_border_is_drawn_in_either_half_of_a_cell(width):
    study = study_at(BUNDLED, "lab", target="xor", model="knn", k=30, n=30)  # the fit has no border of its own
    picture = [line[: width // 2] for line in Learner(study, (width, 24)).screen.splitlines()]
    assert sum("⡇" in line or "⢸" in line for line in picture) >= 5
