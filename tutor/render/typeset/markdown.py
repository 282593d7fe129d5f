"""The dialect: CommonMark with tables and dollar mathematics. Of HTML it knows only comments."""

from contextlib import suppress
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_block_dollar

from tutor.core.errors import TutorError

MAX_LENGTH = 50_000
MAX_NESTING = 40
_MAX_FORMULA_LINES = 60
_dollars = math_block_dollar(allow_labels=True, allow_blank_lines=False)


@cache
def parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_NESTING}).enable("table")
    markdown.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    markdown.block.ruler.at("math_block", _display_math, {"alt": interrupts})
    markdown.block.ruler.before("table", "comment", _block_comment, {"alt": interrupts})
    markdown.inline.ruler.before("autolink", "comment", _inline_comment)
    return markdown


def parsed(markdown: str) -> list[Token]:
    if len(markdown) > MAX_LENGTH:
        raise TutorError(f"the text is over {MAX_LENGTH:,} characters long", "split it into steps")
    with suppress(RecursionError):
        tokens = parser().parse(markdown)
        if all(token.level < MAX_NESTING - 1 for token in tokens):  # the parser drops whatever is deeper
            return tokens
    raise TutorError("the text is nested too deeply", "flatten its lists, quotes and links")


def _display_math(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """dollarmath's rule, made fit to end a paragraph: as it comes, it takes the lines even when only asked."""
    line = state.line
    found = _dollars(state, start, min(end, start + _MAX_FORMULA_LINES), silent)
    if found and silent:
        state.tokens.pop()
        state.line = line
    return found


def _block_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A comment on lines of its own, which may hold blank lines and headings."""
    opening = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith("<!--", opening) or state.is_code_block(start):
        return False
    closing = state.src.find("-->", opening + 2, state.eMarks[end - 1])
    if closing < 0:
        return False
    last = start + state.src.count("\n", opening, closing)
    if state.src[closing + 3 : state.eMarks[last]].strip():
        return False
    if not silent:
        state.line = last + 1
        state.push("comment", "", 0).map = [start, state.line]
    return True


def _inline_comment(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("<!--", state.pos):
        return False
    closing = state.src.find("-->", state.pos + 2, state.posMax)
    if closing >= 0:
        state.pos = closing + 3
        if not silent and state.src.startswith(" ", state.pos):
            state.pending = state.pending.rstrip(" ")
    return closing >= 0
