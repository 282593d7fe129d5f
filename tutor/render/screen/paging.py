"""Cutting typeset text into pages: between paragraphs if it can be done, and else between sentences."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile

from tutor.core.text import Line, text_of
from tutor.render.screen.sentences import Blocks, Cut, carries_on, line_cuts, sentence_cuts, split
from tutor.render.typeset.text_block import TextBlock, stacked_lines


@dataclass(frozen=True, eq=False)
class Page:
    groups: tuple[Blocks, ...] = ()  # the blocks, in runs that are kept together
    start: int = 0  # how many letters come before it, which keeps a reader's place when the pages are cut anew

    @cached_property
    def lines(self) -> list[Line]:
        return stacked_lines(_flat(self.groups))


def paginate(blocks: Sequence[TextBlock], width: int, rows: int) -> list[Page]:
    """Give the fewest pages of at most so many rows, as even in height as they can be. There is always one."""
    groups = [piece for group in _groups(blocks) for piece in _fitted(group, width, rows)]
    if not groups:
        return [Page()]
    fewest = len(_packed(groups, rows))
    heights = range(max(map(_height, groups)), rows + 1)
    least = heights[bisect_left(heights, True, key=lambda height: len(_packed(groups, height)) <= fewest)]
    pages = []
    start = 0
    for packed in _packed(groups, least):
        pages.append(Page(tuple(packed), start))
        start += sum(len("".join(text_of(line).split())) for line in pages[-1].lines)
    return pages


@lru_cache(maxsize=16)
def ending_of(page: Page, width: int, rows: int, may_cut: bool) -> list[Line]:
    """Give as much of a page's end as fits: whole paragraphs or, if it `may_cut` one, whole sentences."""
    for first in range(len(page.groups)):
        blocks = _flat(page.groups[first:])
        if _height(blocks) <= rows:
            return stacked_lines(blocks)
        if may_cut:
            tails = (split(blocks, cut, width)[1] for cut in sentence_cuts(page.groups[first]))
            if tail := next((tail for tail in tails if _height(tail) <= rows), None):
                return stacked_lines(tail)
    return []


def too_tall(blocks: Sequence[TextBlock], width: int, rows: int) -> Iterator[TextBlock]:
    """Yield each paragraph that no page can hold, and each formula that none can hold with its sentence."""
    for group in _groups(blocks):
        if tall := [block for block in group if len(block.lines) > rows]:
            yield from tall
            continue
        while _height(group) > rows:
            cut = _last_within(sentence_cuts(group), rows)
            if cut is None:
                yield next((block for block in group if block.kind == "formula"), group[0])
                break
            group = split(group, cut, width)[1]


def _groups(blocks: Sequence[TextBlock]) -> list[Blocks]:
    """Gather the blocks that belong together: a sentence and its formula, a heading or a lead-in and what follows."""
    groups: list[list[TextBlock]] = []
    for block in blocks:
        before = groups[-1][-1] if groups else None
        if before and (before.kind == "heading" or _leads_in(before) or carries_on(before, block)):
            groups[-1].append(block)
        else:
            groups.append([block])
    return [tuple(group) for group in groups]


def _leads_in(block: TextBlock) -> bool:
    return text_of(block.lines[-1]).rstrip().endswith(":")


def _fitted(group: Blocks, width: int, rows: int) -> Iterator[Blocks]:
    """Yield a group whole if a page can hold it, and otherwise in pieces."""
    while _height(group) > rows:
        cut = _last_within(sentence_cuts(group), rows) or _last_within(line_cuts(group, rows), rows)
        assert cut is not None  # a page holds a line
        head, group = split(group, cut, width)
        yield head
    if group:
        yield group


def _last_within(cuts: Iterable[Cut], rows: int) -> Cut | None:
    return max(takewhile(lambda cut: cut.rows <= rows, cuts), default=None)


def _packed(groups: Sequence[Blocks], rows: int) -> list[list[Blocks]]:
    pages: list[list[Blocks]] = []
    used = 0
    for group in groups:
        used += _height(group) if group[0].is_tight else _height(group) + 1
        if pages and used <= rows:
            pages[-1].append(group)
        else:
            pages.append([group])
            used = _height(group)
    return pages


def _height(blocks: Blocks) -> int:
    gaps = sum(not block.is_tight for block in blocks[1:])
    return gaps + sum(len(block.lines) for block in blocks)


def _flat(groups: Iterable[Blocks]) -> Blocks:
    return tuple(block for group in groups for block in group)
