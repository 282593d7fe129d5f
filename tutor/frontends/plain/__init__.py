"""The course line by line, for a screen reader or a pipe."""

from tutor.frontends.plain.conversation import converse, describe_step, end_practice

__all__ = ["converse", "describe_step", "end_practice"]
