"""Arrays as keys of a cache."""

import numpy as np

from tutor.core.view import Array


class ArrayKey:
    """A copy of an array, which is equal to any other of the same values."""

    def __init__(self, values: Array) -> None:
        self.values = np.array(values, dtype=float)

    def __hash__(self) -> int:
        return hash((self.values.shape, self.values[:1].tobytes()))  # hashing it all would take far longer than ==

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ArrayKey) and np.array_equal(self.values, other.values)
