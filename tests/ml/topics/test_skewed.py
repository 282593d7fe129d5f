import mpmath
import numpy as np
import pytest

from tutor.ml.topics.skewed import expected_absolute_loss, skewed_errors


def test_the_errors_have_the_stated_mean_variance_and_median():
    errors = skewed_errors(3, 400_000)
    assert [errors.mean(), errors.var(), np.median(errors)] == pytest.approx([0, 1, -0.3069], abs=0.015)
    np.testing.assert_array_equal(skewed_errors(3, 10), errors[:10])


@pytest.mark.parametrize("offset", [-2, -0.7, -0.2, 0, 3])
def test_the_expected_absolute_loss_is_the_integral(offset):
    kink = max(0, offset / 0.7 + 1)
    integral = mpmath.quad(lambda w: abs(offset - 0.7 * (w - 1)) * mpmath.exp(-w), [0, kink, mpmath.inf])
    assert expected_absolute_loss(np.array(offset), 0.7) == pytest.approx(float(integral), rel=1e-12)
