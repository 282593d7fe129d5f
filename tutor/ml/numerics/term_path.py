"""Least-squares polynomials of several inputs, at every degree, worked out a term at a time."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from tutor.core.cache import cached
from tutor.core.numbers import figure
from tutor.core.text import counted
from tutor.core.view import Array
from tutor.ml.loss import SQUARED
from tutor.ml.numerics.term_basis import TermBasis, empty_basis, mean_square, term_basis
from tutor.ml.numerics.terms import count_terms, term_name
from tutor.ml.path import SizePath, Sizes
from tutor.ml.sample import Ingredients, Sample

MAX_TERMS = 400
MAX_BASIS = 2_500_000  # rows × terms, which lowers MAX_TERMS on a long table


class _GrowingBasis:
    """A basis on a sample's inputs and probes, which can be paused while it grows."""

    def __init__(self, x: Array, probes: Array, degree: int) -> None:
        self.basis = empty_basis(np.vstack([x, probes]).T, len(x), degree)
        self.degree = degree
        self._terms = enumerate(self.basis.grow(degree))
        self._total = count_terms(x.shape[1], degree)

    def grow(self) -> Iterator[float]:
        for taken, _ in self._terms:
            yield taken / self._total

    def finished(self) -> TermBasis:
        for _ in self._terms:
            pass
        return self.basis


@cached(2)
def _shared_basis(parts: Ingredients, inputs: int, degree: int) -> _GrowingBasis:
    return _GrowingBasis(parts.x[:, :inputs], parts.probes[:, :inputs], degree)


@cached(2)
def _fitted_apart(parts: Ingredients, growing: _GrowingBasis) -> tuple[Array, Array]:
    """Fit the signal and the errors apart, so that turning the noise solves nothing again."""
    basis = growing.finished()
    return basis.predictions(parts.signal, growing.degree), basis.predictions(parts.errors, growing.degree)


class TermPath(SizePath):
    """The sizes are degrees. One that would have too many terms has no fit."""

    def __init__(self, sample: Sample, sizes: Sizes) -> None:
        super().__init__(sample, sizes)
        self._names = sample.input_names
        self._most_terms = min(MAX_TERMS, MAX_BASIS // (sample.n + len(sample.probes)))
        self._top = max(d for d in range(int(sizes[-1]) + 1) if self._terms(d) <= self._most_terms)
        inputs = len(self._names)
        if sample.ingredients:
            self._growing = _shared_basis(sample.ingredients, inputs, self._top)
        else:
            probes = sample.probes[:, :inputs].reshape(len(sample.probes), inputs)
            self._growing = _GrowingBasis(sample.x[:, :inputs], probes, self._top)

    def work(self) -> Iterator[float]:
        return self._growing.grow()

    def predict(self, x: Array) -> Array:
        sample = self.sample
        basis = term_basis(np.vstack([sample.x, x])[:, : len(self._names)].T, sample.n, self._top)
        return self._by_size(basis.predictions(sample.y, self._top))[:, sample.n :]

    @cached_property
    def at_probes(self) -> Array:
        return self._everywhere[:, self.sample.n :]

    def at_sample(self) -> Array:
        return self._everywhere[:, : self.sample.n]

    def training_risks(self) -> Array:
        if self.sample.loss is not SQUARED:
            return super().training_risks()
        risks = mean_square(self.at_sample() - self.sample.y, self.sample.y)
        return np.where(np.array(self.sizes) <= self._top, risks, np.nan)

    def metrics(self, index: int) -> Mapping[str, float]:
        return {"terms": self._terms(self.sizes[index]), "dependent": len(self.left_out(index))}

    def remark(self, index: int) -> str:
        terms, n = self._terms(self.sizes[index]), self.sample.n
        if terms > self._most_terms:
            count = f"{terms:,}" if terms < 1e9 else figure(float(terms))
            return f"Too many terms: {count}, and the limit is {self._most_terms}. Lower the degree."
        dependent = len(self.left_out(index))
        if terms > n:
            return f"Too many terms: {terms} for {counted(n, 'row')}, so {dependent} must be left out."
        if terms - dependent == n:
            return f"Interpolating: with as many terms as rows, {n}, the fit hits every row."
        return ""

    def left_out(self, index: int) -> tuple[str, ...]:
        degree = self.sizes[index]
        if degree > self._top:
            return ()
        dependent = self._growing.finished().dependent
        return tuple(term_name(term, self._names) for term in dependent if len(term) <= degree)

    def _terms(self, degree: float) -> int:
        return count_terms(len(self._names), int(degree))

    @cached_property
    def _everywhere(self) -> Array:
        """The fits at the sample and then at its probes."""
        sample = self.sample
        if sample.ingredients is None:
            return self._by_size(self._growing.finished().predictions(sample.y, self._top))
        signal, errors = _fitted_apart(sample.ingredients, self._growing)
        with np.errstate(over="ignore", invalid="ignore"):
            return self._by_size(signal + sample.noise * errors)

    def _by_size(self, by_degree: Array) -> Array:
        missing = np.full(by_degree.shape[1], np.nan)
        return np.array([by_degree[int(size)] if size <= self._top else missing for size in self.sizes])
