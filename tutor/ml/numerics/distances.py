"""Squared distances from many queries to the points that may be among their nearest, a block at a time.

A block is one matrix product, since |q − p|² = |q|² − 2 q·p + |p|². With one or two inputs and many points, the
queries are grouped into small tiles, and each tile is measured only against the points around it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tutor.core.cache import cached
from tutor.core.view import Array
from tutor.ml.numerics.keys import ArrayKey
from tutor.ml.numerics.query_tiles import query_tiles
from tutor.ml.numerics.repeats import Indices

# This share of |q|² is added to all of q's distances. It keeps their order, and lifts them clear of rounding error.
LIFT = 1 / 256
# Sets of queries: the probes, the sample, the picture, and the population for each of an edited and an unedited fit.
KEPT_QUERIES = 5
_BLOCK = 40_000  # distances at a time, which stay in the processor's cache
_FEWEST_QUERIES = 48  # at a time, or a product with many inputs is slow
_TILE_SIZES = (16, 48)  # the fewest and most queries in a tile
_ENOUGH_TILES = 150
_FEWEST_TILES = 12  # at a time
_FEWEST_TILED = 400  # queries
_UNTILED = 128  # so few points sort as fast as any selection of them would


@dataclass(frozen=True, eq=False)
class DistanceBlock:
    """The lifted, scaled squared distances from some groups of queries, each to its own candidate points."""

    queries: slice | Indices  # which queries these are, group by group
    candidates: Indices  # (groups, 1, candidates)
    distances: Array  # (groups, queries in a group, candidates)
    done: float  # the share of all queries that came before


def blocks(points: Array, queries: Array, count: int, scale: float) -> Iterator[DistanceBlock]:
    """Measure from `queries` (m, inputs) to at least their `count` nearest `points` (n, inputs), times `scale`."""
    factors = np.column_stack([-2 * points, np.ones(len(points)), _squared_lengths(points)])
    if points.shape[1] <= 2 and len(points) > _UNTILED and len(queries) > _FEWEST_TILED:
        return _by_tiles(factors, queries, count, scale)
    return _to_every_point(factors * scale, queries)


def _to_every_point(factors: Array, queries: Array) -> Iterator[DistanceBlock]:
    columns = np.ascontiguousarray(factors.T)
    candidates = np.arange(len(factors))[None, None]
    rows = _lifted(ArrayKey(queries))
    step = max(_FEWEST_QUERIES, _BLOCK // len(factors))
    for start in range(0, len(queries), step):
        some = slice(start, start + step)
        yield DistanceBlock(some, candidates, (rows[some] @ columns)[None], done=start / len(queries))


@cached(KEPT_QUERIES)
def _lifted(queries: ArrayKey) -> Array:
    return _query_factors(queries.values, LIFT)


def _by_tiles(factors: Array, queries: Array, count: int, scale: float) -> Iterator[DistanceBlock]:
    tiles = _tiles(ArrayKey(queries))
    columns = np.ascontiguousarray(factors.T)
    scaled = factors * scale
    likely_candidates = 2 * count + len(factors) // 20
    at_once = max(_FEWEST_TILES, _BLOCK // (tiles.members.shape[1] * likely_candidates))
    for start in range(0, len(tiles.members), at_once):
        some = slice(start, start + at_once)
        candidates = _candidates(tiles.centres[some] @ columns, tiles.diameters[some], count)
        distances = tiles.factors[some] @ np.ascontiguousarray(scaled.take(candidates, axis=0).mT)
        members = tiles.members[some].ravel()
        yield DistanceBlock(members, candidates[:, None], distances, done=start / len(tiles.members))


@dataclass(frozen=True, eq=False)
class _Tiles:
    members: Indices  # (tiles, size): a few queries are repeated, to fill the last
    factors: Array  # of the members
    centres: Array  # as factors too
    diameters: Array


@cached(KEPT_QUERIES)
def _tiles(key: ArrayKey) -> _Tiles:
    """Group the queries into tiles, in order of width: those that are measured together get as many candidates."""
    queries = key.values
    tiles = query_tiles(queries, size=int(np.clip(len(queries) / _ENOUGH_TILES, *_TILE_SIZES)))
    factors = _query_factors(queries, LIFT).take(tiles.members, axis=0)
    return _Tiles(tiles.members, factors, _query_factors(tiles.centres, lift=0), tiles.diameters)


def _candidates(from_centres: Array, diameters: Array, count: int) -> Indices:
    """List points that include the nearest to every query of each tile, from their squared distances to its centre.

    If `count` points are within d of the centre, then they are within d + radius of any query in the tile. So that
    query's nearest are within d + diameter of the centre.
    """
    enough = np.sqrt(np.abs(np.partition(from_centres, count - 1)[:, count - 1]))
    reach = (enough + diameters) ** 2 * (1 + 1e-6) + 1e-8  # with room for ties
    is_listed = from_centres <= reach[:, None]
    counts = is_listed.sum(axis=1, dtype=np.int32)
    widest = counts.max()

    # A tile with fewer also takes the first points that it lacks, so that all have as many.
    first = is_listed[:, :widest]
    first |= (~first).cumsum(axis=1) <= (widest - counts)[:, None]
    return np.flatnonzero(is_listed).reshape(-1, widest) - np.arange(0, is_listed.size, is_listed.shape[1])[:, None]


def _query_factors(queries: Array, lift: float) -> Array:
    return np.column_stack([queries, (1 + lift) * _squared_lengths(queries), np.ones(len(queries))])


def _squared_lengths(x: Array) -> Array:
    return np.asarray((x * x) @ np.ones(x.shape[1]))  # several times faster than a sum along short rows
