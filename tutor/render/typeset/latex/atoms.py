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


class Atom(NamedTuple):
    kind: Kind
    text: str
    sub: str = ""  # both as they are shown: ᵢ, _θ, ^(1/2)
    sup: str = ""
    rows: tuple["CellRow", ...] = ()  # of a grid, whose text is its environment's name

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
