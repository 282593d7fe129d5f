"""pylatexenc's tree, cut into the tokens that TeX would see. Arguments and scripts are left to the reader."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from tutor.core.errors import TutorError
from tutor.core.text import printable


class Token(NamedTuple):
    kind: Literal["character", "macro", "group", "environment", "math"]
    name: str
    position: int
    inside: tuple["Token", ...] = ()

    @property
    def spelling(self) -> str:
        return "\\" + self.name if self.kind == "macro" else self.name if self.kind == "character" else ""


def malformed(cause: str, remedy: str) -> TutorError:
    return TutorError(f"malformed formula: {cause}", remedy)


def tokenise(source: str) -> tuple[Token, ...]:
    from pylatexenc.latexwalker import LatexWalker, LatexWalkerError

    if (len(source) - len(source.rstrip("\\"))) % 2:  # the parser would drop it without a word
        raise malformed("it ends in a backslash", "remove that")
    try:
        nodes, _, _ = LatexWalker(source, _context(), tolerant_parsing=False).get_latex_nodes()
    except LatexWalkerError:
        raise malformed(r"its braces, dollars or \begin and \end don't pair up", "close each that opens") from None
    return tuple(_tokens(nodes))


@cache
def _context() -> Any:
    """A context that knows no macro, so that none takes arguments."""
    from pylatexenc.macrospec import EnvironmentSpec, LatexContextDb, MacroSpec

    context = LatexContextDb()
    context.set_unknown_macro_spec(MacroSpec(""))
    context.set_unknown_environment_spec(EnvironmentSpec(""))
    return context


def _tokens(nodes: list[Any]) -> Iterator[Token]:
    for node in nodes:
        match type(node).__name__:
            case "LatexCharsNode":
                for character in node.chars:
                    if not character.isspace() and printable(character) != character:
                        raise malformed(f"it holds the control code {printable(character)}", "remove that")
                    yield Token("character", " " if character.isspace() else character, node.pos)
            case "LatexMacroNode":
                yield Token("macro", node.macroname.strip() or " ", node.pos)
            case "LatexGroupNode":
                yield Token("group", "", node.pos, tuple(_tokens(node.nodelist)))
            case "LatexEnvironmentNode":
                yield Token("environment", node.environmentname, node.pos, tuple(_tokens(node.nodelist)))
            case "LatexMathNode":
                yield Token("math", "", node.pos, tuple(_tokens(node.nodelist)))
            case _:
                raise malformed("% would hide the rest of its line", r"write \% for a per cent sign")
