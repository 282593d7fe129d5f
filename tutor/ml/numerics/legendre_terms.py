"""Polynomial features that are all of a size on [−1, 1]: products of one Legendre polynomial in each input."""

from collections import Counter
from functools import lru_cache

import numpy as np
from numpy.polynomial.legendre import legvander

from tutor.core.cache import cached
from tutor.core.view import Array
from tutor.ml.numerics.keys import ArrayKey
from tutor.ml.numerics.repeats import Indices
from tutor.ml.numerics.terms import terms_up_to

_FARTHEST = 1e12  # an input beyond this is moved here, so that no power of it overflows


def legendre_terms(x: Array, degree: int) -> Array:
    """Evaluate every product up to a total degree at x (m, inputs), lower degrees first: (terms, m)."""
    polynomials = legvander(x.T.clip(-_FARTHEST, _FARTHEST), degree)  # (inputs, m, degree + 1)
    rows = polynomials.transpose(0, 2, 1).reshape(x.shape[1] * (degree + 1), len(x))
    first, *others = _factors(x.shape[1], degree).T
    terms: Array = rows[first]
    for factor in others:
        terms *= rows[factor]
    return terms


def kept_legendre_terms(x: Array, degree: int) -> Array:
    """Do the same for inputs that come up again and again, such as a world's probes."""
    count = len(_factors(x.shape[1], degree))
    kept = _terms_of(ArrayKey(x))
    if not kept or len(kept[0]) < count:
        kept[:] = [legendre_terms(x, degree)]
    return kept[0][:count]


@cached(3)  # at the probes, at the sample, and for the picture
def _terms_of(x: ArrayKey) -> list[Array]:
    """Give a place to keep the terms of the highest degree so far, which begin with those of any lower one."""
    return []


@lru_cache(maxsize=16)
def _factors(inputs: int, degree: int) -> Indices:
    """List each term's factors, as input · (degree + 1) + its own degree: (terms, most factors). 0 stands for 1."""
    terms = list(terms_up_to(inputs, degree))
    factors = np.zeros((len(terms), max(1, min(inputs, degree))), dtype=np.intp)
    for row, term in zip(factors, terms, strict=True):
        own = [column * (degree + 1) + own_degree for column, own_degree in Counter(term).items()]
        row[: len(own)] = own
    return factors
