"""Markdown as GitHub reads it, less HTML and mathematics, and with the boxes and figures of MyST."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from tutor.render.typeset.source.text import IndexedText

MAX_NESTING = 40
FOOTNOTE_SIGN = "[^"
MARKER_EDGE = "\ufdd0"  # around what stands in for a formula; Unicode keeps it for a program's own use
ENDS_OTHER_BLOCKS = ["paragraph", "reference", "blockquote", "list"]
DIRECTIVE_OPTION = r"(?m)^[ \t]*:([\w-]+):(?:[ \t]+(.*))?$"

# Directives that hold prose. Any other, such as {code-cell}, or R Markdown's {r}, holds code.
_BOX = (
    r"\{(?:prf:)?(note|tip|hint|important|attention|caution|warning|danger|error|seealso|admonition|dropdown|margin"
    r"|sidebar|topic|epigraph|exercise|solution|figure|image|proof|theorem|lemma|corollary|proposition|definition"
    r"|example|remark|algorithm|assumption|property)\}(.*)"
)
_DEEPEST_BOX = 5
_INDENTED_FORMULA = rf"\s*(?:{MARKER_EDGE}|\$\$|\\\[|\\begin\{{|\$(?=\S)(?=[^$\n]*[\\^=])[^$\n]*\S\$(?![\w{{(]))"


def new_parser(with_footnotes: bool) -> MarkdownIt:
    """Make a parser. Only a text that has a FOOTNOTE_SIGN needs the plug-in for footnotes to be loaded."""
    options = {"html": False, "maxNesting": MAX_NESTING, "alerts": True, "tasklists": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    if with_footnotes:
        from mdit_py_plugins.footnote import footnote_plugin

        parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.block.ruler.before("table", "comment", _comment, {"alt": ENDS_OTHER_BLOCKS})
    parser.core.ruler.after("block", "prose in code", _open_prose)
    return parser


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Match a comment on lines of its own, which may hold blank lines and headings."""
    opening = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith("<!--", opening) or state.is_code_block(start):
        return False
    if "indexed" not in state.env or state.env["indexed"].text is not state.src:
        state.env["indexed"] = IndexedText(state.src)
    source: IndexedText = state.env["indexed"]
    closing = source.find(r"(?=-->)", opening + 2)
    last = source.line_of(closing)
    if closing == len(state.src) or last >= end or source.find(r"\S", closing + 3) < source.line_end(last):
        return False
    if not silent:
        state.line = last + 1
        state.push("comment", "", 0).map = [start, state.line]
    return True


def _open_prose(state: StateCore) -> None:
    state.tokens = _with_prose_opened(state.tokens, state, depth=0)


def _with_prose_opened(tokens: list[Token], state: StateCore, depth: int) -> list[Token]:
    """Parse the blocks that only look like code: a directive such as {note}, and an indented formula."""
    result = []
    for token in tokens:
        first_line = token.map[0] if token.map else 0
        box = re.fullmatch(_BOX, token.info.strip()) if token.type == "fence" and "{" in token.info else None
        if box and depth < _DEEPEST_BOX:
            inner = _blocks_in(_without_options(token.content), state, first_line + 1, token.level + 1)
            title = Token("inline", "", 0, map=token.map, content=_box_title(box[1], box[2].strip()), children=[])
            result += [
                Token("alert_open", "div", 1, map=token.map, level=token.level),
                *(Token("alert_title_open", "p", 1), title, Token("alert_title_close", "p", -1)),
                *_with_prose_opened(inner, state, depth + 1),
                Token("alert_close", "div", -1, level=token.level),
            ]
        elif token.type == "code_block" and re.match(_INDENTED_FORMULA, token.content):
            flush_left = re.sub(r"(?m)^[ \t]+", "", token.content)
            result += _blocks_in(flush_left, state, first_line, token.level)
        else:
            result.append(token)
    return result


def _blocks_in(content: str, state: StateCore, first_line: int, level: int) -> list[Token]:
    tokens: list[Token] = []
    state.md.block.parse(content, state.md, state.env, tokens)
    for token in tokens:
        token.level += level
        if token.map:
            token.map = [first_line + line for line in token.map]
    return tokens


def _without_options(content: str) -> str:
    """Blank a directive's opening lines of options, but for the words that describe a figure."""
    lines = content.split("\n")
    for index, line in enumerate(lines):
        option = re.match(DIRECTIVE_OPTION, line)
        if option is None:
            break
        is_description = option[1] in ("alt", "caption") and option[2]
        lines[index] = option[2] if is_description else ""
    return "\n".join(lines)


def _box_title(kind: str, argument: str) -> str:
    name = {"seealso": "See also", "image": "Figure"}.get(kind, kind.capitalize())
    if not argument:
        return name
    return argument if kind in ("admonition", "dropdown", "margin", "sidebar", "topic") else f"{name}: {argument}"
