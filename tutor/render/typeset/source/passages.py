"""The passages of running text that markdown must not read: formulas, code, comments and a few HTML tags."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tutor.core.errors import TutorError
from tutor.render.typeset.latex.environments import DISPLAYS
from tutor.render.typeset.latex.escapes import as_tex_sees_it
from tutor.render.typeset.latex.expansion import DEFINITION
from tutor.render.typeset.source import delimiters
from tutor.render.typeset.source.delimiters import Reading
from tutor.render.typeset.source.surroundings import BEFORE_FENCE_OR_HEADING, BEFORE_LIST_ITEM, Surroundings
from tutor.render.typeset.source.text import IndexedText


class Passage(NamedTuple):
    kind: Literal["formula", "code", "literal", "tag"]
    start: int
    end: int
    content: str = ""  # a formula's LaTeX; the text of a literal or a tag; markdown to put in place of code, if any
    is_display: bool = False
    fault: TutorError | None = None


_OPENING = re.compile(
    rf"""
    (?P<definition>{DEFINITION.pattern})
    | (?P<environment>\\begin\{{[A-Za-z]+\*?\}})
    | (?P<reference>\\(?:eq)?ref\{{[^{{}}\n]{{1,200}}\}} | \{{eq\}}`[^`\n]{{1,200}}`)
    | (?P<pair>\\\\[(\[] | \\[(\[] | \$\$ | \$`(?!`) | \{{math\}}` | \{{%\ ?m(?:ath)?\ ?%\}})
    | (?P<dollar>\$)
    | (?P<code>`+)
    | (?P<comment><!--)
    | (?P<tag>(?i:<br\ ?/?> | <img\s[^<>]*> | </?(?:figure|figcaption|center)(?:\s[^<>]*)?>))
    | \\. | \]\([^\s()]*\) | <[a-z]+:[^\s<>]*> | \bhttps?://[^\s<>|]+     # escapes and addresses hold no formula
    """,
    re.VERBOSE,
)
_CLOSINGS = {
    r"\(": r"\)",
    r"\[": r"\]",
    r"\\(": r"\\)",
    r"\\[": r"\\]",
    "$$": "$$",
    "$`": "`$",
    "{math}`": "`",
}
_LIQUID_CLOSING = r"\{% ?e(?:m|ndmath) ?%\}"  # Jekyll's, for {% m %} and {% math %}

_DOLLAR = r"(?<!\\)\$|(?<=\\\\)\$"
_DISPLAY_TAIL = re.compile(
    r"(?:[ \t]*(?:\((?P<tag>[^\s()$]+)\)|\{#(?P<label>[\w:.-]+)\})|(?P<stop>[.,;]))?[ \t]*$", re.M
)
_OPEN_TEXT = re.compile(r"\\(?:text[a-z]*|[mhf]box)\s*\{[^{}]*\Z")
_MOST_INNER_FORMULAS = 10


def inline_passages(source: IndexedText, start: int, stop: int, limit: int) -> Iterator[Passage]:
    """Yield the passages that begin between `start` and `stop`. None reaches past `limit`."""
    scanner = _Scanner(source, limit)
    position = start
    while position < stop and (opening := _OPENING.search(source.text, position, stop)):
        passage = scanner.passage_at(opening)
        position = passage.end if passage else opening.end()
        if passage:
            yield passage


class _Scanner(Surroundings):
    def passage_at(self, opening: re.Match[str]) -> Passage | None:
        """Read the passage that a delimiter opens. Gives None if it is ordinary text after all."""
        start, inner = opening.span()
        match opening.lastgroup:
            case "dollar":
                return self._dollars(start)
            case "pair":
                return self._pair(opening[0], start)
            case "environment":
                return self._environment(opening[0], start)
            case "definition":
                return self._definition(start)
            case "reference" if opening[0].startswith("{eq}"):
                return Passage("formula", start, inner, rf"\eqref{{{opening[0][5:-1]}}}")
            case "reference":
                return Passage("formula", start, inner, opening[0])
            case "tag":
                return Passage("tag", start, inner, opening[0])
            case "code":
                closing = self._code_closing(opening[0], inner)
                return None if closing is None else Passage("code", start, closing + len(opening[0]))
            case "comment":
                closing = self.source.find("(?=-->)", start + 2)
                end = self.limit if self.starts_line(start) else self.paragraph_end(start)
                return Passage("literal", start, closing + 3) if closing < end else None
        return None

    def _code_closing(self, ticks: str, inner: int) -> int | None:
        if len(ticks) > 10:
            return None
        closing = self.source.find(f"(?<!`){ticks}(?!`)", inner)
        end = min(self.paragraph_end(inner), self.source.find(BEFORE_LIST_ITEM, inner))
        return closing if closing < end else None

    def _dollars(self, start: int) -> Passage | None:
        before = self.before(start)
        closing = self._closing_dollar(start)
        reading = Reading.PROSE
        if closing is not None:
            inside = self.inside(start, start + 1, closing)
            reading = delimiters.read_dollars(before, inside, self.after(closing + 1))
            if reading is Reading.FORMULA:
                return Passage("formula", start, closing + 1, as_tex_sees_it(inside))
        if reading is Reading.UNCLEAR:
            cause = "these dollar signs could be money or a formula"
            return _mistake(start, "$", cause, r"write \$ for money, or \( and \) around a formula")
        if delimiters.read_lone_dollar(before, self.after(start + 1)) is Reading.UNCLEAR:
            remedy = r"close the formula in its own paragraph or cell, or write \$ for the sign itself"
            return _mistake(start, "$", "a formula's dollar signs don't pair up", remedy)
        return None

    def _closing_dollar(self, start: int) -> int | None:
        r"""Find the next dollar sign, passing over those of \text{if $x$}."""
        end = self.paragraph_end(start)
        first = closing = self.source.find(_DOLLAR, start + 1)
        if first >= end:
            return None
        if self.source.find(BEFORE_LIST_ITEM, start) < first and "\\" not in self.source.text[start:first]:
            return None
        outer = self.source.text[start:first]
        for _ in range(_MOST_INNER_FORMULAS):
            if not _OPEN_TEXT.search(outer):
                return closing
            inner_end = self.source.find(_DOLLAR, closing + 1)
            closing = self.source.find(_DOLLAR, inner_end + 1)
            if closing >= end:
                break
            outer += self.source.text[inner_end + 1 : closing]
        return first

    def _pair(self, opening: str, start: int) -> Passage | None:
        """Read a formula between any two delimiters but single dollars."""
        inner = start + len(opening)
        is_bracket = opening.endswith("[")
        may_display = is_bracket or opening == "$$" or opening.replace(" ", "") == "{%math%}"
        pattern = re.escape(_CLOSINGS[opening]) if opening in _CLOSINGS else _LIQUID_CLOSING
        closing = self.source.find(rf"(?<!\\){pattern}|(?<=\\\\){pattern}", inner)
        found = re.compile(pattern).match(self.source.text, closing, self.limit)
        is_reopened = opening[0] == "\\" and self.source.find(rf"(?<!\\){re.escape(opening)}", inner) < closing
        is_reopened = is_reopened and opening != r"\\["  # which is also the extra height of \\[2pt]
        if found is None or is_reopened or not self._holds_together(start, found.end(), may_display):
            return self._unclosed(opening, start)
        inside = self.inside(start, inner, closing)
        stands_alone = self.starts_line(start) and _DISPLAY_TAIL.match(self.source.text, found.end()) is not None
        reading = Reading.FORMULA
        if opening.endswith("("):
            reading = delimiters.read_parentheses(inside)
        elif opening == r"\[" and not (stands_alone and inside != inside.strip()):
            reading = delimiters.read_brackets(self.before(start), inside)
        if reading is Reading.PROSE:
            return None
        if reading is Reading.UNCLEAR:
            cause = f"{opening} could be a bracket or the start of a formula"
            return _mistake(start, opening, cause, "remove the backslashes, or put the formula between dollar signs")
        latex = as_tex_sees_it(inside, is_doubled=opening.startswith("\\\\"))
        is_set_apart = stands_alone or opening != "$$" or bool(re.search(r"\A\s*\n|\\tag|\\begin\{(al|eq|gat)", latex))
        return self._formula(start, found.end(), latex, is_display=may_display and is_set_apart)

    def _unclosed(self, opening: str, start: int) -> Passage | None:
        if opening == "$`":  # a price, and then code
            return self._dollars(start) or Passage("literal", start, start + 1, "$")
        is_escaped_bracket = opening in (r"\(", r"\[") and not re.match(r"\s|.*[\\^_=]", self.after(start + 2))
        if is_escaped_bracket:
            return None
        return _mistake(start, opening, f"the formula after {opening} is never closed", "close it in its own paragraph")

    def _environment(self, opening: str, start: int) -> Passage:
        name = opening.removeprefix(r"\begin{").removesuffix("}")
        closing = rf"\end{{{name}}}"
        end = self.source.find(r"\\end\{", start)
        for _ in range(100):  # each environment inside it has an end of its own
            if end >= self.limit:
                break
            if self.source.text.startswith(closing, end):
                end += len(closing)
                if not self._holds_together(start, end, may_display=True):
                    break
                latex = self.inside(start, start, end)
                if latex.count(opening) == latex.count(closing):
                    is_display = name in DISPLAYS or self.starts_line(start) or "\n" in latex
                    return self._formula(start, end, as_tex_sees_it(latex), is_display)
                end -= 1
            end = self.source.find(r"\\end\{", end + 1)
        return _mistake(start, opening, f"{opening} is never closed", f"end it with {closing}")

    def _definition(self, start: int) -> Passage:
        r"""Take a \newcommand outside any formula, as R Markdown has it, up to the line where its braces close."""
        paragraph_end = self.paragraph_end(start)
        position = start
        depth = 0
        while True:
            end = min(self.source.line_end(self.source.line_of(position)), paragraph_end)
            depth += self.source.text.count("{", position, end) - self.source.text.count("}", position, end)
            if depth <= 0 or end == paragraph_end:
                return Passage("formula", start, end, as_tex_sees_it(self.inside(start, start, end) + "\n"))
            position = end + 1

    def _formula(self, start: int, end: int, latex: str, is_display: bool) -> Passage:
        """Make a formula's passage. A display takes in the label or the full stop that follows it."""
        tail = _DISPLAY_TAIL.match(self.source.text, end) if is_display else None
        if tail and tail.end() <= self.limit:
            end = tail.end()
            if tail["tag"]:
                latex += rf" \tag{{{tail['tag']}}}\label{{{tail['tag']}}}"
            elif tail["label"]:
                latex += rf" \label{{{tail['label']}}}"
            elif tail["stop"]:
                latex += tail["stop"]
        return Passage("formula", start, end, latex, is_display)

    def _holds_together(self, start: int, end: int, may_display: bool) -> bool:
        """Say whether a formula may reach this far. Only a display on lines of its own may hold blank lines."""
        if end <= self.paragraph_end(start):
            return True
        if not may_display or end > min(self.limit, self.source.find(BEFORE_FENCE_OR_HEADING, start)):
            return False
        return self.starts_line(start) and _DISPLAY_TAIL.match(self.source.text, end) is not None


def _mistake(start: int, typed: str, cause: str, remedy: str) -> Passage:
    """Make a passage that shows as it was typed, and is a fault."""
    return Passage("literal", start, start + len(typed), typed, fault=TutorError(cause, remedy))
