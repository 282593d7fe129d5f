import pytest

from tests.courses import BUNDLED
from tests.experiments.views import final, settled
from tutor.core.cache import Cache
from tutor.core.gradual import pausing_at_once

FOR_EVER = BUNDLED.question("logistic-regression/no-mistakes-left/for-ever")


@pytest.mark.parametrize("variant", FOR_EVER.variants, ids=str)
def test_the_slope_keeps_growing_just_where_the_lesson_says_so(variant):
    settings = FOR_EVER.settings_at(variant)
    earlier, last = (final("separable", **{**settings, "steps": steps}) for steps in (2000, 5000))
    is_separable = last.x[last.y == 0].max() < last.x[last.y == 1].min()
    growth = last.metrics["slope"] - earlier.metrics["slope"]
    assert (last.metrics["mistakes"] == 0) == is_separable
    if is_separable and settings["penalty"] == 0:
        assert growth > 1
    else:
        assert growth == pytest.approx(0, abs=1e-4)


def test_the_first_view_comes_early_and_already_has_the_numbers_of_a_few_steps():
    experiment, settings = settled("separable", steps=12)
    with Cache().in_use(), pausing_at_once():
        first = next(experiment.run(settings))
    assert first.done < 0.1
    assert first.metrics == pytest.approx(experiment.final(settings).metrics)
