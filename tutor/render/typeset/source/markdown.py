"""Markdown with formulas, as tokens. Each formula is set aside, behind a marker, while the rest is parsed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.utils import EnvType

from tutor.core.errors import TutorError
from tutor.render.typeset.source.dialect import ENDS_OTHER_BLOCKS, FOOTNOTE_SIGN, MARKER_EDGE, MAX_NESTING, new_parser
from tutor.render.typeset.source.passages import Passage
from tutor.render.typeset.source.resolver import Resolver
from tutor.render.typeset.source.scan import passages_in
from tutor.render.typeset.source.text import IndexedText, Replacement

MAX_LENGTH = 50_000

_MARKER = re.compile(f"{MARKER_EDGE}([0-9]+){MARKER_EDGE}")


class _SetAside:
    def __init__(self, source: IndexedText) -> None:
        self.source = source
        self.passages: list[Passage] = []

    def token(self, index: int) -> Token:
        """Make a token of type `formula`, `literal` or `tag`. Its meta has `is_display`, and its `fault` or None."""
        passage = self.passages[index]
        line = self.source.line_of(passage.start)
        meta = {"is_display": passage.is_display, "fault": passage.fault}
        return Token(passage.kind, "", 0, map=[line, line + 1], content=passage.content, meta=meta)

    def restored(self, text: str) -> str:
        """Put back what the markers in a text stand for, as it was typed."""
        return _MARKER.sub(lambda marker: self._typed(self.passages[int(marker[1])]), text)

    def _typed(self, passage: Passage) -> str:
        return self.source.text[passage.start : passage.end]


def parsed(markdown: str) -> list[Token]:
    """Parse a text whole. Raises TutorError if it is past a limit."""
    if len(markdown) > MAX_LENGTH:
        raise TutorError(f"the text is over {MAX_LENGTH:,} characters long", "split it into steps")
    with suppress(RecursionError):
        tokens = _tokens(markdown, {}, with_inlines=True)
        if all(token.level < MAX_NESTING - 1 for token in tokens):  # the parser drops whatever is deeper
            return tokens
    raise TutorError("the text is nested too deeply", "flatten its lists, quotes and links")


def outline(markdown: str, env: EnvType | None = None) -> list[Token]:
    """Parse only a text's blocks, each with its lines. Its link definitions are left in `env`."""
    return _tokens(markdown, {} if env is None else env, with_inlines=False)


def _link_text(address: str) -> str:
    """Give an address as a person would write it, without its % codes."""
    return _parser(with_inlines=True, with_footnotes=False).normalizeLinkText(address)


@cache
def _parser(*, with_inlines: bool, with_footnotes: bool) -> MarkdownIt:
    parser = new_parser(with_footnotes)
    parser.block.ruler.before("table", "display", _display, {"alt": ENDS_OTHER_BLOCKS})
    return parser if with_inlines else parser.disable(["inline", "text_join"])


def _tokens(markdown: str, env: EnvType, with_inlines: bool) -> list[Token]:
    source = IndexedText(re.sub("\r\n?", "\n", markdown).replace(MARKER_EDGE, "\ufffd"))
    aside = env["set aside"] = _SetAside(source)
    edits = []
    for passage in passages_in(source):
        if passage.kind != "code":
            edits.append(Replacement(passage.start, passage.end, f"{MARKER_EDGE}{len(aside.passages)}{MARKER_EDGE}"))
            aside.passages.append(passage)
        elif passage.content:
            edits.append(Replacement(passage.start, passage.end, passage.content))
    if with_inlines:
        aside.passages = list(_resolved(aside.passages, source.text))
    marked, origins = source.edited(edits)
    tokens = _parser(with_inlines=with_inlines, with_footnotes=FOOTNOTE_SIGN in marked).parse(marked, env)
    for token in tokens:
        _finish(token, aside, origins)
    return tokens


def _resolved(passages: list[Passage], text: str) -> Iterator[Passage]:
    resolver = Resolver(text, (passage.content for passage in passages if passage.kind == "formula"))
    for passage in passages:
        try:
            yield passage._replace(content=resolver.resolved(passage.content)) if passage.kind == "formula" else passage
        except TutorError as error:
            yield passage._replace(fault=error)
        resolver.check_size()


def _display(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Match a display that has a line to itself, and so is a block."""
    marker = _MARKER.fullmatch(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    aside: _SetAside = state.env["set aside"]
    if marker is None or not aside.passages[int(marker[1])].is_display or state.is_code_block(start):
        return False
    if not silent:
        state.line = start + 1
        token = state.push("display", "", 0)
        token.map = [start, state.line]
        token.children = [aside.token(int(marker[1]))]
    return True


def _finish(token: Token, aside: _SetAside, origins: Sequence[int]) -> None:
    """Give a block's token the lines and the text that it had before its formulas were set aside."""
    if token.type == "inline" and token.children:
        token.children = list(_with_passages(token.children, aside, token.map[0] if token.map else 0, origins))
    if token.map:
        token.map = [origins[line] if line < len(origins) else aside.source.line_count for line in token.map]
    token.content = aside.restored(token.content)


def _with_passages(children: list[Token], aside: _SetAside, line: int, origins: Sequence[int]) -> Iterator[Token]:
    """Yield inline tokens, each with its line, and with a token in place of each marker."""
    for child in children:
        child.map = [origins[min(line, len(origins) - 1)]] * 2
        if child.type in ("softbreak", "hardbreak"):
            line += 1
        if child.type in ("text", "text_special"):
            for index, part in enumerate(_MARKER.split(child.content)):
                token = aside.token(int(part)) if index % 2 else child.copy(content=part)
                token.level = child.level
                if index % 2 or part:
                    yield token
            continue
        child.content = aside.restored(child.content)
        for name in child.attrs.keys() & {"href", "src", "title"}:
            child.attrs[name] = aside.restored(_link_text(str(child.attrs[name])))
        if child.children:
            child.children = list(_with_passages(child.children, aside, line, origins))
        yield child
