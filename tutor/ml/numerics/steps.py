"""Long work that is done in steps, and can be left and taken up again."""

from collections.abc import Iterator


class Steps:
    """Work written as a generator, which yields the share done."""

    def __init__(self, shares: Iterator[float]) -> None:
        self._shares = shares
        self.is_finished = False

    def __iter__(self) -> "Steps":
        return self

    def __next__(self) -> float:
        """Take one step. Unlike the generator itself, this is not closed when a loop over it is dropped halfway."""
        share = next(self._shares, None)
        if share is None:
            self.is_finished = True
            raise StopIteration
        return share

    def finish(self) -> None:
        """Take all the steps that are left."""
        for _ in self:
            pass
