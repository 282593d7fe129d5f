"""Markdown with LaTeX mathematics, as styled lines of a given width."""

from functools import lru_cache

from tutor.core.errors import TutorError
from tutor.core.text import Line, text_of
from tutor.render.typeset.blocks import document
from tutor.render.typeset.flow import wrap
from tutor.render.typeset.job import UNLIMITED, Job
from tutor.render.typeset.markdown import parser

__all__ = ["as_text", "faults", "parser", "typeset", "wrap"]


@lru_cache(maxsize=256)
def typeset(markdown: str, width: int, ascii_only: bool = False) -> tuple[Line, ...]:
    """Never raises: a formula that can't be converted shows as its source, and `faults` says why."""
    return tuple(document(markdown, width, Job(ascii_only))) if width > 0 else ()


def as_text(markdown: str, ascii_only: bool = False) -> str:
    """Plain text with each paragraph and formula on one line, for a screen reader."""
    return "\n".join([text_of(line) for line in typeset(markdown, UNLIMITED, ascii_only)])


def faults(markdown: str, width: int) -> list[tuple[int, TutorError]]:
    """What can't be converted, or shown whole at this width, each with its line counted from 0."""
    job = Job(ascii_only=False)
    document(markdown, max(width, 1), job)
    return sorted(job.faults, key=lambda fault: fault[0])
