"""Markdown with LaTeX mathematics, as styled lines of a given width.

Every launch imports this package. So its modules load what few texts need at the place of use, and keep rarely used
patterns as strings, which `re` compiles when they are first needed.
"""

from functools import lru_cache

from tutor.core.errors import TutorError
from tutor.core.text import Line, text_of
from tutor.render.typeset.blocks import document_blocks
from tutor.render.typeset.flow import UNLIMITED, wrap
from tutor.render.typeset.rendering import Rendering
from tutor.render.typeset.source.definitions import Definitions, check_definitions
from tutor.render.typeset.source.scan import passages_in
from tutor.render.typeset.source.text import IndexedText
from tutor.render.typeset.text_block import TextBlock, stacked_lines

__all__ = [
    "Definitions",
    "as_text",
    "bracketed_scripts",
    "check_definitions",
    "code_and_math_spans",
    "faults",
    "typeset",
    "typeset_blocks",
    "wrap",
]


@lru_cache(maxsize=256)
def typeset(markdown: str, width: int, ascii_only: bool = False) -> tuple[Line, ...]:
    """Lay out markdown. Never raises: a formula that can't be converted shows as its source, and `faults` says why."""
    return tuple(stacked_lines(typeset_blocks(markdown, width, ascii_only)))


@lru_cache(maxsize=256)
def typeset_blocks(markdown: str, width: int, ascii_only: bool = False) -> tuple[TextBlock, ...]:
    """Lay out markdown as `typeset` does, in the pieces that pages are made of."""
    return tuple(document_blocks(markdown, width, Rendering(ascii_only))) if width > 0 else ()


def as_text(markdown: str, ascii_only: bool = False) -> str:
    """Give plain text with each paragraph and formula on one line, for a screen reader."""
    return "\n".join([text_of(line) for line in typeset(markdown, UNLIMITED, ascii_only)])


def faults(markdown: str, width: int) -> list[tuple[int, TutorError]]:
    """List what can't be converted, or shown whole at this width, each with its line counted from 0."""
    rendering = Rendering(ascii_only=False)
    document_blocks(markdown, max(width, 1), rendering)
    distinct = {(line, str(error)): (line, error) for line, error in rendering.faults}
    return sorted(distinct.values(), key=lambda fault: fault[0])


def bracketed_scripts(markdown: str, width: int) -> list[tuple[int, TutorError]]:
    """List the formulas that show _(...) or ^(...) at this width, each with its line and what to write instead."""
    from tutor.render.typeset.scripts import bracketed_script_fault  # only `check` needs it

    rendering = Rendering(ascii_only=False)
    document_blocks(markdown, width, rendering)
    return [(one.line, fault) for one in rendering.formulas if (fault := bracketed_script_fault(one, width))]


@lru_cache(maxsize=256)
def code_and_math_spans(markdown: str) -> tuple[tuple[int, int], ...]:
    """Give the start and end of each piece of code and each formula in a text, delimiters included, in order."""
    source = IndexedText(markdown.replace("\r\n", " \n").replace("\r", "\n"))
    return tuple((passage.start, passage.end) for passage in passages_in(source) if passage.kind in ("code", "formula"))
