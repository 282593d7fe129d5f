"""Whether a result is the expected one, and if not, how it differs."""

from typing import Any, NamedTuple

import numpy as np

from tutor.core.view import Array
from tutor.runner.formatting import format_value, labelled

ROUNDING = 1e-12  # allowed besides the tolerance, for a result that should be 0


class Mismatch(NamedTuple):
    """A sentence on how a result is wrong, and the lines that show it."""

    headline: str
    details: list[str]


def as_numbers(value: object) -> Array | None:
    """Give a real number, or an array or list of them, as an array of floats. None for anything else."""
    try:
        array = np.asarray(value)
        # Fractions and very large integers are objects to numpy. So is None, which `astype` would make nan.
        if array.dtype == object and all(hasattr(item, "__float__") for item in array.flat):
            return array.astype(float)
    except (ValueError, TypeError, OverflowError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def find_mismatch(expected: Any, actual: Any, tolerance: float) -> Mismatch | None:
    """Compare what a function returned with what it should have.

    The tolerance is a share of the largest expected entry, since small entries carry the rounding of large ones.
    """
    if actual is None:
        headline = "Your function returned `None`. Is a `return` missing?"
        return Mismatch(headline, [labelled("expected", format_value(expected))])
    return _compare("The result", expected, actual, tolerance)


def is_unchanged(before: Any, after: Any) -> bool:
    """Say whether an argument still equals the copy made before the call. What can't be compared counts as equal."""
    if isinstance(before, np.ndarray):
        return bool(np.array_equal(before, after, equal_nan=before.dtype.kind == "f"))
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(is_unchanged, before, after))
    if isinstance(before, dict):
        return is_unchanged(list(before.items()), list(after.items()))
    if isinstance(before, set | str | int) or _is_number(before):
        return bool(before == after)
    return True


def _compare(what: str, expected: Any, actual: Any, tolerance: float) -> Mismatch | None:
    if not isinstance(expected, tuple):
        return _compare_numbers(what, expected, actual, tolerance)
    if _length(actual) != len(expected):
        return Mismatch(f"{what} should be a tuple of {len(expected)} values.", _both(expected, actual))
    for number, (expected_part, actual_part) in enumerate(zip(expected, actual, strict=True), 1):
        if mismatch := _compare(f"Value {number} of {len(expected)}", expected_part, actual_part, tolerance):
            return mismatch
    return None


def _compare_numbers(what: str, expected: Any, actual: Any, tolerance: float) -> Mismatch | None:
    wanted = np.asarray(expected, float)
    got = as_numbers(actual)
    if got is None:
        kind = "an array of real numbers" if wanted.ndim else "a real number"
        return Mismatch(f"{what} should be {kind}.", _both(expected, actual))
    if got.shape != wanted.shape:
        found_shape = got.shape if got.ndim and wanted.ndim else _shape(got)
        return Mismatch(f"{what} should be {_shape(wanted)}, not {found_shape}.", _both(expected, actual))
    scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
    is_off = ~np.isclose(got, wanted, rtol=0, atol=tolerance * scale + ROUNDING)
    if not is_off.any():
        return None
    if format_value(wanted) != format_value(got):
        return Mismatch(f"{what} is wrong for this input.", _both(wanted, got))
    index = tuple(map(int, np.argwhere(is_off)[0]))  # the difference lies past what a line can show
    where = f" at index `{list(index)}`" if index else ""
    details = [labelled("expected", f"{wanted[index]:.12g}"), labelled("got", f"{got[index]:.12g}")]
    return Mismatch(f"{what} is wrong{where} for this input.", details)


def _is_number(value: object) -> bool:
    return isinstance(value, float | np.number) and not np.isnan(value)


def _length(value: object) -> int | None:
    if isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim):
        return len(value)
    return None


def _both(expected: object, actual: object) -> list[str]:
    return [labelled("expected", format_value(expected)), labelled("got", format_value(actual))]


def _shape(array: Array) -> str:
    return f"of shape {array.shape}" if array.ndim else "one number"
