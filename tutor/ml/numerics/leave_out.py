"""Leave-one-out on a table, in which a row leaves together with its copies.

Nothing need be fitted again. If a row has m copies (itself included), residual e and leverage h = Σₖ qₖ², then the
fit without them errs there by e / (1 − m·h). Shifting or scaling a feature changes no least-squares polynomial, so
that is also the error of a fit whose scaling never saw the row.
"""

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.leverage import errors_left_out
from tutor.ml.numerics.repeats import Indices
from tutor.ml.numerics.term_basis import TermBasis, term_basis

REFIT_WORK = 2e9  # about a second, in the units of `refit_work`


def refit_work(rows: int, terms: int) -> float:
    """Estimate what one fit costs, in cells of the basis passed over."""
    return terms * (rows * terms + 50_000.0)


def leave_out_errors(x: Array, y: Array, labels: Indices, basis: TermBasis, degree: int, work: float) -> Array | None:
    """Find each row's error under the fit that saw no row with its label.

    Gives None if all the rows are copies, or if the rows that need a real refit would take more than `work`.
    """
    q = basis.q[: basis.size(degree)]
    copies = np.bincount(labels)[labels]
    leverage = np.einsum("kn,kn->n", q, q)
    residuals = y - basis.predictions(y, degree)[degree]
    errors, is_fragile = errors_left_out(residuals, copies * leverage)
    fragile = np.unique(labels[is_fragile])
    if fragile.size * refit_work(y.size, len(q)) > work or labels.min() == labels.max():
        return None
    for label in fragile:
        out = labels == label
        order = np.argsort(out, kind="stable")  # the rows that leave go last
        n = y.size - int(out.sum())
        refit = term_basis(x[:, order], n, degree).predictions(y[order[:n]], degree)[degree]
        errors[out] = y[out] - refit[n:]
    return errors
