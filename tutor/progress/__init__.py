"""What a learner has done: an append-only log of events, and what follows from it."""

from tutor.progress.learner import Progress
from tutor.progress.standing import Standing

__all__ = ["Progress", "Standing"]
