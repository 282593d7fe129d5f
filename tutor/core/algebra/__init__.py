"""Algebra as people type it: `σ²(n − k)/n`, `2 x_i y_bar`, `sqrt(2)/4`. Nothing in it is ever run as code."""

from tutor.core.algebra.names import Vocabulary, canonical_name
from tutor.core.algebra.parser import Algebra, read_algebra
from tutor.core.algebra.writing import as_latex

__all__ = ["Algebra", "Vocabulary", "as_latex", "canonical_name", "read_algebra"]
