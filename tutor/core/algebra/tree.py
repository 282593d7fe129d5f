"""The parts of a formula, and its value. Every number is a float, so the time taken is in proportion to its size."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tutor.core import expression

FUNCTIONS = expression.FUNCTIONS | {"ln": math.log, "log2": math.log2, "tan": math.tan}
TAKE_SEVERAL = ("min", "max")
CONSTANTS = {"pi": math.pi, "e": math.e}

_NOISE = 1e-14  # a sum that is this small a share of its terms is 0 on paper


@dataclass(frozen=True)
class Numeral:
    value: float


@dataclass(frozen=True)
class Variable:
    name: str  # a symbol or, if there is none of that name, a constant


@dataclass(frozen=True)
class Operation:
    operator: str  # + - * / ^ on two operands, "negative" on one, or a function's name
    operands: tuple["Term", ...]


Term = Numeral | Variable | Operation


def evaluate(term: Term, values: Mapping[str, float]) -> float:
    """Give a term's value, or nan where it has none."""
    try:
        value = _value(term, values)
    except (ArithmeticError, ValueError):
        return math.nan
    return value if math.isfinite(value) else math.nan


def parts_of(term: Term) -> Iterator[Term]:
    """Yield a term and all that it is made of."""
    waiting = [term]
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, Operation):
            waiting += part.operands


def names_in(term: Term) -> frozenset[str]:
    """Give the names of a term's symbols and constants."""
    return frozenset(part.name for part in parts_of(term) if isinstance(part, Variable))


def _value(term: Term, values: Mapping[str, float]) -> float:
    if isinstance(term, Numeral):
        return term.value
    if isinstance(term, Variable):
        return float(values[term.name]) if term.name in values else CONSTANTS[term.name]
    operands = [_value(operand, values) for operand in term.operands]
    match term.operator:
        case "+":
            return _sum(operands[0], operands[1])
        case "-":
            return _sum(operands[0], -operands[1])
        case "*":
            return operands[0] * operands[1]
        case "/":
            return operands[0] / operands[1]
        case "^":
            return math.pow(operands[0], operands[1])
        case "negative":
            return -operands[0]
    return FUNCTIONS[term.operator](*operands)


def _sum(first: float, second: float) -> float:
    total = first + second
    return 0.0 if abs(total) < _NOISE * abs(first) else total
