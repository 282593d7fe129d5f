"""The variants of a question, and the order in which a learner meets them."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.knobs import Settings
from tutor.course.block import Block
from tutor.course.panel import Panel

MAX_VARIANTS = 200

Variant = Settings  # the knobs that vary, with their values in one variant; empty if none does


@dataclass(frozen=True, eq=False)
class Variants:
    written: tuple[Variant, ...] = ({},)  # in the author's order, with any repeats
    list_lengths: tuple[int, ...] = ()  # of the lists that `written` is the product of
    first: Variant | None = None  # round 0 for everyone; otherwise each learner draws their own

    @property
    def distinct(self) -> tuple[Variant, ...]:
        """Each variant once."""
        return _distinct(self)

    def in_round(self, number: int, drawn_by: str) -> Variant:
        """Give a round's variant. The rounds cycle through them all, in an order that `drawn_by` decides."""
        if len(self.written) == 1:
            return self.written[0]
        order = _order(self, drawn_by)
        return order[number % len(order)]


UNVARIED = Variants()


def read_variants(block: Block, panel: Panel, start: Settings, prefer_own: bool) -> Variants:
    """Read `vary`: a table of lists, or a list of cases. Each variant is a change to the settings `start`.

    With `prefer_own`, a variant that changes nothing is round 0.
    """
    vary = block.get("vary", object, None)
    if vary is None:
        return UNVARIED
    with block.noting("vary"):
        cases = _cases(vary)
        if sum(math.prod(map(len, case.values())) for case in cases) > MAX_VARIANTS:
            raise TutorError(f"vary makes more than {MAX_VARIANTS} variants", "list fewer values")
        written = tuple(
            panel.accept(start, dict(zip(case, values, strict=True)))
            for case in cases
            for values in product(*case.values())
        )
        lengths = tuple(map(len, vary.values())) if isinstance(vary, dict) else (len(written),)
        own = (variant for variant in written if panel.apply(start, variant) == start)
        return Variants(written, lengths, first=next(own, None) if prefer_own else None)
    return UNVARIED


def _cases(vary: object) -> list[Mapping[str, Sequence[Any]]]:
    """Give each case as lists of values, by knob."""
    if isinstance(vary, dict):
        cases = [vary]
    elif isinstance(vary, list) and vary and all(isinstance(case, dict) for case in vary):
        cases = [{name: one if isinstance(one, list) else [one] for name, one in case.items()} for case in vary]
    else:
        remedy = "write { noise = [0.2, 0.4] }, or whole cases: [{ n = 12, degree = 9 }, { n = 200, degree = 1 }]"
        raise TutorError("vary is neither a table of lists nor a list of tables", remedy)
    for case in cases:
        for name, values in case.items():
            if not isinstance(values, list) or not values:
                raise TutorError(f"vary gives no list for {name}", f"write {name} = [one, another]")
    return list(cases)


@lru_cache(maxsize=1024)
def _distinct(variants: Variants) -> tuple[Variant, ...]:
    return tuple({frozenset(variant.items()): variant for variant in variants.written}.values())


@lru_cache(maxsize=1024)
def _order(variants: Variants, drawn_by: str) -> list[Variant]:
    # Only random() is promised to repeat in every version of Python. Saved answers rely on the first draws.
    luck = random.Random(drawn_by.encode(errors="replace"))
    index = 0
    for length in variants.list_lengths:
        index = index * length + int(luck.random() * length)
    first = variants.written[index] if variants.first is None else variants.first
    others = [variant for variant in variants.distinct if variant != first]
    return [first, *sorted(others, key=lambda _: luck.random())]
