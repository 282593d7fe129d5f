"""A simulation done in pieces, which are kept, so that a knob that leaves them alone gets its final View at once."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar

from tutor.core.cache import cached

Result = TypeVar("Result")


def gradually(
    work: Callable[..., Result], pieces: Sequence[int], *given: Hashable, stride: int = 1
) -> Iterator[dict[int, Result]]:
    """The results so far of work(piece, *given): after every `stride` new pieces, and at the end.

    Results should be a few tens of kB at most.
    """
    results = _results(work, given)
    missing = [piece for piece in pieces if piece not in results]
    for count, piece in enumerate(missing, start=1):
        results[piece] = work(piece, *given)
        if count % stride == 0 and piece != missing[-1]:
            yield {piece: results[piece] for piece in pieces if piece in results}
    yield {piece: results[piece] for piece in pieces}


@cached(16)
def _results(work: Callable[..., object], given: tuple[Hashable, ...]) -> dict[int, Any]:
    return {}
