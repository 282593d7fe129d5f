"""Expressions in lessons: arithmetic and comparisons on knobs and metrics, and nothing else.

Every number is a float and there are no loops, so evaluation takes time in proportion to the text.
"""

import ast
import math
import operator
import re
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from simpleeval import SimpleEval

from tutor.core.errors import TutorError, unknown

MAX_LENGTH = 500
MAX_DEPTH = 40
BEFORE = "before."

FUNCTIONS: dict[str, Callable[..., float]] = {
    "abs": abs,
    "min": min,
    "max": max,
    "sqrt": math.sqrt,
    "exp": math.exp,
    "log": math.log,
    "log10": math.log10,
    "sin": math.sin,
    "cos": math.cos,
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


@dataclass(frozen=True, eq=False)
class Expression:
    source: str
    tree: ast.expr
    names: frozenset[str]  # the knobs and metrics that it reads, some as `before.NAME`
    place: str = ""

    def value(self, values: Mapping[str, Any]) -> float:
        """Work it out from the knobs and metrics. Raises TutorError where it has no value."""
        names = {name: float(values[name]) if isinstance(values[name], int) else values[name] for name in self.names}
        try:
            return float(SimpleEval(_OPERATORS, dict(FUNCTIONS), names).eval(self.source, self.tree))
        except (ArithmeticError, ValueError, TypeError) as error:
            cause = f"'{self.source}' has no value at {self.evidence(values)} ({error})"
            raise TutorError(cause, "rewrite it so that it has one", self.place) from None

    def holds(self, values: Mapping[str, Any]) -> bool:
        return bool(self.value(values))

    def comparisons_with_text(self) -> Iterator[tuple[str, str]]:
        """Yield each name that is compared with quoted text, and that text."""
        for node in ast.walk(self.tree):
            sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
            texts = [side.value for side in sides if isinstance(side, ast.Constant) and isinstance(side.value, str)]
            names = [side.id.removeprefix(BEFORE) for side in sides if isinstance(side, ast.Name)]
            yield from product(names, texts)

    def evidence(self, values: Mapping[str, Any]) -> str:
        """Spell the values that it reads, for a message."""
        return ", ".join(f"{name} = {_brief(values[name])}" for name in sorted(self.names)) or "any settings"


def parse_number(source: str, known: Collection[str]) -> Expression:
    """Read arithmetic on the known names. Raises TutorError for anything else."""
    expression = _parse(source, _Vetter(known))
    if _is_condition(expression.tree):
        raise TutorError(f"'{source}' is a condition, not a number", "write arithmetic such as noise**2")
    return expression


def parse_condition(source: str, known: Collection[str]) -> Expression:
    """Read a condition on the known names. Raises TutorError for anything else."""
    expression = _parse(source, _Vetter(known))
    if not _is_condition(expression.tree):
        raise TutorError(f"'{source}' is not a condition", "write a comparison such as test > train")
    return expression


def parse_curve(source: str) -> ast.expr:
    """Read a function of x, in which a comparison may be used as a number."""
    return _parse(source, _Vetter(["x"], is_curve=True)).tree


def _brief(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def _is_condition(node: ast.expr) -> bool:
    match node:
        case ast.BoolOp(values=parts):
            return all(map(_is_condition, parts))
        case ast.UnaryOp(op=ast.Not(), operand=part):
            return _is_condition(part)
    return isinstance(node, ast.Compare)


@dataclass
class _Vetter:
    """Copies a tree, allowing only arithmetic and comparisons, and makes every number a float."""

    known: Collection[str]
    is_curve: bool = False
    names: set[str] = field(default_factory=set)  # those that it has met

    def copy(self, node: ast.expr, depth: int = 0) -> ast.expr:
        def part(child: ast.expr) -> ast.expr:
            return self.copy(child, depth + 1)

        def side(child: ast.expr) -> ast.expr:  # quoted text is only for comparing with a knob's choice
            is_text = isinstance(child, ast.Constant) and isinstance(child.value, str)
            return child if is_text and not self.is_curve else part(child)

        if depth > MAX_DEPTH:
            raise TutorError(f"an expression is nested more than {MAX_DEPTH} deep", "simplify it")
        match node:
            case ast.Constant(value=int() | float() as number) if abs(number) < 1e300:
                return ast.Constant(float(number))
            case ast.Name(id="pi"):
                return ast.Constant(math.pi)
            case ast.Name(id=name):
                return self._variable("", name)
            case ast.Attribute(value=ast.Name(id="before"), attr=name) if not self.is_curve:
                return self._variable(BEFORE, name)
            case ast.BinOp(op=ast.BitXor()):
                raise TutorError("^ is not a power in an expression", "write **")
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS and self._are_numbers([left, right]):
                return ast.BinOp(part(left), op, part(right))
            case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
                return ast.UnaryOp(op, part(operand))
            case ast.BoolOp(op, parts):
                return ast.BoolOp(op, [part(child) for child in parts])
            case ast.Compare(left, ops, others) if all(type(op) in _OPERATORS for op in ops):
                return ast.Compare(side(left), ops, [side(other) for other in others])
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if self._are_numbers(arguments):
                if name not in FUNCTIONS:
                    raise unknown("function", name, FUNCTIONS)
                return ast.Call(ast.Name(name), [part(argument) for argument in arguments], [])
        names = "x" if self.is_curve else "knobs, metrics"
        remedy = f"use numbers, {names}, + - * / **, comparisons, and, or, not"
        raise TutorError("an expression holds something that is not arithmetic or a comparison", remedy)

    def _are_numbers(self, nodes: list[ast.expr]) -> bool:
        return self.is_curve or not any(map(_is_condition, nodes))

    def _variable(self, prefix: str, name: str) -> ast.expr:
        if name not in self.known and self.is_curve:
            remedy = "write exp(x) for a power of e" if name == "e" else "write it in terms of x alone"
            raise TutorError(f"the target uses '{name}'", remedy)
        if name not in self.known:
            raise unknown("knob or metric", name, self.known)
        self.names.add(prefix + name)
        return ast.Name(prefix + name)


def _parse(source: str, vetter: _Vetter) -> Expression:
    if len(source) > MAX_LENGTH:
        raise TutorError(f"an expression is longer than {MAX_LENGTH} characters", "split it into several")
    source = " ".join(source.split())
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, MemoryError):
        raise TutorError(f"can't read the expression '{source}'", _syntax_remedy(source, vetter.is_curve)) from None
    vetted = vetter.copy(tree)
    return Expression(source, vetted, frozenset(vetter.names))


def _syntax_remedy(source: str, is_curve: bool) -> str:
    if re.search(r"(?<![<>=!])=(?!=)", source):
        return "write only the right-hand side" if is_curve else "compare with ==, <= or >="
    if re.search(r"\b\d+(?![eE][-+]?\d| *(?:and|or)\b) *[a-zA-Z(]", source):
        return "put * between a number and what it multiplies"
    example = "(x > 0) * (1 + x)" if is_curve else "test > 2 * train"
    return f"write one like {example}"
