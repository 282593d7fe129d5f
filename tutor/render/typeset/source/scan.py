"""Every formula, piece of code and comment in a markdown text.

They are found before markdown is parsed, since its rules would take a formula's stars for emphasis, its bars for the
ends of cells and its lines for list items.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tutor.render.typeset.latex.escapes import as_tex_sees_it
from tutor.render.typeset.source.cells import row_passages, table_rows
from tutor.render.typeset.source.dialect import DIRECTIVE_OPTION, FOOTNOTE_SIGN, new_parser
from tutor.render.typeset.source.passages import Passage, inline_passages
from tutor.render.typeset.source.text import IndexedText

_BLOCK_SIGNS = ("```", "~~~", "<!--", "    ", "\t")  # a text with none of these needs no parsing to find its code


class _Region(NamedTuple):
    """Whole lines that are not running text: a block, or a row of a table."""

    line: int
    block: Token | None = None
    column_count: int = 0


def passages_in(source: IndexedText) -> Iterator[Passage]:
    """Yield a text's passages in order."""
    end = len(source.text)
    position = 0
    for region in _regions(source):
        start = source.line_start(region.line)
        for passage in inline_passages(source, position, start, limit=end):
            position = passage.end
            yield passage
        if position > start:  # it only looked like a region, and is inside a formula or an earlier block
            continue
        if region.block:
            passage = _block_passage(source, region.block)
            position = passage.end
            yield passage
        else:
            yield from row_passages(source, region.line, region.column_count)
            position = source.line_end(region.line)
    yield from inline_passages(source, position, end, limit=end)


@cache
def _block_parser(with_footnotes: bool) -> MarkdownIt:
    return new_parser(with_footnotes).disable(["inline", "text_join"])


def _regions(source: IndexedText) -> list[_Region]:
    regions = []
    if any(sign in source.text for sign in _BLOCK_SIGNS):
        for token in _block_parser(FOOTNOTE_SIGN in source.text).parse(source.text):
            if token.type in ("fence", "code_block", "comment") and token.map:
                regions.append(_Region(token.map[0], block=token))
    if "|" in source.text:
        regions += [_Region(line, column_count=column_count) for line, column_count in table_rows(source)]
    return sorted(regions, key=lambda region: region.line)


def _block_passage(source: IndexedText, block: Token) -> Passage:
    first, after_last = block.map or (0, 1)
    start = source.line_start(first)
    end = source.line_end(after_last - 1)
    language, _, first_line = block.info.strip().partition(" ")
    if language not in ("math", "{math}"):
        return Passage("code", start, end)
    latex = "\n" + re.sub(DIRECTIVE_OPTION, _option_as_latex, block.content)
    if language == "{math}":  # MyST lets the formula begin on the fence's own line
        latex = first_line + latex
    return Passage("formula", source.text.index(block.markup, start), end, as_tex_sees_it(latex), is_display=True)


def _option_as_latex(option: re.Match[str]) -> str:
    return rf"\label{{{option[2].strip()}}}" if option[1] in ("label", "name") and option[2] else ""
