"""Paragraphs, lists, quotes, code and footnotes, one below another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from markdown_it.token import Token
from rich.cells import cell_len

from tutor.core.errors import TutorError
from tutor.core.text import Line, Span, text_of
from tutor.render.typeset.flow import UNLIMITED, Cost, flow, wrap
from tutor.render.typeset.formulas import display_lines, line_of
from tutor.render.typeset.inline import inline_runs
from tutor.render.typeset.rendering import Rendering
from tutor.render.typeset.source.markdown import parsed
from tutor.render.typeset.text_block import BlockKind, TextBlock, stacked_lines

_NARROWEST = 4  # a margin that would leave fewer columns than this is left out
_UNSPACED_HEADING = re.compile(r"^#{2,6}\w", re.MULTILINE)
_FORMULA_IN_CODE = r"(?m)\$\$|\$[^$\n]*\\[A-Za-z]{2}[^$\n]*\$|\\begin\{|^\\\[$"


def document_blocks(markdown: str, width: int, rendering: Rendering) -> list[TextBlock]:
    """Typeset a whole text. One that is past a limit is a fault, and shows as it was written."""
    try:
        tokens = parsed(markdown)
    except TutorError as error:
        rendering.fault(0, error.cause, error.remedy)
        return _filled([TextBlock("rows", wrap(((rendering.shown(markdown), ""),), width))])
    body, footnotes = _without_footnotes(tokens)
    _number_footnotes([*body, *(token for footnote in footnotes for token in footnote)], footnotes, rendering)
    blocks = [block for child in _children(body) for block in _blocks(child, width, rendering)]
    return _filled([*blocks, *_footnotes(footnotes, width, rendering)])


def _without_footnotes(tokens: Sequence[Token]) -> tuple[list[Token], list[list[Token]]]:
    """Part a text's own tokens from those of each footnote."""
    body: list[Token] = []
    footnotes: list[list[Token]] = []
    open_parts = [body]
    for token in tokens:
        if token.type == "footnote_reference_open":
            footnotes.append([token])
            open_parts.append(footnotes[-1])
        elif token.type == "footnote_reference_close":
            open_parts.pop()
        else:
            open_parts[-1].append(token)
    return body, footnotes


def _number_footnotes(tokens: Sequence[Token], footnotes: list[list[Token]], rendering: Rendering) -> None:
    """Number footnotes in the order in which they are cited, and then those that never are."""
    defined = dict.fromkeys(footnote[0].meta["label"] for footnote in footnotes)
    if not defined:
        return
    cited = [child.meta["label"] for token in tokens for child in token.children or () if child.type == "footnote_ref"]
    for label in [*cited, *defined]:
        if label in defined:
            rendering.footnote_numbers.setdefault(label, len(rendering.footnote_numbers) + 1)


def _footnotes(footnotes: list[list[Token]], width: int, rendering: Rendering) -> list[TextBlock]:
    numbered = [(rendering.footnote_numbers[opening.meta["label"]], inside) for opening, *inside in footnotes]
    numbered.sort(key=lambda footnote: footnote[0])
    return [
        TextBlock("item", tuple(_item(inside, f"[{number}] ", width, rendering)), is_tight=index > 0)
        for index, (number, inside) in enumerate(numbered)
    ]


