r"""The inside of \text{...}, where spaces count and a hyphen is no minus."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from tutor.render.typeset.latex.atoms import SPACE, Atom, Atoms, Kind
from tutor.render.typeset.latex.plain_tex import FONT_SWITCHES
from tutor.render.typeset.latex.symbols import IGNORED, SYMBOLS
from tutor.render.typeset.latex.tokens import TexToken, malformed

TEXT_MACROS = (
    *("text", "textrm", "textit", "textbf", "textsf", "texttt", "textsc", "textup", "textnormal"),
    *("emph", "mbox", "hbox", "fbox"),
)
TEXT_ACCENTS = {"'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303"}

_STYLES = frozenset([*TEXT_MACROS, *FONT_SWITCHES, *IGNORED])


def read_text(tokens: Sequence[TexToken], read_math: Callable[[Sequence[TexToken]], Atoms]) -> Atoms:
    """Read words and spaces, and any formula among them by `read_math`."""
    atoms: list[Atom] = []
    text = ""
    accent = ""  # of \'e, until its letter comes
    for token in tokens:
        if token.kind == "character":
            text += token.name.replace("~", " ") + accent
            accent = ""
        elif accent and token.kind == "group" and len(token.inside) == 1:
            text += token.inside[0].name + accent
            accent = ""
        elif token.kind in ("group", "math"):
            atoms += _word_atoms(text)
            atoms += read_math(token.inside) if token.kind == "math" else read_text(token.inside, read_math)
            text = ""
        elif token.name in SYMBOLS:
            text += SYMBOLS[token.name].text
        elif token.name in TEXT_ACCENTS:
            accent = TEXT_ACCENTS[token.name]
        elif token.name not in _STYLES:
            raise malformed(rf"\{token.name} is inside \text", "close the text before it")
    return (*atoms, *_word_atoms(text))


def _word_atoms(text: str) -> list[Atom]:
    quoted = unicodedata.normalize("NFC", text).replace("``", "“").replace("''", "”")
    return [SPACE if word[0] == " " else Atom(Kind.TEXT, word) for word in re.findall(" +|[^ ]+", quoted)]
