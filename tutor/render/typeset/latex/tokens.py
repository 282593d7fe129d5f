"""pylatexenc's tree, cut into the tokens that TeX would see. Arguments and scripts are left to the reader."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from tutor.core.errors import TutorError
from tutor.core.text import printable


class TexToken(NamedTuple):
    kind: Literal["character", "macro", "group", "environment", "math"]
    name: str
    position: int = 0
    inside: tuple["TexToken", ...] = ()

    @property
    def spelling(self) -> str:
        """A character or macro as it is typed. Empty for a token that holds others."""
        if self.kind == "macro":
            return "\\" + self.name
        return self.name if self.kind == "character" else ""


def group(tokens: Iterable[TexToken]) -> TexToken:
    return TexToken("group", "", inside=tuple(tokens))


def spelling_of(tokens: Iterable[TexToken]) -> str:
    return "".join([token.spelling for token in tokens])


def without_spaces(tokens: Iterable[TexToken]) -> list[TexToken]:
    return [token for token in tokens if token.spelling != " "]


def malformed(cause: str, remedy: str) -> TutorError:
    return TutorError(f"malformed formula: {cause}", remedy)


def tokenise(source: str) -> tuple[TexToken, ...]:
    """Cut a formula into tokens, with the inside of each group and environment nested in one."""
    from pylatexenc.latexwalker import LatexWalker, LatexWalkerError

    if (len(source) - len(source.rstrip("\\"))) % 2:  # the parser would drop it without a word
        raise malformed("it ends in a backslash", "remove that")
    try:
        nodes, _, _ = LatexWalker(source, _empty_context(), tolerant_parsing=False).get_latex_nodes()
    except LatexWalkerError:
        raise malformed(r"its braces, dollars or \begin and \end don't pair up", "close each that opens") from None
    return tuple(_tokens(nodes))


@cache
def _empty_context() -> Any:
    """Make a context that knows no macro, so that none takes arguments."""
    from pylatexenc.macrospec import EnvironmentSpec, LatexContextDb, MacroSpec

    context = LatexContextDb()
    context.set_unknown_macro_spec(MacroSpec(""))
    context.set_unknown_environment_spec(EnvironmentSpec(""))
    return context


def _tokens(nodes: list[Any]) -> Iterator[TexToken]:
    for node in nodes:
        match type(node).__name__:
            case "LatexCharsNode":
                for character in node.chars:
                    if not character.isspace() and printable(character) != character:
                        raise malformed(f"it holds the control code {printable(character)}", "remove that")
                    yield TexToken("character", " " if character.isspace() else character, node.pos)
            case "LatexMacroNode":
                yield TexToken("macro", node.macroname.strip() or " ", node.pos)
            case "LatexGroupNode":
                yield TexToken("group", "", node.pos, tuple(_tokens(node.nodelist)))
            case "LatexEnvironmentNode":
                yield TexToken("environment", node.environmentname, node.pos, tuple(_tokens(node.nodelist)))
            case "LatexMathNode":
                yield TexToken("math", "", node.pos, tuple(_tokens(node.nodelist)))
            case _:
                raise malformed("% would hide the rest of its line", r"write \% for a per cent sign")
