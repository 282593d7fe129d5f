"""A run of commits, each on a sample of its own, of which enough must be met."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

from tutor.core.errors import TutorError
from tutor.core.numbers import read_share

LONGEST_RUN = 50


@dataclass(frozen=True)
class Run:
    needed: int = 1
    length: int = 1

    def outcome(self, plays: Sequence[bool]) -> bool | None:
        """Say whether these commits win the run. None while it could go either way."""
        if sum(plays) >= self.needed:
            return True
        missed = len(plays) - sum(plays)
        return False if missed > self.length - self.needed else None

    def chance(self, share: float) -> float:
        """Give the chance of winning the run, if each commit is met with this chance."""
        wins = range(self.needed, self.length + 1)
        return sum(comb(self.length, met) * share**met * (1 - share) ** (self.length - met) for met in wins)


def read_run(text: str) -> Run:
    """Read a run written as "3/5"."""
    if share := read_share(text, LONGEST_RUN):
        return Run(*share)
    raise TutorError(f"'{text[:40]}' is not a run", f'write "3/5" for 3 samples of 5, with at most {LONGEST_RUN}')
