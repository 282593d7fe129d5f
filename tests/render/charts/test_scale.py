import numpy as np
import pytest

from tutor.core.view import Axis
from tutor.render.charts.scale import Scale


@pytest.mark.parametrize("axis", [Axis("", -2, 2), Axis("", 0.01, 10, log=True), Axis("", 1, 1)])
def test_one_value_is_placed_as_it_would_be_among_many(axis):
    scale = Scale(axis, cells=17, first=1)
    values = [0.0, -1.0, 0.3, 10.0, 1e-320, 1e308, np.inf, -np.inf, np.nan]
    np.testing.assert_allclose([scale.place_one(value) for value in values], scale.place(np.array(values)))
