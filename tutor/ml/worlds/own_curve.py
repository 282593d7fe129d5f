"""An author's own target, such as `(x > 0) * (1 + x)`: an expression in x, in which a comparison is 0 or 1."""

import ast
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import combinations, pairwise

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.expression import parse_curve
from tutor.core.view import Array
from tutor.ml.numerics.adaptive import integrate
from tutor.ml.worlds.targets import EVEN_KNOTS, Curve, Target

LARGEST = 1e9
MOST_BREAKS = 500
_SEARCHED = np.linspace(-1, 1, 16_385)  # where changes of sign are looked for


@lru_cache(maxsize=8)
def own_curve(source: str) -> Curve:
    """Build the curve, and find its jumps and kinks. Raises TutorError unless it is finite all over [−1, 1]."""
    tree = parse_curve(source)
    numpy_source = _in_numpy(tree)
    unchecked = _compiled(numpy_source)

    def function(x: Array) -> Array:
        values = unchecked(x)
        is_bad = ~(np.abs(values) <= LARGEST)
        if is_bad.any():
            what = "is not finite" if not np.isfinite(values[is_bad][0]) else "exceeds 1e9"
            cause = f"the target '{source}' {what} at x = {x[is_bad][0]:.4g}"
            raise TutorError(cause, "give one that has a value at every x from -1 to 1")
        return values

    level = function(EVEN_KNOTS).mean()
    edges = np.union1d(EVEN_KNOTS, _breaks(tree, source))
    integral = integrate(lambda x: (function(x) - level) ** 2, edges, tolerance=1e-10)
    return Curve(function, f"{numpy_source} + 0 * x", own_knots=integral.edges, error=integral.error / 2)


def _compiled(numpy_source: str) -> Target:
    """Make a function of the source, which holds only what `_in_numpy` wrote from a vetted tree."""
    code = compile(numpy_source, "<target>", "eval")

    def function(x: Array) -> Array:
        try:
            with np.errstate(all="ignore"):
                values = eval(code, {"np": np, "x": x, "__builtins__": {}})
        except ArithmeticError:  # in a part with no x, which Python works out itself
            values = np.nan
        return np.full(x.shape, np.nan if np.iscomplexobj(values) else values, dtype=float)

    return function


def _in_numpy(node: ast.expr) -> str:
    """Write an expression so that it works on arrays."""
    return ast.unparse(ast.parse(_spelt(node), mode="eval"))  # which drops the needless brackets


def _spelt(node: ast.expr) -> str:
    match node:
        case ast.Constant() | ast.Name():
            return ast.unparse(node)
        case ast.BinOp(left, op, right):
            return f"({ast.unparse(ast.BinOp(ast.Name(_spelt(left)), op, ast.Name(_spelt(right))))})"
        case ast.UnaryOp(ast.Not(), part):
            return f"(1.0 * ({_spelt(part)} == 0))"
        case ast.UnaryOp(op, part):
            return f"({ast.unparse(ast.UnaryOp(op, ast.Name(_spelt(part))))})"
        case ast.BoolOp(op, parts):
            sign = " & " if isinstance(op, ast.And) else " | "
            return f"(1.0 * ({sign.join(f'({_spelt(part)} != 0)' for part in parts)}))"
        case ast.Compare(left, ops, others):
            sides = pairwise(ast.Name(_spelt(side)) for side in (left, *others))
            tests = (ast.unparse(ast.Compare(one, [op], [other])) for op, (one, other) in zip(ops, sides, strict=True))
            return f"(1.0 * ({' & '.join(f'({test})' for test in tests)}))"
        case ast.Call(ast.Name("min" | "max" as name), [_, _, *_] as parts):
            return reduce(lambda one, other: f"np.{name}imum({one}, {other})", map(_spelt, parts))
        case ast.Call(ast.Name(name), [part]) if name not in ("min", "max"):
            return f"np.{name}({_spelt(part)})"
    cause = f"'{ast.unparse(node)}' has the wrong number of arguments"
    raise TutorError(cause, "give min and max two or more, and any other function one")


def _switches(node: ast.AST) -> Iterator[ast.expr]:
    """List the expressions whose change of sign can make a jump or a kink, innermost first."""
    for child in ast.iter_child_nodes(node):
        yield from _switches(child)
    match node:
        case ast.Compare(left, _, others):
            yield from (ast.BinOp(one, ast.Sub(), other) for one, other in pairwise([left, *others]))
        case ast.Call(ast.Name("abs"), [part]):
            yield part
        case ast.Call(ast.Name("min" | "max"), parts):
            yield from (ast.BinOp(one, ast.Sub(), other) for one, other in combinations(parts[:8], 2))


def _breaks(tree: ast.expr, source: str) -> Array:
    """Find where each switch changes sign, by bisection.

    Inner breaks are searched too, which finds a spike however narrow: `abs(x - 0.3) < 1e-6` holds at the kink of abs.
    """
    breaks = np.empty(0)
    for switch in _switches(tree):
        function = _compiled(_in_numpy(switch))
        x = np.union1d(_SEARCHED, breaks)
        signs = np.sign(np.nan_to_num(function(x)))
        changes = np.flatnonzero(signs[:-1] != signs[1:])
        low, high = x[changes], x[changes + 1]
        for _ in range(45):
            middle = (low + high) / 2
            is_past = np.sign(np.nan_to_num(function(middle))) != signs[changes]
            low, high = np.where(is_past, low, middle), np.where(is_past, middle, high)
        breaks = np.union1d(breaks, high)
        if breaks.size > MOST_BREAKS:
            raise TutorError(f"the target '{source}' has over {MOST_BREAKS} jumps and kinks", "give a simpler one")
    return breaks
