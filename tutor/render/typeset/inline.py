"""The text of a paragraph, heading or cell, as runs ready to be broken into lines."""

import html
import re
from collections.abc import Iterable

from markdown_it.token import Token

from tutor.core.errors import TutorError
from tutor.render.typeset.flow import Cost, Run
from tutor.render.typeset.formulas import check_fit, formula_runs, line_of
from tutor.render.typeset.rendering import Rendering
from tutor.render.typeset.source.markdown import parsed

_ROLES = {"strong_open": "strong", "em_open": "emph", "link_open": "link", "s_open": "struck"}
_MACRO = r"[A-Za-z]:\\\S*|\\([A-Za-z]{2,})"  # a Windows path is matched first, and left alone
_ATTRIBUTE = r"""(?i)\b(src|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""


def inline_runs(children: Iterable[Token], width: int, rendering: Rendering, role: str = "") -> list[Run]:
    """Typeset inline tokens. `width` is only for finding the formulas that won't fit."""
    writer = _RunWriter(rendering, role)
    for token in children:
        writer.add(token)
    for start, end, line in writer.formulas:
        check_fit(_with_punctuation(writer.runs, start, end), width, rendering, line)
    return writer.runs


class _RunWriter:
    def __init__(self, rendering: Rendering, role: str) -> None:
        self.rendering = rendering
        self.runs: list[Run] = []
        self.formulas: list[tuple[int, int, int]] = []  # each formula's first run, the run after its last, its line
        self._roles = [role] if role else []
        self._address = ""  # of the link that is open
        self._link_start = 0

    @property
    def _style(self) -> str:
        return " ".join(dict.fromkeys(self._roles))

    def add(self, token: Token) -> None:
        match token.type:
            case "text" | "text_special":
                self._add_text(token)
            case "literal":
                self._write(token.content.replace("\n", " "))
                if error := token.meta["fault"]:
                    self.rendering.fault(line_of(token), error.cause, error.remedy)
            case "tag":
                self._add_tag(token)
            case "softbreak":
                self._write(" ")
            case "hardbreak":
                self._write("\n")
            case "code_inline":
                self.runs.append((self.rendering.shown(token.content), f"{self._style} code".lstrip(), Cost.CLAUSE))
            case "formula":
                self._add_formula(token)
            case "image":
                self._add_figure(_description(token), str(token.attrs["src"]))
            case "footnote_ref":
                self._add_footnote_mark(token)
            case _ if token.nesting > 0:
                self._open(token)
            case _ if token.nesting < 0:
                self._close(token)

    def _write(self, text: str, style: str | None = None) -> None:
        if not self.runs or self.runs[-1][0].endswith((" ", "\n")):  # a comment or a definition may have gone between
            text = text.lstrip(" ")
        if text:
            self.runs.append((self.rendering.shown(text), self._style if style is None else style, Cost.WORD))

    def _add_text(self, token: Token) -> None:
        if "\\" in token.content:
            self._check_for_macros(token)
        self._write(token.content.replace("\n", " "))

    def _check_for_macros(self, token: Token) -> None:
        from tutor.render.typeset.latex.names import KNOWN_MACROS

        for name in re.findall(_MACRO, token.content):
            if name in KNOWN_MACROS:
                remedy = "put it between dollar signs, or in backticks to show it as it is"
                self.rendering.fault(line_of(token), f"\\{name} is outside any formula", remedy)
                break

    def _add_tag(self, tag: Token) -> None:
        """Act on <br> and <img>. The other tags that are set aside only lay out a page, and show nothing."""
        if tag.content.lower().startswith("<br"):
            self._write("\n")
        elif tag.content.lower().startswith("<img"):
            given = {
                name.lower(): html.unescape("".join(value)) for name, *value in re.findall(_ATTRIBUTE, tag.content)
            }
            self._add_figure(_inline_tokens(given.get("alt", ""), line_of(tag)), given.get("src", ""))

    def _add_formula(self, token: Token) -> None:
        start = len(self.runs)
        for text, style, cost in formula_runs(token, self.rendering):
            self.runs.append((text, f"{self._style} {style}".lstrip(), cost))
        self.formulas.append((start, len(self.runs), line_of(token)))

    def _add_figure(self, description: list[Token], address: str) -> None:
        self._write("[Figure: " if description else "[Figure", "muted")
        for token in description:
            self.add(token)
        where = "embedded in the lesson's file" if address.startswith("data:") else address
        self._write(f" ({where})]" if where else "]", "muted")

    def _add_footnote_mark(self, token: Token) -> None:
        label = token.meta["label"]
        if self.formulas and self.formulas[-1][1] == len(self.runs):  # x[1] would read as an index
            self._write(" ")
        if label in self.rendering.footnote_numbers:
            self._write(f"[{self.rendering.footnote_numbers[label]}]", "muted")
        else:
            self._write(f"[^{label}]")
            self.rendering.fault(line_of(token), f"there is no footnote '{label}'", f"add a line '[^{label}]: ...'")

    def _open(self, token: Token) -> None:
        if token.type == "link_open":
            self._address = self.rendering.shown(str(token.attrs["href"]))
            self._link_start = len(self.runs)
        elif token.type == "s_open":  # in words too, since many terminals and all screen readers draw no line
            self._write("[struck out: ", "muted")
        self._roles.append(_ROLES[token.type])

    def _close(self, token: Token) -> None:
        self._roles.pop()
        if token.type == "s_close":
            self._write("]", "muted")
        elif token.type == "link_close":
            label = "".join([text for text, _, _ in self.runs[self._link_start :]])
            if self._address.removeprefix("mailto:") not in ("", label):
                self._write(f" ({self._address})", "muted")


def _description(image: Token) -> list[Token]:
    """Give the tokens of an image's text, and then of its title, which often holds the caption."""
    text = image.children or []
    title = _inline_tokens(str(image.attrs.get("title", "")), line_of(image))
    return [*text, Token("text", "", 0, content=", "), *title] if text and title else [*text, *title]


def _inline_tokens(attribute: str, line: int) -> list[Token]:
    """Parse the words of an attribute, which may hold formulas, as lying on one line of the text."""
    try:
        tokens = [child for block in parsed(attribute) for child in block.children or ()]
    except TutorError:
        tokens = []
    plain = [Token("text", "", 0, content=attribute)] if attribute else []
    return [token.copy(map=[line, line + 1]) for token in tokens or plain]


def _with_punctuation(runs: list[Run], start: int, end: int) -> list[Run]:
    """Give a formula's runs, with the text that touches it on either side."""
    before = [(text.rpartition(" ")[2], style, cost) for text, style, cost in runs[max(0, start - 1) : start]]
    after = [(text.partition(" ")[0], style, cost) for text, style, cost in runs[end : end + 1]]
    return [*before, *runs[start:end], *after]
