"""The terms of a polynomial in several features. A term is its factors: (0, 0, 2) is x₀·x₀·x₂, and () is 1."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from tutor.core.view import Array

Term = tuple[int, ...]


def count_terms(features: int, degree: int) -> int:
    """Count the terms up to this degree, with the intercept."""
    return comb(features + degree, degree)


def terms_up_to(features: int, degree: int) -> Iterator[Term]:
    """List the terms, lower degrees first. Multiplying two by the same feature never changes which comes first."""
    for own_degree in range(degree + 1):
        yield from combinations_with_replacement(range(features), own_degree)


def term_name(term: Term, names: Sequence[str]) -> str:
    """Spell a term, such as `intercept`, `age` or `age^2*height`."""
    factors = (
        names[feature] if power == 1 else f"{names[feature]}^{power}" for feature, power in Counter(term).items()
    )
    return "*".join(factors) or "intercept"


def products(x: Array, degree: int) -> Array:
    """Give the values of all the terms up to a degree, at x (m, features): (m, terms)."""
    columns: dict[Term, Array] = {}
    for term in terms_up_to(x.shape[1], degree):
        columns[term] = columns[term[:-1]] * x[:, term[-1]] if term else np.ones(len(x))
    return np.array(list(columns.values())).T
