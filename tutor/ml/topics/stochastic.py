"""Stochastic gradient descent on least squares, with features φ that are orthonormal on the sample.

A step draws b of the points, with replacement, and goes down the gradient of their mean squared error. If e is θ less
the least-squares θ, and r is a point's least-squares residual, then with means over the batch

    e ← e − 2α · mean(φφᵀ) e + 2α · mean(φ r).

The mean of e dies away. With means over the whole sample, its covariance C settles where

    C − α · ((1 − 1/b) C + mean(φφᵀ C φφᵀ) / b) = α · mean(r² φφᵀ) / b.

For a constant, φ = 1, and so C = ασ² / (b (1 − α)), where σ² is the variance of the sample's y.
"""

import math

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array


def stochastic_descent(features: Array, y: Array, rate: float, batches: NDArray[np.intp]) -> Array:
    """Give θ at the start, which is 0, and after each step: (steps + 1, k). `batches` (steps, b) holds row numbers."""
    drawn = features[batches]
    scaled = drawn.swapaxes(1, 2) * (2 * rate / batches.shape[1])
    kept = np.eye(features.shape[1]) - scaled @ drawn
    added = np.vecdot(scaled, y[batches][:, None])
    thetas = np.zeros((len(batches) + 1, features.shape[1]))
    with np.errstate(over="ignore", invalid="ignore"):
        for step in range(len(batches)):
            thetas[step + 1] = kept[step] @ thetas[step] + added[step]
    return thetas


def settled_variance(features: Array, residuals: Array, rate: float, batch: int) -> float:
    """Give the limit of the mean of ‖e‖², which is the mean training risk above the least. It is inf if C grows."""
    n, k = features.shape
    products = (features[:, :, None] * features[:, None, :]).reshape(n, k * k)
    system = (1 - rate * (1 - 1 / batch)) * np.eye(k * k) - rate * products.T @ products / (n * batch)
    if np.linalg.eigvalsh(system)[0] < 1e-12:
        return math.inf
    covariance = np.linalg.solve(system, rate * residuals**2 @ products / (n * batch))
    return float(covariance.reshape(k, k).trace())
