"""Inside the child: test a learner's function against the author's, or draw its curve."""

import inspect
import sys
from collections.abc import Iterator
from copy import deepcopy
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.random import default_rng  # numpy loads this lazily; here the host loads it once for all requests

from tutor.core.text import counted
from tutor.runner.compare import as_numbers, find_mismatch, is_unchanged
from tutor.runner.formatting import format_arguments, format_value, labelled
from tutor.runner.guard import LEARNER_FILE, Guard
from tutor.runner.messages import RunRequest, RunResult

FRESH_TESTS = 24
TESTS_OF_A_SIZE = 3


class _Case(NamedTuple):
    arguments: dict[str, Any]
    expected: Any


def carry_out(request: RunRequest, guard: Guard) -> RunResult:
    """Test the code or draw its curve. Whatever it raises becomes a result."""
    try:
        guard.part = "given"
        given = _load(request.exercise.given, "given", {"np": np})
        if request.curve_inputs is None:
            return _test(request, guard, given)
        return _draw(request, guard, given, request.curve_inputs)
    except BaseException as error:
        return guard.explain(error)


def _load(source: str, name: str, given: dict[str, Any], file: str = "") -> dict[str, Any]:
    """Run source as a module of its own, so that nothing it defines can change another's functions. Gives its names."""
    module = sys.modules[f"tutor_{name}"] = ModuleType(f"tutor_{name}")
    vars(module).update({key: value for key, value in given.items() if not key.startswith("__")})
    exec(compile(source, file or f"<{name}>", "exec", optimize=0), vars(module))
    return vars(module)


def _learners_function(request: RunRequest, guard: Guard, given: dict[str, Any]) -> Any:
    guard.begin([])
    name = request.exercise.function
    function = _load(request.source, "learner", given, LEARNER_FILE).get(name)
    if not callable(function):
        guard.finish(guard.failure(f"There is no function named `{name}`. Keep that name."))
    return function


def _authors_function(source: str, part: str, name: str, given: dict[str, Any]) -> Any:
    defined = _load(source, part, given)
    if name not in defined:
        raise NameError(f"it defines no function named {name}")
    return defined[name]


def _test(request: RunRequest, guard: Guard, given: dict[str, Any]) -> RunResult:
    cases = list(_cases(request, guard, given))  # all of them before the learner's code can disturb anything
    function = _learners_function(request, guard, given)
    if inspect.isfunction(function):
        try:
            inspect.signature(function).bind(*cases[0].arguments)
        except TypeError:
            call = f"{request.exercise.function}({', '.join(cases[0].arguments)})"
            return guard.failure(f"Your function must accept the call `{call}`.")
    for case in cases:
        guard.begin(format_arguments(case.arguments.items()))
        arguments = deepcopy(case.arguments)
        actual = function(*arguments.values())
        for name, value in arguments.items():
            if not is_unchanged(case.arguments[name], value):
                headline = f"Your function changed its input `{name}`. Work on a copy."
                return guard.failure(headline, after=[labelled("after", format_value(value))])
        if mismatch := find_mismatch(case.expected, actual, request.exercise.tolerance):
            return guard.failure(mismatch.headline, after=mismatch.details)
    return RunResult("passed", f"It passed {counted(len(cases), 'test')}.")


def _cases(request: RunRequest, guard: Guard, given: dict[str, Any]) -> Iterator[_Case]:
    """Yield the author's cases, then fresh ones from small to large, so that the first to fail is easy to follow."""
    exercise = request.exercise
    guard.part = "solution"
    solution = _authors_function(exercise.solution, "solution", exercise.function, given)

    def make_case(values: Any, expected: Any = None) -> _Case:
        if not isinstance(values, tuple):
            raise TypeError("the arguments must come as a tuple")
        arguments = dict(inspect.signature(solution).bind(*values).arguments)
        if expected is None:
            guard.part = "solution"
            expected = solution(*deepcopy(values))
        _require_numbers(expected)
        return deepcopy(_Case(arguments, expected))

    for table in exercise.cases:
        guard.part = "cases"
        values = tuple(np.array(value) if isinstance(value, list) else value for value in table["args"])
        yield make_case(values, table["returns"])
    if exercise.inputs:
        guard.part = "inputs"
        inputs = _authors_function(exercise.inputs, "inputs", "inputs", given)
        rng = default_rng(request.seed)
        for number in range(FRESH_TESTS):
            guard.part = "inputs"
            yield make_case(inputs(rng, 1 + number // TESTS_OF_A_SIZE))


def _require_numbers(expected: Any) -> None:
    for value in expected if isinstance(expected, tuple) else (expected,):
        numbers = as_numbers(value)
        if numbers is None or np.isnan(numbers).any():
            raise TypeError(f"the result {format_value(expected)} is not made of numbers")


def _draw(request: RunRequest, guard: Guard, given: dict[str, Any], inputs: dict[str, Any]) -> RunResult:
    names = given | inputs | {request.exercise.function: _learners_function(request, guard, given)}
    curve = as_numbers(eval(compile(request.exercise.curve, "<curve>", "eval"), names))
    if curve is None or curve.shape != inputs["at"].shape:
        return guard.failure("Your code does not give one number for each x.")
    return RunResult("passed", curve=curve.tolist())
