"""Long work done in pieces, which are kept, so that a knob that leaves them alone gets its final View at once."""

from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time
from typing import Any, TypeVar

from tutor.core.cache import cached

Piece = TypeVar("Piece", bound=Hashable)
Result = TypeVar("Result")
Step = TypeVar("Step")

SLICE_SECONDS = 0.005  # of work between two rough Views; a key waits for no more than this and one piece
BY_THE_CLOCK = 0  # as a stride: as many pieces as fit in a slice, for work whose cost is unknown

_is_hurried = ContextVar("is_hurried", default=False)


class Pause:
    """Tells a loop when it has worked long enough to show a rough result."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._start = thread_time()

    @property
    def is_due(self) -> bool:
        return _is_hurried.get() or thread_time() - self._start > SLICE_SECONDS


@contextmanager
def pausing_at_once() -> Iterator[None]:
    """Make every pause due, so that work yields after its first piece however fast the machine is."""
    token = _is_hurried.set(True)
    try:
        yield
    finally:
        _is_hurried.reset(token)


def gradually(
    work: Callable[..., Result], pieces: Sequence[Piece], *given: Hashable, stride: int = 1
) -> Iterator[dict[Piece, Result]]:
    """Yield the results so far of work(piece, *given): after every `stride` new pieces, and at the end.

    Results should be a few tens of kB at most.
    """
    results = _results(work, given)
    missing = [piece for piece in pieces if piece not in results]
    pause = Pause()
    for count, piece in enumerate(missing, start=1):
        results[piece] = work(piece, *given)
        is_due = pause.is_due if stride == BY_THE_CLOCK else count % stride == 0
        if is_due and count < len(missing):
            yield {piece: results[piece] for piece in pieces if piece in results}
            pause.restart()
    yield {piece: results[piece] for piece in pieces}


def gradually_in_steps(
    work: Callable[..., Generator[object, None, Result]], pieces: Sequence[Piece], *given: Hashable
) -> Iterator[dict[Piece, Result]]:
    """Do as `gradually` does by the clock, for pieces that may each outlast a slice.

    `work` is a generator, which yields wherever it can pause and returns its result. So there may be no results yet.
    """
    results = _results(work, given)
    missing = [piece for piece in pieces if piece not in results]

    def steps() -> Iterator[object]:
        for count, piece in enumerate(missing, start=1):
            results[piece] = yield from work(piece, *given)
            if count < len(missing):
                yield None

    for _ in paced(steps()):
        yield {piece: results[piece] for piece in pieces if piece in results}
    yield {piece: results[piece] for piece in pieces}


def paced(steps: Iterable[Step]) -> Iterator[Step]:
    """Take all the steps, and pass on only those after which it is time to show a rough result."""
    pause = Pause()
    for step in steps:
        if pause.is_due:
            yield step
            pause.restart()


@cached(16)
def _results(work: Callable[..., object], given: tuple[Hashable, ...]) -> dict[Any, Any]:
    """Give the dict that holds some work's finished pieces. The arguments are only the cache's key."""
    return {}
