"""What an atom's neighbours settle: which − is a sign, which | opens, and which fraction needs brackets."""

from collections.abc import Iterable, Sequence

from tutor.render.typeset.latex.atoms import Atom, Kind

_BEFORE_A_TERM = {Kind.RELATION, Kind.SUM, Kind.OPEN, Kind.COMMA, Kind.QUAD, Kind.OPERATOR}
_AFTER_A_TERM = {Kind.RELATION, Kind.SUM, Kind.CLOSE, Kind.COMMA, Kind.QUAD, Kind.STOP}
_BEFORE_A_FACTOR = _BEFORE_A_TERM | {Kind.SIGN, Kind.PRODUCT, Kind.SLASH, Kind.FUNCTION}
_EDGE = Atom(Kind.QUAD, "")
_DEPTH_CHANGE = {Kind.OPEN: 1, Kind.CLOSE: -1}


def resolved(atoms: Sequence[Atom]) -> list[Atom]:
    """Give each sign and bar its final kind, and bracket the fractions and roots that need it."""
    paired = with_bars_paired(atoms)
    result: list[Atom] = []
    left = outer = _EDGE  # `outer` looks past signs, for x/−(a/b)
    for index, atom in enumerate(paired):
        if atom.kind is Kind.SPACE:
            result.append(atom)
            continue
        right = _first_shown(paired[later] for later in range(index + 1, len(paired)))
        after_words = left.kind is Kind.TEXT and result[-1].kind is Kind.SPACE
        if atom.kind is Kind.SUM and _is_sign(left, atom):
            atom = atom._replace(kind=Kind.SIGN)
        if _needs_brackets(outer, atom, right, after_words, after_sign=left.kind in (Kind.SUM, Kind.SIGN)):
            result += [Atom(Kind.OPEN, "("), Atom(Kind.ORDINARY, atom.text)]
            atom = atom._replace(kind=Kind.CLOSE, text=")")
        result.append(atom)
        left = atom
        if atom.kind is not Kind.SIGN:
            outer = atom
    return result


def outermost(atoms: Sequence[Atom]) -> list[Atom]:
    """Give the atoms outside all brackets. A bracketed group is stood for by its closing bracket."""
    result = []
    depth = 0
    for atom in resolved(atoms):
        depth += _DEPTH_CHANGE.get(atom.kind, 0)
        if depth < 0:
            break
        if depth == 0 and atom.kind is not Kind.SPACE:
            result.append(atom)
    return [_EDGE, _EDGE] if depth else result  # brackets that don't pair up enclose nothing


def _first_shown(atoms: Iterable[Atom]) -> Atom:
    return next((atom for atom in atoms if atom.kind is not Kind.SPACE), _EDGE)


def _is_sign(left: Atom, atom: Atom) -> bool:
    if left.kind is Kind.FUNCTION:  # min −f, but bias² + variance
        return atom.text == "−" and not left.sup
    return left.kind in _BEFORE_A_FACTOR


def _needs_brackets(left: Atom, atom: Atom, right: Atom, after_words: bool, after_sign: bool) -> bool:
    if atom.kind not in (Kind.FRACTION, Kind.ROOT):
        return False
    if atom.sub or atom.sup or (atom.text[0] in "−+±" and after_sign):
        return True
    if atom.kind is Kind.ROOT:
        closed = atom.text.endswith(")") and right.text != "!"
        return not (closed or right.kind in _AFTER_A_TERM | {Kind.PRODUCT, Kind.SLASH})
    return not ((left.kind in _BEFORE_A_TERM or after_words) and right.kind in _AFTER_A_TERM)


def with_bars_paired(atoms: Sequence[Atom]) -> list[Atom]:
    """Make each bar an opening bracket, a closing one or a relation."""
    result: list[Atom] = []
    opened: list[str] = []
    for index, atom in enumerate(atoms):
        if atom.kind is Kind.PRODUCT and _first_shown(reversed(result)).kind in (Kind.OPEN, Kind.COMMA, Kind.RELATION):
            atom = atom._replace(kind=Kind.ORDINARY)  # the dot of f(·) or ‖·‖
        elif atom.kind is Kind.BAR:
            if _first_shown(reversed(result)).kind in _BEFORE_A_FACTOR:
                kind = Kind.OPEN
            elif opened[-1:] == [atom.text]:
                kind = Kind.CLOSE
            elif _bars_ahead(atoms[index + 1 :], atom.text) % 2:
                kind = Kind.OPEN
            else:
                kind = Kind.ORDINARY if atom.sub or atom.sup else Kind.RELATION
            atom = atom._replace(kind=kind)
        if atom.kind is Kind.OPEN:
            opened.append(atom.text)
        elif atom.kind is Kind.CLOSE:
            del opened[-1:]
        result.append(atom)
    return result


def _bars_ahead(atoms: Sequence[Atom], bar: str) -> int:
    """Count such bars that come before the enclosing bracket closes."""
    count = depth = 0
    for atom in atoms:
        depth += _DEPTH_CHANGE.get(atom.kind, 0)
        if depth < 0:
            break
        if depth == 0 and atom.kind is Kind.BAR and atom.text == bar:
            count += 1
    return count
