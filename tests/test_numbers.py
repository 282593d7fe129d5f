import pytest

from tutor.core.errors import TutorError
from tutor.core.knobs import Subset, read_pairs
from tutor.core.numbers import exact, figure, read_number
from tutor.core.standard_knobs import NOISE, N
from tutor.ml.worlds.targets import TARGET


@pytest.mark.parametrize(
    "typed", [".5", "1/2", "5e-1", "5E-1", "0,5", "0,500", "50%", "50 %", " +0.50 ", "1 / 2", "−1/−2"]
)
def test_spellings_of_a_half(typed):
    assert read_number(typed) == 0.5


@pytest.mark.parametrize(
    ("typed", "value"), [("1,000,000", 1e6), ("1 000", 1e3), ("1,234.5", 1234.5), ("12,34", 12.34)]
)
def test_grouped_digits(typed, value):
    assert read_number(typed) == value


@pytest.mark.parametrize(
    "typed", ["", " ", "nan", "inf", "-inf", "1e999", "1/0", "1/1e999", "half", "1.2.3", "1/2/3", "%"]
)
def test_what_is_no_number(typed):
    with pytest.raises(TutorError):
        read_number(typed)


def test_a_comma_that_could_mean_two_things_is_asked_about():
    with pytest.raises(TutorError, match="could mean 1000 or 1;"):
        read_number("1,000")
    assert N.accept("1,000") == 1000


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        (0.0523, "0.052"),
        (0.0996, "0.10"),
        (137.2, "137"),
        (2.34e7, "2.3e7"),
        (4.5e-5, "4.5e-5"),
        (9e-21, "0"),
        (7, "7"),
    ],
)
def test_figures(value, printed):
    assert figure(value) == printed


def test_exact_spellings():
    assert [exact(value) for value in (0.3, 12.0, 1e-6, 1e22, 100)] == ["0.3", "12", "1e-6", "1e22", "100"]


def test_n_steps_by_one_to_thirty_and_then_by_about_a_quarter():
    assert [N.turned(n, 1) for n in (1, 29, 100, 33, 100_000)] == [2, 30, 125, 40, 100_000]
    assert all(1.19 < N.turned(n, 1) / n < 1.34 for n in N.stops[29:-1])
    assert all(N.turned(N.turned(n, 1), -1) == n for n in N.stops[:-1])


def test_noise_steps_without_drift():
    assert NOISE.turned(NOISE.turned(0.1, 1), 1) == 0.2
    assert (NOISE.turned(0.33, -1), NOISE.spell(0.3), NOISE.spell(0.125)) == (0.3, "0.30", "0.125")


@pytest.mark.parametrize("value", [0, 100_001, 2.5, True, "many", [3], float("nan"), 10**400])
def test_a_bad_value_names_the_range(value):
    with pytest.raises(TutorError, match="from 1 to 100000"):
        N.accept(value)


def test_choices():
    assert TARGET.accept("Runge") == "runge"
    columns = Subset("x", "", ("a",), [("a",)], ("a", "b+c", "b"))
    assert columns.accept("b+c + a") == ("a", "b+c")
    with pytest.raises(TutorError, match="did you mean 'sine'"):
        TARGET.accept("sin")


def test_pairs():
    assert read_pairs(["n=12,noise=0,5", "degree = 3 seed=2"]) == {
        "n": "12",
        "noise": "0,5",
        "degree": "3",
        "seed": "2",
    }


@pytest.mark.parametrize(
    ("value", "error", "printed"),
    [
        (0.1234, 0.003, "0.12"),
        (0.0567, 0.003, "0.06"),
        (0.0967, 0.003, "0.10"),
        (0.004, 0.003, "<0.01"),
        (0.1234, 0.02, "0.1"),
        (0.1234, 1e-9, "0.123"),
    ],
)
def test_only_the_digits_that_are_known_are_printed(value, error, printed):
    assert figure(value, 3, error) == printed
