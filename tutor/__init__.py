"""A terminal tutor for the fundamentals of machine learning."""

import os

__version__ = "0.1.0"

# The matrices are small, and BLAS threads make a shared machine many times slower. This must precede numpy's import.
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
if not any(name in os.environ for name in _THREAD_LIMITS):
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
