r"""What one formula owes to the others: the macros that they define, and the numbers that \eqref gives them."""

import re
from collections.abc import Iterable
from itertools import count

from tutor.core.errors import TutorError
from tutor.render.typeset.latex.expansion import Macros

_REFERENCE = re.compile(r"\\(eqref|ref)\{([^{}]*)\}|\{eq\}`([^`]*)`")
MAX_EXPANSION = 1_000_000  # characters that the macros of one text or lesson may put out

_LABEL = re.compile(r"\\label\{([^{}]*)\}")
_TAG = r"\\tag\*?\{([^{}]*)\}"


class Resolver:
    """Rewrites the formulas of a text, taken in order, so that each stands alone."""

    def __init__(self, text: str, formulas: Iterable[str]) -> None:
        """Number the labelled `formulas` that the text refers to. They are not read unless it refers to one."""
        self.macros = Macros()
        self._tags: dict[str, str] = {}  # the author's own, by label
        self._numbers: dict[str, str] = {}
        if cited := {found[2] or found[3] for found in _REFERENCE.finditer(text)}:
            self._number(list(formulas), cited)

    @property
    def knows_any(self) -> bool:
        """Whether there is any macro or equation number yet."""
        return bool(self.macros.defined or self._tags or self._numbers)

    def resolved(self, latex: str) -> str:
        """Expand a formula's macros and fill in its references. Raises TutorError if a macro is malformed."""
        latex = self.macros.expand(latex)
        return _REFERENCE.sub(self._reference, _LABEL.sub(self._label, latex))

    def check_size(self) -> None:
        """Raise TutorError once the macros have put out too much."""
        if self.macros.pieces_made > MAX_EXPANSION:
            raise TutorError(f"the macros expand to over {MAX_EXPANSION:,} characters", "shorten or mend them")

    def _number(self, formulas: list[str], cited: set[str]) -> None:
        taken = {tag for latex in formulas for tag in re.findall(_TAG, latex)}
        free_numbers = (str(number) for number in count(1) if str(number) not in taken)
        for latex in formulas:
            has_one_of_each = len(_LABEL.findall(latex)) == len(re.findall(_TAG, latex)) == 1
            for row in [latex] if has_one_of_each else latex.split("\\\\"):
                tag = re.search(_TAG, row)
                for label in _LABEL.findall(row):
                    if tag:
                        self._tags.setdefault(label, tag[1])
                    elif label in cited and label not in self._numbers:
                        self._numbers[label] = next(free_numbers)

    def _label(self, label: re.Match[str]) -> str:
        return rf"\tag{{{self._numbers[label[1]]}}}" if label[1] in self._numbers else label[0]

    def _reference(self, reference: re.Match[str]) -> str:
        label = reference[2] or reference[3] or ""
        name = self._tags.get(label) or self._numbers.get(label) or label
        return rf"\text{{{name}}}" if reference[1] == "ref" else rf"\text{{({name})}}"
