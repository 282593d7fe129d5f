"""The parts of a formula. As in TeX, an atom's kind settles the space around it."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    ORDINARY = auto()
    TEXT = auto()
    FUNCTION = auto()  # log, Var
    OPERATOR = auto()  # Σ, argmin
    SUM = auto()  # + and its like
    SIGN = auto()  # a + or − with nothing to its left
    PRODUCT = auto()
    SLASH = auto()
    RELATION = auto()
    OPEN = auto()
    CLOSE = auto()
    BAR = auto()  # | or ‖, until it is known to open, close or mean "given"
    COMMA = auto()
    STOP = auto()
    SPACE = auto()
    QUAD = auto()
    FRACTION = auto()
    ROOT = auto()
    GRID = auto()


class Form(Enum):
    """How an atom may be drawn in a display, where it has more than one line."""

    PLAIN = auto()
    FRACTION = auto()
    BINOMIAL = auto()
    ROOT = auto()
    LIMITS = auto()  # its scripts belong under and over it
    UNDERBRACE = auto()
    OVERBRACE = auto()
    LINE_BREAK = auto()  # the comma between two lines of a \substack


class Atom(NamedTuple):
    kind: Kind
    text: str
    sub: str = ""  # both as they are shown: ᵢ, _θ, ^(1/2)
    sup: str = ""
    rows: tuple["CellRow", ...] = ()  # of a grid, whose text is its environment's name
    form: Form = Form.PLAIN
    parts: tuple["Atoms", ...] = ()  # what the text of a fraction, a binomial or a root was made of
    sub_atoms: "Atoms" = ()  # and what the scripts were made of
    sup_atoms: "Atoms" = ()
    enclosed: int = 0  # for a closing bracket that only one line needs, how many atoms lie between it and its partner

    @property
    def shown(self) -> str:
        return self.text + self.sub + self.sup

    @property
    def is_blank(self) -> bool:
        return self.kind in (Kind.SPACE, Kind.QUAD)


Atoms = tuple[Atom, ...]
CellRow = tuple[Atoms, ...]  # one row of a display or a matrix, cut at each &

INFIX = (Kind.RELATION, Kind.SUM, Kind.PRODUCT)
SPACE = Atom(Kind.SPACE, " ")
QUAD = Atom(Kind.QUAD, "  ")
COMMA = Atom(Kind.COMMA, ",")
LINE_BREAK = Atom(Kind.COMMA, ",", form=Form.LINE_BREAK)


def has_bracketed_script(text: str) -> bool:
    """Say whether a formula on one line has a script that could not be made small, as in x_(id) or e^(−x²)."""
    return "_(" in text or "^(" in text