def _children(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Yield each outermost block's tokens, from its opening to its closing."""
    start = depth = 0
    for index, token in enumerate(tokens, 1):
        depth += token.nesting
        if depth == 0:
            yield tokens[start:index]
            start = index


def _stacked(tokens: Sequence[Token], width: int, rendering: Rendering, tight: bool = False) -> list[Line]:
    lines: list[Line] = []
    for child in _children(tokens):
        if own := stacked_lines(_filled(_blocks(child, width, rendering))):
            lines += [(), *own] if lines and not tight else own
    return lines


def _filled(blocks: Sequence[TextBlock]) -> list[TextBlock]:
    """Take the blank lines from the ends of each block, and leave out any that is empty."""
    trimmed = [replace(block, lines=tuple(_trimmed(block.lines))) for block in blocks]
    return [block for block in trimmed if block.lines]


def _trimmed(lines: Sequence[Line]) -> list[Line]:
    filled = [index for index, line in enumerate(lines) if text_of(line).strip()]
    return list(lines[filled[0] : filled[-1] + 1]) if filled else []


def _blocks(tokens: Sequence[Token], width: int, rendering: Rendering) -> list[TextBlock]:
    """Typeset one block of markdown. A list gives one for each item, and a paragraph is parted by its displays."""
    first = tokens[0]
    inside = tokens[1:-1]

    def whole(kind: BlockKind, lines: Sequence[Line]) -> list[TextBlock]:
        return [TextBlock(kind, tuple(lines), source_line=line_of(first))]

    match first.type:
        case "paragraph_open":
            if unspaced := _UNSPACED_HEADING.search(inside[0].content):
                line = line_of(first) + inside[0].content.count("\n", 0, unspaced.start())
                rendering.fault(line, "this line is no heading without a space after its ##", "add the space")
            return _paragraph(inside[0], width, rendering)
        case "display":
            return _paragraph(first, width, rendering)
        case "heading_open" | "alert_title_open":
            return whole("heading", flow(inline_runs(inside[0].children or [], width, rendering, "heading"), width))
        case "bullet_list_open" | "ordered_list_open":
            return _list(first, inside, width, rendering)
        case "blockquote_open" | "alert_open":
            return whole("item", _quotation(inside, width, rendering))
        case "table_open":
            from tutor.render.typeset.tables import table_lines

            return whole("rows", table_lines(tokens, width, rendering))
        case "hr":
            return whole("rows", [((rendering.glyph("─", "-") * (width if width < UNLIMITED // 2 else 3), "muted"),)])
        case "fence" | "code_block":
            return whole("rows", _code(first, width, rendering))
    return []


def _paragraph(paragraph: Token, width: int, rendering: Rendering) -> list[TextBlock]:
    """Typeset a paragraph. A display in the middle of it stands apart, unless it is within emphasis or a link."""
    children = paragraph.children or []
    kind: BlockKind = "item" if any(child.type == "hardbreak" for child in children) else "paragraph"
    blocks = []
    for is_display, tokens in groupby(children, lambda child: bool(child.meta.get("is_display")) and not child.level):
        if is_display:
            for token in tokens:
                lines = display_lines(token, width, rendering)
                blocks.append(TextBlock("formula", tuple(lines), source_line=line_of(token)))
        else:
            lines = flow(inline_runs(tokens, width, rendering), width)
            blocks.append(TextBlock(kind, tuple(lines), source_line=line_of(paragraph)))
    return blocks


def _quotation(tokens: Sequence[Token], width: int, rendering: Rendering) -> list[Line]:
    """Typeset a quotation, or an alert, whose title sits right above its text."""
    bar = (rendering.glyph("│ ", "| "), "muted")
    room = _room(width, bar)
    title_length = 3 if tokens and tokens[0].type == "alert_title_open" else 0
    lines = _stacked(tokens[:title_length], room, rendering) + _stacked(tokens[title_length:], room, rendering)
    return _with_margin(lines, bar, bar) if room < width else lines


def _list(opening: Token, tokens: Sequence[Token], width: int, rendering: Rendering) -> list[TextBlock]:
    items = list(_children(tokens))
    paragraphs = [token for token in tokens if token.type == "paragraph_open" and token.level == opening.level + 2]
    tight = all(paragraph.hidden for paragraph in paragraphs)
    start = int(opening.attrs.get("start", 1))
    digits = len(str(start + len(items) - 1))
    blocks = []
    for number, item in enumerate(items, start):
        box = {None: "", True: "[x] ", False: "[ ] "}[item[0].meta.get("checked")]
        if opening.type == "ordered_list_open":
            marker = f"{number:>{digits}}. {box}"
        else:
            marker = box or rendering.glyph("◦ " if opening.level else "• ", "- ")
        lines = tuple(_item(item[1:-1], marker, width, rendering, tight))
        blocks.append(TextBlock("item", lines, is_tight=tight and number > start, source_line=line_of(item[0])))
    return blocks


def _item(tokens: Sequence[Token], marker: str, width: int, rendering: Rendering, tight: bool = False) -> list[Line]:
    """Typeset blocks that hang from a bullet or a number."""
    first = (marker, "muted")
    room = _room(width, first)
    lines = _stacked(tokens, room, rendering, tight)
    return _with_margin(lines, first, (" " * len(marker), "")) if room < width else lines


def _room(width: int, margin: Span) -> int:
    room = width - len(margin[0])
    return room if room >= _NARROWEST else width


def _with_margin(lines: Sequence[Line], first: Span, rest: Span) -> list[Line]:
    result: list[Line] = []
    for line in lines or [()]:
        text, style = rest if result else first
        if line:
            result.append(((text, style), *line))
        else:
            result.append(((text.rstrip(), style),) if text.strip() else ())
    return result


def _code(block: Token, width: int, rendering: Rendering) -> list[Line]:
    if block.type == "code_block" and re.search(_FORMULA_IN_CODE, block.content):
        cause = "a formula is indented so far that it is code"
        rendering.fault(line_of(block), cause, "indent it less, or fence it with ``` to show its source")
    return [line for source in block.content.split("\n") for line in _code_line(source, width, rendering)]


def _code_line(source: str, width: int, rendering: Rendering) -> list[Line]:
    """Typeset one line of code. What doesn't fit goes on below, after a mark."""
    text = rendering.shown(source.expandtabs(4)).rstrip(" ")
    if width < _NARROWEST + 2:
        return flow([(text, "code", Cost.WORD)], width)
    if cell_len(text) <= width:
        return [((text, "code"),) if text else ()]
    first, *rest = flow([(text, "code", Cost.WORD)], width, hang=2)
    return [first, *[((rendering.glyph("↪ ", "> "), "muted"), *line[1:]) for line in rest]]
