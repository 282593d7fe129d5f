"""Where in the square [−1, 1]² class 1 wins the vote of the k nearest points, for many k and very many queries.

Let aⱼ be the distance from a query to the j-th nearest point of class 1, and bⱼ likewise for class 0. Class 1 has a
majority of the k nearest just when

    aᵢ < bⱼ,   where i = ⌊k/2⌋ + 1 and j = ⌈k/2⌉.

Neither distance changes faster than the query moves. So if they differ at the centre of a tile of queries by more than
its diameter, the whole tile votes alike. Only the other tiles are measured query by query, and only as far out as the
largest k that is in doubt. That is done in single precision, and a query that is too close to call gets a full search.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tutor.core.cache import cached
from tutor.core.view import Array
from tutor.ml.numerics.keys import ArrayKey
from tutor.ml.numerics.neighbours import Search
from tutor.ml.numerics.query_tiles import query_tiles
from tutor.ml.numerics.repeats import Indices
from tutor.ml.numerics.steps import Steps
from tutor.ml.sample import Flags

Singles = NDArray[np.float32]
Bits = NDArray[np.uint32]

FEWEST_QUERIES = 5000  # with fewer, tiles are too wide to vote alike
_TILE_SIZE = 32  # as many as a number has bits
_MEMBER_BITS = 1 << np.arange(_TILE_SIZE, dtype=np.uint32)
_EVERY_MEMBER = 2**_TILE_SIZE - 1
_INDEX_BITS = 12  # at the end of a squared distance from a centre, which leaves it good to a part in 2,000
_SLACK = 1 + 1e-3  # covers that
_TOO_CLOSE = 2e-6  # as a share of the largest squared distance that is compared
_TIED = 1e-8  # more than any two squared distances that a search takes as equal differ by
_FAR = 100.0  # where the points are put that fill up a class with too few
_WIDTHS = (16, 32, 48, 64, 128, 256, 2**_INDEX_BITS)  # tiles are grouped by how many points they must measure
_BLOCK = 100_000  # distances at a time


def suits_majorities(points: Array, queries: Array) -> bool:
    """Say whether `Majorities` can be used, and is worth it."""
    if points.shape[1] != 2 or len(points) > 2 ** (_INDEX_BITS - 1) or len(queries) < FEWEST_QUERIES:
        return False
    return bool(np.abs(points).max() <= 1 and np.abs(queries).max() <= 1)


@dataclass(frozen=True, eq=False)
class _Tiles:
    members: Indices  # (tiles, size)
    own: Bits  # the members that are not repeats
    centres: Array  # (tiles, 2)
    diameters: Singles
    centre_factors: Array  # (tiles, 4): −2c, |c|² and 1
    factors: Singles  # (tiles, size, 3): −2 times each member's offset from the centre, and then 1


@cached()
def _tiles(queries: ArrayKey) -> _Tiles:
    tiles = query_tiles(queries.values, _TILE_SIZE)
    is_own = np.zeros(tiles.members.shape, dtype=bool)
    is_own.flat[np.unique(tiles.members, return_index=True)[1]] = True
    squared_lengths = (tiles.centres**2).sum(axis=1) + 1e-12  # so that rounding makes no distance negative
    factors = np.ones((*tiles.members.shape, 3), dtype=np.float32)
    factors[..., :2] = -2 * (queries.values[tiles.members] - tiles.centres[:, None])
    return _Tiles(
        members=tiles.members,
        own=_as_bits(is_own),
        centres=tiles.centres,
        diameters=(tiles.diameters + _TIED**0.5).astype(np.float32),
        centre_factors=np.column_stack([-2 * tiles.centres, squared_lengths, np.ones(len(tiles.centres))]),
        factors=factors,
    )


class _RankedClass:
    """One class's points, in order of distance from the centre of each tile."""

    def __init__(self, points: Array, tiles: _Tiles, ranks: Indices) -> None:
        self._tiles = tiles
        self._ranks = ranks  # of the point that decides the vote for each k, counted from 0
        fillers = np.full((max(0, ranks[-1] + 1 - len(points)), 2), _FAR)
        self._places = np.vstack([points, fillers]).T.copy()
        columns = np.vstack([self._places, np.ones(self._places.shape[1]), (self._places**2).sum(axis=0)])
        squared = (tiles.centre_factors @ columns).astype(np.float32)
        self._keys = squared.view(np.int32)  # positive floats sort as their bits do
        self._keys &= -1 << _INDEX_BITS
        self._keys |= np.arange(self._places.shape[1], dtype=np.int32)
        self._keys.sort()
        self.deciding = np.sqrt(self._keys.view(np.float32)[:, ranks])  # (tiles, ks): the distance to that point

    def width_needed(self, reach: Array, deepest: Indices) -> Indices:
        """Give, as one of _WIDTHS, how many points each tile needs: all within reach, and enough for its deepest k."""
        steps = [width for width in _WIDTHS if width < self._keys.shape[1]]
        is_too_few = self._keys.view(np.float32)[:, steps] <= reach[:, None] ** 2
        is_too_few |= self._ranks[deepest, None] >= steps
        return np.asarray(np.take(_WIDTHS, is_too_few.sum(axis=1)))

    def measure(self, tiles: Indices, width: int, rows: Indices, ks: Indices) -> Singles:
        """Give each member's squared distance to the deciding point, less that to the centre: (pairs, size).

        A pair is a row of `tiles` and a place among the ks.
        """
        nearest = self._keys[tiles, :width] & (2**_INDEX_BITS - 1)
        columns = np.empty((len(tiles), 3, nearest.shape[1]), dtype=np.float32)
        for axis, places in enumerate(self._places):
            columns[:, axis] = places.take(nearest) - self._tiles.centres[tiles, axis, None]
        columns[:, 2] = columns[:, 0] ** 2 + columns[:, 1] ** 2
        distances = self._tiles.factors[tiles] @ columns
        distances.sort()
        return np.asarray(distances[rows, :, self._ranks[ks]])


