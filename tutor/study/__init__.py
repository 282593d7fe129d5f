"""The learner's state, and every rule of the course: turn a knob, go to a step, answer. Each front end drives this."""

from tutor.study.attempt import Attempt
from tutor.study.study import Study

__all__ = ["Attempt", "Study"]
