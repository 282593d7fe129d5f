"""Whether a result is the expected one, and if not, how it differs."""

from typing import Any

import numpy as np

from tutor.core.view import Array
from tutor.runner.wording import labelled, spelt

ROUNDING = 1e-12  # allowed besides the tolerance, for a result that should be 0

Difference = tuple[str, list[str]]  # a sentence, and the lines that show it


def as_numbers(value: object) -> Array | None:
    """None unless it is a real number, or an array or list of them."""
    try:
        array = np.asarray(value)
        # Fractions and very large integers are objects to numpy. So is None, which `astype` would make nan.
        if array.dtype == object and all(hasattr(item, "__float__") for item in array.flat):
            return array.astype(float)
    except (ValueError, TypeError, OverflowError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def difference(expected: Any, actual: Any, tolerance: float, what: str = "The result") -> Difference | None:
    """The tolerance is a share of the largest expected entry, since small entries carry the rounding of large ones."""
    if actual is None and what == "The result":
        return "Your function returned `None`. Is a `return` missing?", [labelled("expected", expected)]
    if isinstance(expected, tuple):
        if not isinstance(actual, tuple | list | np.ndarray) or _length(actual) != len(expected):
            return f"{what} should be a tuple of {len(expected)} values.", _both(expected, actual)
        parts = enumerate(zip(expected, actual, strict=True), 1)
        found = (difference(*pair, tolerance, f"Value {number} of {len(expected)}") for number, pair in parts)
        return next(filter(None, found), None)
    wanted, got = np.asarray(expected, float), as_numbers(actual)
    if got is None:
        return f"{what} should be {'an array of real numbers' if wanted.ndim else 'a real number'}.", _both(
            expected, actual
        )
    if got.shape != wanted.shape:
        found_shape = got.shape if got.ndim and wanted.ndim else _shape(got)
        return f"{what} should be {_shape(wanted)}, not {found_shape}.", _both(expected, actual)
    scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
    is_off = ~np.isclose(got, wanted, rtol=0, atol=tolerance * scale + ROUNDING)
    if not is_off.any():
        return None
    if spelt(wanted) != spelt(got):
        return f"{what} is wrong for this input.", _both(wanted, got)
    index = tuple(map(int, np.argwhere(is_off)[0]))  # the difference lies past what a line can show
    lines = [f"expected {wanted[index]:.12g}", f"got      {got[index]:.12g}"]
    return f"{what} is wrong{f' at index `{list(index)}`' if index else ''} for this input.", lines


def is_unchanged(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return bool(np.array_equal(before, after, equal_nan=before.dtype.kind == "f"))
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(is_unchanged, before, after))
    if isinstance(before, dict):
        return is_unchanged(list(before.items()), list(after.items()))
    return bool(before == after) if isinstance(before, set | str | int) or _is_number(before) else True


def _is_number(value: object) -> bool:
    return isinstance(value, float | np.number) and not np.isnan(value)


def _length(value: Any) -> int | None:
    return None if isinstance(value, np.ndarray) and not value.ndim else len(value)


def _both(expected: object, actual: object) -> list[str]:
    return [labelled("expected", expected), labelled("got", actual)]


def _shape(array: Array) -> str:
    return f"of shape {array.shape}" if array.ndim else "one number"
