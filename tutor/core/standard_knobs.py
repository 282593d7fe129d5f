"""The knobs that most experiments, models and worlds share."""

from tutor.core.knobs import Dial, evenly

_QUARTERS = (100, 125, 160, 200, 250, 320, 400, 500, 640, 800)
_SIZES = (*range(1, 31), 40, 50, 64, 80, *(size * scale for scale in (1, 10, 100) for size in _QUARTERS), 100_000)

N = Dial("n", "the number of training points", 30, _SIZES)
NOISE = evenly("noise", "the standard deviation of the errors in y", 0.3, 0, 2, 0.05)
DEGREE = Dial("degree", "the degree of the fitted polynomial", 3, range(31))
SEED = Dial("seed", "which random sample is drawn", 1, range(1_000_000))
WHERE = evenly("x", "the input to make a prediction for", 0.5, -1, 1, 0.05)


def one_two_five(first: int, last: int) -> tuple[float, ...]:
    """Stops at 1, 2 and 5 times each power of ten, from 10^first to 10^last."""
    return (*(float(f"{lead}e{power}") for power in range(first, last) for lead in (1, 2, 5)), float(f"1e{last}"))
