"""A term as LaTeX, with every bracket that its reading needs."""

from collections.abc import Mapping

from tutor.core.algebra.names import latex_of
from tutor.core.algebra.tree import Numeral, Operation, Term, Variable
from tutor.core.numbers import exact

_SUM = 1
_PRODUCT = 2
_POWER = 3
_ATOM = 4
_BINDING = {"+": _SUM, "-": _SUM, "negative": _PRODUCT, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_FUNCTION_NAMES = {"log10": r"\log_{10}", "log2": r"\log_{2}"}


def as_latex(term: Term, own_latex: Mapping[str, str]) -> str:
    """Typeset a term. A symbol that `own_latex` lacks is typeset by its name."""
    return _LatexWriter(own_latex).write(term)


class _LatexWriter:
    def __init__(self, own_latex: Mapping[str, str]) -> None:
        self._own_latex = own_latex

    def write(self, term: Term) -> str:
        if isinstance(term, Numeral):
            return rf"\text{{{exact(term.value)}}}" if "e" in exact(term.value) else exact(term.value)
        if isinstance(term, Variable):
            return self._own_latex.get(term.name) or latex_of(term.name)
        first = term.operands[0]
        last = term.operands[-1]
        match term.operator:
            case "+" | "-":
                return f"{self.write(first)} {term.operator} {self._following(last)}"
            case "negative":
                return f"-{self._following(first)}"
            case "*":
                return self._product(first, last)
            case "/":
                return rf"\frac{{{self.write(first)}}}{{{self.write(last)}}}"
            case "^":
                return f"{self._base(first)}^{{{self.write(last)}}}"
            case "sqrt":
                return rf"\sqrt{{{self.write(first)}}}"
            case "abs":
                return rf"\lvert {self.write(first)} \rvert"
        name = _FUNCTION_NAMES.get(term.operator, f"\\{term.operator}")
        return f"{name}({', '.join(map(self.write, term.operands))})"

    def _product(self, left: Term, right: Term) -> str:
        is_bracketed = _binding(left) < _PRODUCT or _is(left, "/")
        first = f"({self.write(left)})" if is_bracketed else self.write(left)
        second = f"({self.write(right)})" if _is(right, "/") else self._following(right)
        needs_dot = second[0].isdigit() or second.startswith(r"\text") or _ends_in_root(left)
        return rf"{first} \cdot {second}" if needs_dot else rf"{first} \, {second}"

    def _base(self, term: Term) -> str:
        latex = self.write(term)
        is_plain = _binding(term) == _ATOM and not _is(term, "sqrt") and not latex.startswith(r"\text")
        return latex if is_plain and "^" not in latex else f"({latex})"

    def _following(self, term: Term) -> str:
        """Write what follows a sign or a factor, in brackets if it is a sum or has a sign of its own."""
        latex = self.write(term)
        return f"({latex})" if _binding(term) < _PRODUCT or latex.startswith("-") else latex


def _binding(term: Term) -> int:
    return _BINDING.get(term.operator, _ATOM) if isinstance(term, Operation) else _ATOM


def _is(term: Term, operator: str) -> bool:
    return isinstance(term, Operation) and term.operator == operator


def _ends_in_root(term: Term) -> bool:
    while isinstance(term, Operation) and term.operator in ("*", "negative"):
        term = term.operands[-1]
    return _is(term, "sqrt")