class Majorities:
    """The votes at `queries` of their nearest `points`, for each of `counts`, which rise and are at most n."""

    def __init__(self, points: Array, labels: Array, queries: Array, counts: Indices) -> None:
        self._points = points
        self._labels = labels
        self._queries = queries
        self._counts = counts
        self._tiles = _tiles(ArrayKey(queries))
        self._wins = np.zeros((len(self._tiles.members), counts.size), dtype=np.uint32)  # a bit for each member
        self._close_calls = np.zeros_like(self._wins)
        self.steps = Steps(self._vote())

    def mistakes(self, wanted: Flags) -> Indices:
        """Count, for each k, the queries at which the winning class is not the wanted one."""
        self.steps.finish()
        wrong = self._wins ^ _as_bits(wanted[self._tiles.members])[:, None]
        return np.asarray(np.bitwise_count(wrong & self._tiles.own[:, None]).sum(axis=0, dtype=np.intp))

    def _vote(self) -> Iterator[float]:
        ones = _RankedClass(self._points[self._labels == 1], self._tiles, ranks=self._counts // 2)
        yield 0.1
        zeros = _RankedClass(self._points[self._labels == 0], self._tiles, ranks=(self._counts - 1) // 2)
        reaches = (np.minimum(ones.deciding, zeros.deciding) + self._tiles.diameters[:, None]) * _SLACK
        is_won_whole = zeros.deciding > reaches
        is_in_doubt = ~is_won_whole & (ones.deciding <= reaches)
        self._wins[is_won_whole] = _EVERY_MEMBER

        deepest = self._counts.size - 1 - is_in_doubt[:, ::-1].argmax(axis=1)  # each tile's last k in doubt
        reach = reaches[np.arange(len(reaches)), deepest]
        groups = np.maximum(ones.width_needed(reach, deepest), zeros.width_needed(reach, deepest))
        groups[~is_in_doubt.any(axis=1)] = 0
        for tiles, width, done in _batches(groups, len(self._points)):
            yield 0.2 + 0.8 * done
            rows, ks = np.divmod(np.flatnonzero(is_in_doubt[tiles]), self._counts.size)
            leads = zeros.measure(tiles, width, rows, ks) - ones.measure(tiles, width, rows, ks)
            too_close = _TOO_CLOSE * reach[tiles].max() ** 2 + _TIED
            self._wins[tiles[rows], ks] = _as_bits(leads > too_close)
            self._close_calls[tiles[rows], ks] = _as_bits(np.abs(leads) <= too_close)
        self._settle_close_calls()

    def _settle_close_calls(self) -> None:
        """Search in full wherever single precision can't tell, so that ties go as they do in any search."""
        tiles, ks = np.divmod(np.flatnonzero(self._close_calls), self._counts.size)
        if not tiles.size:
            return
        pairs, places = np.nonzero(self._close_calls[tiles, ks, None] & _MEMBER_BITS)
        tiles = tiles[pairs]
        ks = ks[pairs]
        searched, which = np.unique(self._tiles.members[tiles, places], return_inverse=True)
        nearest = Search(self._points, self._queries[searched], int(self._counts[-1])).found
        votes = self._labels[nearest].cumsum(axis=0)[self._counts[ks] - 1, which]
        is_won = votes > self._counts[ks] / 2
        np.bitwise_or.at(self._wins, (tiles[is_won], ks[is_won]), _MEMBER_BITS[places[is_won]])


def _batches(widths: Indices, n: int) -> Iterator[tuple[Indices, int, float]]:
    """Yield a few tiles that need one width, that width, and the share of the work that came before."""
    total = np.count_nonzero(widths)
    done = 0
    for width in _WIDTHS:
        alike = np.flatnonzero(widths == width)
        stride = max(1, _BLOCK // (_TILE_SIZE * min(width, n)))
        for start in range(0, alike.size, stride):
            yield alike[start : start + stride], width, (done + start) / total
        done += alike.size


def _as_bits(flags: Flags) -> Bits:
    """Pack a flag for each member of some tiles (tiles, size) into one number for each tile."""
    return np.packbits(flags, bitorder="little").view("<u4")
