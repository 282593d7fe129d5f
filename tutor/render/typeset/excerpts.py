"""Parts of a lesson's text, rewritten to stand in a markdown document that GitHub can show."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tutor.render.typeset.source.markdown import outline
from tutor.render.typeset.source.passages import Passage
from tutor.render.typeset.source.scan import passages_in
from tutor.render.typeset.source.text import IndexedText, Replacement

# GitHub reads markdown first, so between plain dollars it eats escapes, and takes stars and underscores for emphasis.
_SPOILT_BETWEEN_DOLLARS = re.compile(r"\\\W|[*`<\[]|\W_|^\s|\s$")
_OPERATOR_NAME = re.compile(r"\\operatorname\*?\s*\{([^{}]*)\}")  # which GitHub refuses
_LINK_DEFINITION = re.compile(r"^(\[[^\]^]+\]): <.*>$", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"\[\^[^\s\[\]]+\]")
_LEFT_OUT = ("footnote_reference_open", "comment")


class Excerpt(NamedTuple):
    """One outermost block of a text."""

    markdown: str
    is_paragraph: bool
    has_display: bool


def excerpts(markdown: str) -> list[Excerpt]:
    """Cut a text into its outermost blocks. Each keeps its links. Footnotes go, since lessons reuse their labels."""
    source = IndexedText(markdown)
    links = {found[1].casefold(): found[0] for found in _LINK_DEFINITION.finditer(markdown)}
    found = []
    for token in outline(markdown):
        if token.level > 0 or token.map is None or token.type in _LEFT_OUT:
            continue
        text = _without_footnote_marks(markdown[source.line_start(token.map[0]) : source.line_start(token.map[1])])
        definitions = [definition for label, definition in links.items() if label in text.casefold()]
        excerpt = Excerpt(
            markdown="\n\n".join([text.rstrip(), *definitions]),
            is_paragraph=token.type == "paragraph_open",
            has_display=any(passage.is_display for passage in passages_in(IndexedText(text))),
        )
        found.append(excerpt)
    return found


def portable(markdown: str) -> str:
    """Rewrite a text without its footnotes, and with each formula, however it was marked, as GitHub typesets it."""
    source = IndexedText("\n\n".join(excerpt.markdown for excerpt in excerpts(markdown)))
    formulas = (passage for passage in passages_in(source) if passage.kind == "formula")
    return source.edited(_rewritten(formula, source) for formula in formulas).text.strip("\n")


def _rewritten(formula: Passage, source: IndexedText) -> Replacement:
    latex = _OPERATOR_NAME.sub(r"\\mathop{\\mathrm{\1}}", formula.content)
    line_start = source.line_start(source.line_of(formula.start))
    before = source.text[line_start : formula.start]
    after = source.text[formula.end : source.line_end(source.line_of(formula.end))]
    if formula.is_display and not before.strip(" >") and not after.strip():
        lines = ["```math", *filter(None, map(str.strip, latex.split("\n"))), "```"]
        return Replacement(formula.start, formula.end, f"\n{before}".join(lines))
    is_set_apart = before[-1:] in ("", " ", "(") and not after[:1].isalnum()
    if is_set_apart and not formula.is_display and not _SPOILT_BETWEEN_DOLLARS.search(latex):
        return Replacement(formula.start, formula.end, f"${_on_one_line(latex, before)}$")
    return Replacement(formula.start, formula.end, f"$`{_on_one_line(latex, before)}`$")


def _on_one_line(latex: str, before: str) -> str:
    """Join a formula's lines. In a table's row, name its bars, which would end the cell."""
    if before.lstrip().startswith("|"):
        latex = latex.replace(r"\|", r"\Vert ").replace("|", r"\vert ")
    return " ".join(latex.split())


def _without_footnote_marks(markdown: str) -> str:
    source = IndexedText(markdown)
    return source.edited(_footnote_marks(source)).text


def _footnote_marks(source: IndexedText) -> Iterator[Replacement]:
    passages = list(passages_in(source))
    for mark in _FOOTNOTE_MARK.finditer(source.text):
        if not any(passage.start <= mark.start() < passage.end for passage in passages):
            yield Replacement(mark.start(), mark.end(), "")
