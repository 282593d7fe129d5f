"""What a lesson defines once and uses anywhere: macros, equation numbers, footnotes and the addresses of links.

A lesson is shown a step or a question at a time, so each of its texts is rewritten to stand alone.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token
from markdown_it.utils import EnvType

from tutor.core.errors import TutorError
from tutor.render.typeset.latex.escapes import as_tex_sees_it
from tutor.render.typeset.latex.expansion import DEFINITION, Macros
from tutor.render.typeset.source.dialect import FOOTNOTE_SIGN
from tutor.render.typeset.source.markdown import outline
from tutor.render.typeset.source.passages import Passage
from tutor.render.typeset.source.resolver import MAX_EXPANSION, Resolver
from tutor.render.typeset.source.scan import passages_in
from tutor.render.typeset.source.text import EditedText, IndexedText, Replacement

_FOOTNOTE_MARK = r"\[\^([^\s\[\]]+)\](?!:)|(?<=\S)\[\^([^\s\[\]]+)\]"
_LINK_LABEL = r"\[([^\[\]]+)\]"


class _Footnote(NamedTuple):
    text: str  # with its label
    lines: range


class Definitions:
    """The definitions of one lesson."""

    def __init__(self, markdown: str, fences_with_prose: Collection[str] = (), macros: Sequence[str] = ()) -> None:
        """Read a lesson. `fences_with_prose` names the kinds of fenced block whose texts may cite a footnote.

        `macros` are definitions from outside its text, each of which has passed `check_definitions`.
        """
        env: EnvType = {}
        self.blocks = outline(markdown, env)
        source = IndexedText(markdown)
        self._resolver = Resolver(markdown, (passage.content for passage in _formulas(source)))
        for latex in macros:
            _define(self._resolver.macros, latex)
        self._links = {label: link["href"] for label, link in env.get("references", {}).items()}
        self._footnotes = _cited_footnotes(source, self.blocks, fences_with_prose)
        self._appended_length = 0

    @property
    def footnote_lines(self) -> list[int]:
        """The lines of the footnotes that `applied` adds wherever they are cited."""
        return [line for footnote in self._footnotes.values() for line in footnote.lines]

    def applied(self, markdown: str, first_line: int = 0, headings: str = "") -> EditedText:
        """Rewrite a text of the lesson to stand alone. The macros that it defines hold for the texts after it.

        It gains the footnotes of its `headings` too. The result's lines are traced to those of the lesson.
        Raises TutorError if the lesson grows past a limit.
        """
        origins = list(range(first_line, first_line + markdown.count("\n") + 1))
        for footnote in self._footnotes_cited_in(f"{headings}\n\n{markdown}"):
            markdown += f"\n\n{footnote.text}"
            origins += [footnote.lines[0], *footnote.lines]
        for definition in self._links_used_in(markdown):
            markdown += f"\n\n{definition}"
            origins += [first_line, first_line]
        text, lines = self._with_formulas_resolved(markdown)
        return EditedText(text, [origins[line] for line in lines])

    def expanded(self, markdown: str) -> str:
        """Rewrite only the formulas of a text, for one that has no room for footnotes, such as a title."""
        return self._with_formulas_resolved(markdown).text

    def _with_formulas_resolved(self, markdown: str) -> EditedText:
        source = IndexedText(markdown)
        has_work = self._resolver.knows_any or DEFINITION.search(markdown)
        return source.edited(self._formula_edits(source) if has_work else [])

    def _footnotes_cited_in(self, markdown: str) -> Iterator[_Footnote]:
        labels = _cited_labels(markdown) if self._footnotes else []
        seen = set()
        for label in labels:  # which grows as footnotes cite others
            if label in self._footnotes and label not in seen:
                seen.add(label)
                labels += _cited_labels(self._footnotes[label].text)
                self._count(self._footnotes[label].text)
                yield self._footnotes[label]

    def _links_used_in(self, markdown: str) -> Iterator[str]:
        for label in dict.fromkeys(re.findall(_LINK_LABEL, markdown) if self._links else ()):
            if address := self._links.get(normalizeReference(label)):
                self._count(address)
                yield f"[{' '.join(label.split())}]: <{address}>"

    def _count(self, appended: str) -> None:
        self._appended_length += len(appended)
        if self._appended_length > MAX_EXPANSION:
            raise TutorError(f"the footnotes and links add up to over {MAX_EXPANSION:,} characters", "cite them less")

    def _formula_edits(self, source: IndexedText) -> Iterator[Replacement]:
        macros = self._resolver.macros
        for formula in _formulas(source):
            try:
                latex = self._resolver.resolved(formula.content)
            except TutorError:  # with its definitions it fails in the same way when it is typeset, which reports it
                latex = " ".join([*macros.last_used.values(), formula.content])
                macros.pieces_made += len(latex)
            self._resolver.check_size()
            if not latex.strip():  # it only defines, and the spaces that it leaves behind could make code of its line
                is_after_space = not source.text[formula.start - 1 : formula.start].strip()
                end = source.find("[^ ]", formula.end) if is_after_space else formula.end
                yield Replacement(formula.start, end, "")
            elif latex != formula.content:
                yield Replacement(formula.start, formula.end, _delimited(latex, formula.is_display))


def check_definitions(latex: str) -> None:
    """Raise TutorError unless this LaTeX defines macros, and does nothing else."""
    _define(Macros(), latex)


def _define(macros: Macros, latex: str) -> None:
    if rest := macros.expand(as_tex_sees_it(latex), only_defines=True).replace("$", "").strip():
        cause = f"'{rest.splitlines()[0][:40]}' is no part of a macro's definition"
        raise TutorError(cause, r"keep only \newcommand and its like, with their braces in pairs")


def _formulas(source: IndexedText) -> Iterator[Passage]:
    return (passage for passage in passages_in(source) if passage.kind == "formula")


def _cited_labels(markdown: str) -> list[str]:
    """List the footnotes that a text cites, outside its code and formulas."""
    if FOOTNOTE_SIGN not in markdown:
        return []
    source = IndexedText(markdown)
    prose = source.edited(Replacement(passage.start, passage.end, "?") for passage in passages_in(source)).text
    return [first or second for first, second in re.findall(_FOOTNOTE_MARK, prose)]


def _cited_footnotes(source: IndexedText, blocks: list[Token], fence_kinds: Collection[str]) -> dict[str, _Footnote]:
    """Find the footnotes to move. One that nothing cites, or that repeats a label, is shown where it stands."""
    definitions = [token for token in blocks if token.type == "footnote_reference_open" and token.level == 0]
    if not definitions:
        return {}
    fences = [token.content for token in blocks if token.type == "fence" and token.info.strip() in fence_kinds]
    cited = {label for text in (source.text, *fences) for label in _cited_labels(text)}
    footnotes: dict[str, _Footnote] = {}
    for token in definitions:
        first, after_last = token.map or (0, 1)
        text = source.text[source.line_start(first) : source.line_end(after_last - 1)].rstrip()
        if token.meta["label"] in cited:
            footnotes.setdefault(token.meta["label"], _Footnote(text, range(first, first + text.count("\n") + 1)))
    return footnotes


def _delimited(latex: str, is_display: bool) -> str:
    """Write a formula in the form that means the same wherever it stands, in a table's cell too."""
    lines = [line.strip() for line in latex.split("\n") if line.strip()]
    if is_display:
        return "\n".join(["$$", *(f"{{}}{line}" if line[0] in ">#" else line for line in lines), "$$"])
    one_line = re.sub(r"\\.", lambda found: r"\Vert " if found[0] == r"\|" else found[0], " ".join(lines))
    return f"$`{one_line}`$"
