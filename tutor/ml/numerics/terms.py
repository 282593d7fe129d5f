"""The terms of a polynomial in several features. A term is its factors: (0, 0, 2) is x₀·x₀·x₂, and () is 1."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import comb

Term = tuple[int, ...]


def count_terms(features: int, degree: int) -> int:
    return comb(features + degree, degree)


def terms_up_to(features: int, degree: int) -> Iterator[Term]:
    """Lower degrees first. Multiplying two terms by the same feature never changes which comes first."""
    for own_degree in range(degree + 1):
        yield from combinations_with_replacement(range(features), own_degree)


def term_name(term: Term, names: Sequence[str]) -> str:
    """Such as `intercept`, `age` or `age^2*height`."""
    factors = (names[feature] + f"^{power}" * (power > 1) for feature, power in Counter(term).items())
    return "*".join(factors) or "intercept"
