"""The text of a paragraph, heading or cell, as runs ready to be broken into lines."""

import re
from collections.abc import Iterable

from markdown_it.token import Token

from tutor.render.typeset import formulas
from tutor.render.typeset.flow import Cost, Run
from tutor.render.typeset.job import Job
from tutor.render.typeset.markdown import parser

_ROLES = {"strong_open": "strong", "em_open": "emph", "link_open": "link"}
_LOOSE_MATH = re.compile(r"\$\$|\$[^$]*(\\[A-Za-z]{2}|[_^]\{)|(\\[A-Za-z]{2}|[_^]\{)[^$\\]*\$")


def line_of(token: Token) -> int:
    return token.map[0] if token.map else 0


def located(inline: Token) -> list[tuple[Token, int]]:
    """An inline token's children, each with its line in the source."""
    line, position = line_of(inline), 0
    result = []
    for child in inline.children or ():
        if "$" in child.markup or "$" in child.content:
            found = inline.content.find(child.markup + child.content, position)
            if found >= 0:
                line += inline.content.count("\n", position, found)
                position = found + 1
        result.append((child, line))
    return result


def runs_of(children: Iterable[tuple[Token, int]], width: int, job: Job, role: str = "") -> list[Run]:
    runs: list[Run] = []
    roles = [role] if role else []
    style = role
    address, link_start = "", 0
    placed: list[tuple[int, int, int]] = []  # each formula's first run, last run and line
    for token, line in children:
        kind = token.type
        if kind in ("text", "text_special"):
            runs.append((job.shown(token.content.replace("\n", " ")), style, Cost.WORD))
            if "$" in token.content and _LOOSE_MATH.search(token.content):
                remedy = r"write $x$ with no space just inside, and \$ for money"
                job.fault(line, "a formula's dollar signs don't pair up", remedy)
        elif kind in ("softbreak", "hardbreak"):
            runs.append((" " if kind == "softbreak" else "\n", style, Cost.WORD))
        elif kind == "code_inline":
            runs.append((job.shown(token.content), f"{style} code".lstrip(), Cost.CLAUSE))
        elif kind.startswith("math_inline"):
            formula = formulas.inline(token.content, job, line)
            placed.append((len(runs), len(runs) + len(formula), line))
            runs += [(text, f"{style} {own}".lstrip(), cost) for text, own, cost in formula]
        elif kind == "image":
            runs += runs_of([(child, line) for child in token.children or ()], width, job, style)
        elif token.nesting:
            roles = [*roles, _ROLES[kind]] if token.nesting > 0 else roles[:-1]
            style = " ".join(dict.fromkeys(roles))
            if kind == "link_open":
                address, link_start = job.shown(parser().normalizeLinkText(str(token.attrs["href"]))), len(runs)
            elif kind == "link_close":
                label = "".join([run[0] for run in runs[link_start:]])
                if address.removeprefix("mailto:") not in ("", label):
                    runs.append((f" ({address})", "muted", Cost.WORD))
    for start, end, line in placed:
        formulas.check_fit(_with_punctuation(runs, start, end), width, job, line)
    return runs


def _with_punctuation(runs: list[Run], start: int, end: int) -> list[Run]:
    """A formula's runs, with the text that touches it on either side."""
    before = [(text.rpartition(" ")[2], style, cost) for text, style, cost in runs[max(0, start - 1) : start]]
    after = [(text.partition(" ")[0], style, cost) for text, style, cost in runs[end : end + 1]]
    return [*before, *runs[start:end], *after]
