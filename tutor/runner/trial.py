"""Inside the child: test a learner's function against the author's, or draw its curve."""

import inspect
import sys
from collections.abc import Iterator
from copy import deepcopy
from types import ModuleType
from typing import Any

import numpy as np
from numpy.random import default_rng  # numpy loads this lazily; here the host loads it once for all jobs

from tutor.runner.compare import as_numbers, difference, is_unchanged
from tutor.runner.guard import LEARNER_FILE, Guard
from tutor.runner.job import FRESH_TESTS, Job, Outcome
from tutor.runner.wording import described, labelled, spelt

Names = dict[str, Any]
Case = tuple[Names, Any]  # arguments by name, and the expected result

TESTS_OF_A_SIZE = 3


def attempt(job: Job, guard: Guard) -> Outcome:
    try:
        guard.key = "given"
        given = _loaded(job.exercise.given, "given", {"np": np})
        return _test(job, guard, given) if job.scene is None else _draw(job, guard, given, job.scene)
    except BaseException as error:
        return guard.explain(error)


def _loaded(source: str, name: str, names: Names, file: str = "") -> Names:
    """A module of its own, so that nothing it defines can change another's functions."""
    module = sys.modules[f"tutor_{name}"] = ModuleType(f"tutor_{name}")
    vars(module).update({key: value for key, value in names.items() if not key.startswith("__")})
    exec(compile(source, file or f"<{name}>", "exec", optimize=0), vars(module))
    return vars(module)


def _learners_function(job: Job, guard: Guard, given: Names) -> Any:
    guard.begin([])
    name = job.exercise.function
    function = _loaded(job.source, "learner", given, LEARNER_FILE).get(name)
    if not callable(function):
        guard.finish(guard.failure(f"There is no function named `{name}`. Keep that name.", [], []))
    return function


def _test(job: Job, guard: Guard, given: Names) -> Outcome:
    cases = list(_cases(job, guard, given))  # all of them before the learner's code can disturb anything
    function = _learners_function(job, guard, given)
    if inspect.isfunction(function):
        try:
            inspect.signature(function).bind(*cases[0][0])
        except TypeError:
            call = f"{job.exercise.function}({', '.join(cases[0][0])})"
            return guard.failure(f"Your function must accept the call `{call}`.", [], [])
    for arguments, expected in cases:
        guard.begin(described(arguments.items()))
        own = deepcopy(arguments)
        actual = function(*own.values())
        for name, value in own.items():
            if not is_unchanged(arguments[name], value):
                headline = f"Your function changed its input `{name}`. Work on a copy."
                return guard.failure(headline, [], [labelled("after", value)])
        if found := difference(expected, actual, job.exercise.tolerance):
            return guard.failure(found[0], [], found[1])
    return Outcome("passed", f"It passed {len(cases)} test{'s' * (len(cases) > 1)}.")


def _cases(job: Job, guard: Guard, given: Names) -> Iterator[Case]:
    """The author's own, then fresh ones from small to large, so that the first to fail is easy to follow."""
    exercise = job.exercise
    guard.key = "solution"
    solution = _defined(_loaded(exercise.solution, "solution", given), exercise.function)

    def case(values: Any, expected: Any = None) -> Case:
        if not isinstance(values, tuple):
            raise TypeError("the arguments must come as a tuple")
        arguments = dict(inspect.signature(solution).bind(*values).arguments)
        if expected is None:
            guard.key = "solution"
            expected = solution(*deepcopy(values))
        for part in expected if isinstance(expected, tuple) else (expected,):
            if (numbers := as_numbers(part)) is None or np.isnan(numbers).any():
                raise TypeError(f"the result {spelt(expected)} is not made of numbers")
        return deepcopy((arguments, expected))

    for table in exercise.cases:
        guard.key = "cases"
        yield case(tuple(np.array(one) if isinstance(one, list) else one for one in table["args"]), table["returns"])
    if exercise.inputs:
        guard.key = "inputs"
        inputs, rng = _defined(_loaded(exercise.inputs, "inputs", given), "inputs"), default_rng(job.seed)
        for number in range(FRESH_TESTS):
            guard.key = "inputs"
            yield case(inputs(rng, 1 + number // TESTS_OF_A_SIZE))


def _defined(names: Names, name: str) -> Any:
    if name not in names:
        raise NameError(f"it defines no function named {name}")
    return names[name]


def _draw(job: Job, guard: Guard, given: Names, scene: Names) -> Outcome:
    names = given | scene | {job.exercise.function: _learners_function(job, guard, given)}
    curve = as_numbers(eval(compile(job.exercise.curve, "<curve>", "eval"), names))
    if curve is None or curve.shape != scene["at"].shape:
        return guard.failure("Your code does not give one number for each x.", [], [])
    return Outcome("passed", curve=curve.tolist())
