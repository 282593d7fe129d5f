"""Grouping many queries into small tiles, whose members have much the same neighbours."""

from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices


@dataclass(frozen=True, eq=False)
class QueryTiles:
    """Tiles of equal size, the narrowest first."""

    members: Indices  # (tiles, size): a few queries are repeated, to fill the last
    centres: Array  # (tiles, inputs)
    diameters: Array  # twice the distance from the centre to the farthest member


def query_tiles(queries: Array, size: int) -> QueryTiles:
    """Cut queries into strips by their first input, and the strips by their last into tiles of `size` members."""
    strip_count = round(np.sqrt(len(queries) / size))
    padding = -len(queries) % (strip_count * size)
    strips = np.pad(np.argsort(queries[:, 0]), (0, padding), mode="edge").reshape(strip_count, -1)
    members = np.take_along_axis(strips, np.argsort(queries[:, -1][strips]), axis=1).reshape(-1, size)
    places = queries.T.take(members, axis=1)
    centres = (places.min(axis=2) + places.max(axis=2)) / 2
    diameters = 2 * np.linalg.norm(places - centres[..., None], axis=0).max(axis=1)
    order = np.argsort(diameters)
    return QueryTiles(members[order], centres.T[order], diameters[order])
