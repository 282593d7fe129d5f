"""The only mutable state: turn a knob, go to a step, answer. Every front end drives this."""

from tutor.study.attempt import Attempt
from tutor.study.study import Study

__all__ = ["Attempt", "Study"]
