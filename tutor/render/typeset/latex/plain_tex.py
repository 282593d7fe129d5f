r"""Plain TeX's commands, which act on the rest of their group, rewritten as LaTeX's: {a \over b} and {\bf x}."""

from collections.abc import Sequence

from tutor.render.typeset.latex.tokens import TexToken, group, malformed

INFIX_COMMANDS = {"over": "frac", "choose": "binom", "atop": "substack"}
FONT_SWITCHES = {
    "rm": "mathrm",
    "it": "mathit",
    "sf": "mathsf",
    "tt": "mathtt",
    "bf": "mathbf",
    "cal": "mathcal",
    "scr": "mathscr",
    "frak": "mathfrak",
}


def as_latex(tokens: Sequence[TexToken]) -> Sequence[TexToken]:
    r"""Rewrite the commands of one group. What lies between \left and \right is a group of its own."""
    if not any(token.name in INFIX_COMMANDS or token.name in FONT_SWITCHES for token in tokens):
        return tokens
    scopes: list[list[TexToken]] = [[]]
    awaits_bracket = False
    for token in tokens:
        if token.spelling == r"\right" and len(scopes) > 1:
            inner = scopes.pop()
            scopes[-1] += _rewritten(inner)
        scopes[-1].append(token)
        if awaits_bracket and token.spelling != " ":
            scopes.append([])
        if token.spelling != " ":
            awaits_bracket = token.spelling == r"\left"
    return [token for scope in scopes for token in _rewritten(scope)]


def _rewritten(tokens: list[TexToken]) -> list[TexToken]:
    infixes = [index for index, token in enumerate(tokens) if token.kind == "macro" and token.name in INFIX_COMMANDS]
    if len(infixes) > 1:
        raise malformed(f"{tokens[infixes[1]].spelling} is ambiguous here", "group its two sides with braces")
    if infixes:
        [index] = infixes
        command = TexToken("macro", INFIX_COMMANDS[tokens[index].name])
        above, below = tokens[:index], tokens[index + 1 :]
        if command.name == "substack":
            return [command, group([*above, TexToken("macro", "\\"), *below])]
        return [command, group(above), group(below)]
    return _with_fonts_applied(tokens)


def _with_fonts_applied(tokens: list[TexToken]) -> list[TexToken]:
    result: list[TexToken] = []
    for index, token in enumerate(tokens):
        if token.kind != "macro" or token.name not in FONT_SWITCHES:
            result.append(token)
            continue
        result.append(TexToken("macro", FONT_SWITCHES[token.name]))
        rest = tokens[index + 1 :]
        takes_a_group = bool(rest) and rest[0].kind == "group"  # whoever writes \cal{L}(x) means only the L
        if not takes_a_group:
            return [*result, group(rest)]
    return result
