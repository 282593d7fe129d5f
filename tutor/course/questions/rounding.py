"""The value of an author's arithmetic as it would be on paper, where 0.1 + 0.2 - 0.3 is 0."""

import ast
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tutor.core.expression import Expression

NOISE = 1e-14  # a result that is this small a share of what went into it is rounding error
_CROSS_ZERO = ("sin", "cos", "log", "log10")  # the functions with a root that a float can miss


def paper_value(expression: Expression, values: Mapping[str, Any]) -> float:
    """Evaluate an expression, taking each part that cancels to within rounding error as exactly 0."""
    return _evaluate(expression.tree, expression, values)[0]


def _evaluate(node: ast.expr, whole: Expression, values: Mapping[str, Any]) -> tuple[float, float]:
    """Give a part's value, and the size that its rounding error is in proportion to."""

    def value_of(part: ast.expr) -> float:
        return replace(whole, tree=part).value(values)

    match node:
        case ast.BinOp(left, operator, right):
            first, first_size = _evaluate(left, whole, values)
            second, second_size = _evaluate(right, whole, values)
            value = value_of(ast.BinOp(ast.Constant(first), operator, ast.Constant(second)))
            size = max(first_size, second_size) if isinstance(operator, ast.Add | ast.Sub) else 0.0
        case ast.UnaryOp(operator, operand):
            inner, size = _evaluate(operand, whole, values)
            value = value_of(ast.UnaryOp(operator, ast.Constant(inner)))
        case ast.Call(func=ast.Name(id=name), args=arguments):
            numbers = [_evaluate(argument, whole, values)[0] for argument in arguments]
            value = value_of(ast.Call(node.func, [ast.Constant(number) for number in numbers], []))
            size = min(abs(numbers[0]), 100) if name in _CROSS_ZERO else 0.0
        case _:
            value = value_of(node)
            size = 0.0
    if abs(value) < NOISE * size:
        return 0.0, 0.0
    return value, max(size, abs(value))
