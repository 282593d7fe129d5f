"""Paragraphs, lists, quotes and code, one below another."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

from markdown_it.token import Token
from rich.cells import cell_len

from tutor.core.errors import TutorError
from tutor.core.text import Line, Span, text_of
from tutor.render.typeset import formulas
from tutor.render.typeset.flow import Cost, flow, wrap
from tutor.render.typeset.inline import line_of, located, runs_of
from tutor.render.typeset.job import UNLIMITED, Job
from tutor.render.typeset.markdown import parsed
from tutor.render.typeset.tables import table

_NARROWEST = 4  # a margin that would leave fewer columns than this is left out


def document(markdown: str, width: int, job: Job) -> list[Line]:
    try:
        return _stacked(parsed(markdown), width, job)
    except TutorError as error:
        job.fault(0, error.cause, error.remedy)
        return _trimmed(wrap(((job.shown(markdown), ""),), width))


def _children(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Each outermost block's tokens, from its opening to its closing."""
    start = depth = 0
    for index, token in enumerate(tokens, 1):
        depth += token.nesting
        if depth == 0:
            yield tokens[start:index]
            start = index


def _stacked(tokens: Sequence[Token], width: int, job: Job, tight: bool = False) -> list[Line]:
    return _joined([_block(child, width, job) for child in _children(tokens)], tight)


def _joined(blocks: Sequence[Sequence[Line]], tight: bool = False) -> list[Line]:
    lines: list[Line] = []
    for block in blocks:
        if trimmed := _trimmed(block):
            lines += [(), *trimmed] if lines and not tight else trimmed
    return lines


def _trimmed(lines: Sequence[Line]) -> list[Line]:
    filled = [index for index, line in enumerate(lines) if text_of(line).strip()]
    return list(lines[filled[0] : filled[-1] + 1]) if filled else []


def _block(tokens: Sequence[Token], width: int, job: Job) -> list[Line]:
    first, inside = tokens[0], tokens[1:-1]
    match first.type:
        case "paragraph_open":
            return _paragraph(inside[0], width, job)
        case "heading_open":
            return flow(runs_of(located(inside[0]), width, job, "heading"), width)
        case "bullet_list_open" | "ordered_list_open":
            return _list(first, inside, width, job)
        case "blockquote_open":
            bar = (job.glyph("│ ", "| "), "muted")
            return _with_margin(inside, bar, bar, width, job)
        case "table_open":
            return table(tokens, width, job)
        case "hr":
            return [((job.glyph("─", "-") * (width if width < UNLIMITED // 2 else 3), "muted"),)]
        case "math_block" | "math_block_label":
            tag = rf" \tag{{{first.info}}}" if first.info else ""
            return formulas.display(first.content + tag, width, job, line_of(first))
        case "fence" if first.info.strip() == "math":
            return formulas.display("\n" + first.content, width, job, line_of(first))
        case "fence" | "code_block":
            return [line for source in first.content.split("\n") for line in _code(source, width, job)]
    return []


def _paragraph(inline: Token, width: int, job: Job) -> list[Line]:
    """A `$$` formula in the middle of a paragraph stands apart from it, unless it is within emphasis or a link."""
    blocks = []
    parts = groupby(located(inline), lambda child: child[0].type == "math_inline_double" and not child[0].level)
    for is_display, children in parts:
        if is_display:
            blocks += [formulas.display(token.content, width, job, line) for token, line in children]
        elif runs := list(dropwhile(lambda run: not run[0].strip(), runs_of(children, width, job))):
            blocks.append(flow([(runs[0][0].lstrip(" "), *runs[0][1:]), *runs[1:]], width))
    return _joined(blocks)


def _list(opening: Token, tokens: Sequence[Token], width: int, job: Job) -> list[Line]:
    items = list(_children(tokens))
    if opening.type == "ordered_list_open":
        start = int(opening.attrs.get("start", 1))
        digits = len(str(start + len(items) - 1))
        markers = [f"{start + index:>{digits}}. " for index in range(len(items))]
    else:
        markers = [job.glyph("◦ " if opening.level else "• ", "- ")] * len(items)
    tight = all(token.hidden for token in tokens if token.type == "paragraph_open" and token.level == opening.level + 2)
    blocks = [
        _with_margin(item[1:-1], (marker, "muted"), (" " * len(marker), ""), width, job, tight)
        for marker, item in zip(markers, items, strict=True)
    ]
    return _joined(blocks, tight)


def _with_margin(
    tokens: Sequence[Token], first: Span, rest: Span, width: int, job: Job, tight: bool = False
) -> list[Line]:
    room = width - len(first[0])
    if room < _NARROWEST:
        return _stacked(tokens, width, job, tight)
    lines: list[Line] = []
    for line in _stacked(tokens, room, job, tight) or [()]:
        text, style = rest if lines else first
        lines.append(((text, style), *line) if line else ((text.rstrip(), style),) if text.strip() else ())
    return lines


def _code(source: str, width: int, job: Job) -> list[Line]:
    """One line of code. What doesn't fit goes on below, after a mark."""
    text = job.shown(source.expandtabs(4)).rstrip(" ")
    if width < _NARROWEST + 2:
        return flow([(text, "code", Cost.WORD)], width)
    if cell_len(text) <= width:
        return [((text, "code"),) if text else ()]
    first, *rest = flow([(text, "code", Cost.WORD)], width, hang=2)
    return [first, *[((job.glyph("↪ ", "> "), "muted"), *line[1:]) for line in rest]]
