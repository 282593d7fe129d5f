r"""The inside of \text{...}, where spaces count and a hyphen is no minus."""

import re
from collections.abc import Callable, Sequence

from tutor.render.typeset.latex.atoms import SPACE, Atom, Atoms, Kind
from tutor.render.typeset.latex.symbols import SYMBOLS
from tutor.render.typeset.latex.tokens import Token, malformed

TEXT_MACROS = ("text", "textrm", "textit", "textbf", "textsf", "texttt", "mbox")


def words(tokens: Sequence[Token], read_math: Callable[[Sequence[Token]], Atoms]) -> Atoms:
    atoms: list[Atom] = []
    text = ""
    for token in tokens:
        if token.kind == "character":
            text += token.name.replace("~", " ")
        elif token.kind == "macro" and token.name in SYMBOLS:
            text += SYMBOLS[token.name].text
        elif token.kind in ("group", "math"):
            atoms += _split(text)
            atoms += read_math(token.inside) if token.kind == "math" else words(token.inside, read_math)
            text = ""
        elif token.name not in TEXT_MACROS:
            raise malformed(rf"\{token.name} is inside \text", "close the text before it")
    return (*atoms, *_split(text))


def _split(text: str) -> list[Atom]:
    quoted = text.replace("``", "“").replace("''", "”")
    return [SPACE if word[0] == " " else Atom(Kind.TEXT, word) for word in re.findall(" +|[^ ]+", quoted)]
