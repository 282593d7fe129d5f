"""Charts of two classes in the plane, from votes that are known exactly."""

import numpy as np

from tutor.core.view import Axis, Chart, Regions, Series

ACROSS = Axis("x", -1, 1)
UP = Axis("y", -1, 1)


def plane(vote, *series, shape=(48, 64)):
    """Chart the regions of `vote(x, y)`, taken at the centres of equal tiles."""
    y, x = np.meshgrid(*((np.arange(count) + 0.5) / count * 2 - 1 for count in shape), indexing="ij")
    return Chart("", ACROSS, UP, series, Regions(np.asarray(vote(x, y), dtype=float)))


def disc(x, y, centre=0.0):
    return 1 / (1 + np.exp(8 * ((x - centre) ** 2 + y**2 - 0.5)))


def labelled(count):
    """Make a sample whose labels follow the disc."""
    rng = np.random.default_rng(count)
    points = rng.uniform(-1, 1, (2, count))
    labels = rng.random(count) < disc(*points)
    return Series("class0", "0", *points[:, ~labels]), Series("class1", "1", *points[:, labels])
