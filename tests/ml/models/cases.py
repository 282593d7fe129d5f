"""Samples of every kind that k-NN, trees and logistic regression meet."""

import numpy as np

from tutor.ml.loss import SQUARED
from tutor.ml.sample import Sample
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.plane import PLANE_TARGETS, PlaneWorld
from tutor.ml.worlds.stripes import StripesWorld
from tutor.ml.worlds.targets import TARGETS


def world_named(name, noise=0.15, seed=1):
    if name in PLANE_TARGETS:
        return PlaneWorld(name, noise, seed)
    if name == "stripes":
        return StripesWorld(noise, seed)
    return CurveWorld(TARGETS[name], noise, seed)


def table(n, inputs, loss=SQUARED, levels=None, probes=500, seed=1):
    """Standardised rows, with probes like them. With `levels`, each input takes so few values that rows repeat."""
    luck = np.random.default_rng(seed)
    x = luck.integers(0, levels, (n + probes, inputs)) if levels else luck.standard_t(4, (n + probes, inputs))
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    y = np.sin(2 * x[:n, 0]) + x[:n, -1] + luck.standard_normal(n)
    return Sample(x[:n], y if loss is SQUARED else 1.0 * (y > 0), loss, probes=x[n:])


def whole_path(model, sample):
    return model.path(sample, tuple(model.size.stops))


def places_in(sample):
    """Inputs to predict at: the sample's own, and enough others to take the route that many probes take."""
    if sample.is_on_line:
        return np.vstack([sample.x, np.linspace(-1.2, 1.2, 301)[:, None]])
    return np.vstack([sample.x, sample.probes[:: len(sample.probes) // 1500 + 1]])
