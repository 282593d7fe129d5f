"""Every macro that the reader knows, and what to say of one that it doesn't."""

from collections.abc import Iterable, Iterator, Sequence

from tutor.core.errors import TutorError
from tutor.render.typeset.latex.atoms import Kind
from tutor.render.typeset.latex.commands import COMMANDS
from tutor.render.typeset.latex.environments import ENVIRONMENTS, ROW_ENDS
from tutor.render.typeset.latex.plain_tex import FONT_SWITCHES, INFIX_COMMANDS
from tutor.render.typeset.latex.symbols import IGNORED, SYMBOLS
from tutor.render.typeset.latex.text_mode import TEXT_ACCENTS, TEXT_MACROS
from tutor.render.typeset.latex.tokens import TexToken

_SIDES = {"l": Kind.OPEN, "r": Kind.CLOSE, "m": Kind.RELATION, "": None}
SIZES = {
    **{size + side: kind for size in ("big", "Big", "bigg", "Bigg") for side, kind in _SIDES.items()},
    "left": Kind.OPEN,
    "right": Kind.CLOSE,
    "middle": Kind.RELATION,
}
ARROWS = {"xrightarrow": "→", "xleftarrow": "←", "xRightarrow": "⇒", "xLeftarrow": "⇐", "xmapsto": "↦"}
COLOURS = ("color", "textcolor")
KERNS = ("hspace", "mspace", "kern", "mkern", "hskip", "mskip")
PHANTOMS = ("phantom", "hphantom")
DROPPED = ("label", "vphantom", "vspace", "require")  # each with its one argument

KNOWN_MACROS = frozenset(
    [
        *(*SYMBOLS, *IGNORED, *COMMANDS, *TEXT_MACROS, *TEXT_ACCENTS, *INFIX_COMMANDS, *FONT_SWITCHES, *ROW_ENDS),
        *(*SIZES, *ARROWS, *COLOURS, *KERNS, *PHANTOMS, *DROPPED),
        *("sqrt", "substack", "tag"),
    ]
)
_SHORTEST_MISSPELLING = 4  # shorter names differ by one letter and mean different things: \Re and \ne


def unknown_names(tokens: Sequence[TexToken]) -> Iterator[tuple[int, TutorError]]:
    """Yield a fault for each unknown macro or environment, with its position in the source."""
    for token in tokens:
        if token.kind == "macro" and token.name not in KNOWN_MACROS:
            yield token.position, _unknown_macro(token.name[:200])
        elif token.kind == "environment" and token.name not in ENVIRONMENTS:
            meant = intended_name(token.name, ENVIRONMENTS)
            remedy = f"did you mean '{meant}'?" if meant else "docs/math.md lists the environments"
            yield token.position, TutorError(f"unknown math environment '{token.name[:200]}'", remedy)
        yield from unknown_names(token.inside)


def _unknown_macro(name: str) -> TutorError:
    if meant := intended_name(name, KNOWN_MACROS):
        remedy = f"did you mean '\\{meant}'?"
    elif name.isalpha():
        remedy = (
            f"define it first: {name} = '...' under [macros] in course.toml, or $\\newcommand{{\\{name}}}{{...}}$ here"
        )
    else:
        remedy = "remove the backslash"
    return TutorError(f"unknown math macro '\\{name}'", remedy)


def intended_name(typed: str, known: Iterable[str]) -> str | None:
    r"""Find the one name that this is a slip of the fingers for.

    A name that is merely similar is no help, and taking it would change the formula: \Var is not \bar.
    """
    if len(typed) < _SHORTEST_MISSPELLING:
        return None
    candidates = [name for name in known if name[0] == typed[0] and _is_slip(typed, name)]
    return candidates[0] if len(candidates) == 1 else None


def _is_slip(typed: str, name: str) -> bool:
    """Say whether two neighbouring letters are swapped, or one in the middle is missing or doubled."""
    for index in range(1, len(name) - 1):
        before, letter, after = name[:index], name[index], name[index + 1 :]
        swapped = before + after[0] + letter + after[1:]
        if typed == swapped:
            return True
        if letter in (before[-1], after[0]):  # \dddot is not \ddot, and \mathb need not be \mathbb
            continue
        if typed in (before + letter * 2 + after, before + after) and letter != "n":  # an n negates: \subsetneq
            return True
    return False
