"""The macros that `course.toml` or a lesson's front matter defines, in the shapes that MathJax, KaTeX and MyST take."""

import re
from collections.abc import Mapping
from typing import Any

from tutor.core.errors import TutorError
from tutor.course.block import USE_SINGLE_QUOTES, Block
from tutor.render.typeset import check_definitions

_HOLDS_MACROS = re.compile(r"^(?:macros *[:=.]|\[macros\]|math *: *(?:\{|#|$))", re.MULTILINE)
_NAME = re.compile(r"\\?([A-Za-z]+)")
# What TOML or YAML makes of \beta, \theta, \nu and their like between double quotes.
_SWALLOWED_BACKSLASH = re.compile("[\x00-\x08\x0b-\x1f\x85\u2028\u2029]|[\t\n][a-z]")


def read_macros(block: Block, key: str) -> tuple[str, ...]:
    """Give the sound macros under a key as LaTeX definitions, and add a fault for each other one."""
    given = block.get(key, object, {})
    if not isinstance(given, str | Mapping):
        block.fault(key, f"'{key}' has the wrong type", r"give a table of names, or \newcommand lines in quotes")
        return ()
    definitions = []
    if isinstance(given, str):
        with block.noting(key):
            definitions.append(_checked(given))
    else:
        for name, value in given.items():
            with block.noting(name):
                definitions.append(_checked(_definition(name, value)))
    return tuple(definitions)


def front_matter_macros(matter: str, file: str, faults: list[TutorError]) -> tuple[str, ...]:
    """Read the macros of a lesson's front matter, given with its fences and all that precedes it."""
    if not _HOLDS_MACROS.search(matter):  # then nothing in it matters, not even whether it can be read
        return ()
    head, fence, rest = re.split(r"(---|\+\+\+)", matter, maxsplit=1)
    source = rest.rpartition("\n")[0]
    first_line = head.count("\n") + 1
    if fence == "+++":
        block = Block.parse(source, file, first_line, faults)
    else:
        block = _yaml_block(source, file, first_line, faults)
    if block is None:
        return ()
    keys = ["math"] if isinstance(block.values.get("math"), Mapping) else []  # to Jekyll and Hugo it is a switch
    return tuple(definition for key in [*keys, "macros"] for definition in read_macros(block, key))


def _yaml_block(source: str, file: str, first_line: int, faults: list[TutorError]) -> Block | None:
    """Parse YAML, with every value as text. Its faults are all placed at the key that holds the macros."""
    import yaml

    try:
        values = yaml.load(source, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = f"bad YAML in the front matter: {getattr(error, 'problem', None) or 'it cannot be read'}"
        remedy = f"indent each name: value with spaces, and {USE_SINGLE_QUOTES}"
        faults.append(TutorError(cause, remedy, f"{file}:{first_line + (mark.line if mark else 0)}"))
        return None
    key = _HOLDS_MACROS.search(source)
    line = first_line + source.count("\n", 0, key.start() if key else 0)
    return Block(values, file, line, "", faults) if isinstance(values, dict) else None


def _definition(name: str, value: Any) -> str:
    r"""Write one entry as a \newcommand. Its value is a body, or a list of body, count and default."""
    found = _NAME.fullmatch(name)
    if found is None:
        raise TutorError(f"{name!r} can't be a macro's name", f"use letters alone, and {USE_SINGLE_QUOTES}")
    if isinstance(value, Mapping):  # MyST's, which has a title too
        value = value.get("macro")
    body, *options = value if isinstance(value, list) and value else [value]
    if not isinstance(body, str) or len(options) > 2 or not all(isinstance(one, str | int) for one in options):
        remedy = r"give its LaTeX in single quotes, as in '\mathbf{#1}', or a list such as ['\mathbf{#1}', 1]"
        raise TutorError(f"the macro '{found[1]}' has the wrong type", remedy)
    needed = max(map(int, re.findall(r"(?<!\\)#([1-9])", body)), default=0)
    if options and str(options[0]) not in map(str, range(needed, 10)):
        cause = f"the macro '{found[1]}' is given {options[0]} as its number of arguments"
        raise TutorError(cause, f"give a number from {needed} to 9")
    brackets = "".join(f"[{option}]" for option in options or [needed])
    return rf"\newcommand{{\{found[1]}}}{brackets}{{{body}}}"


def _checked(latex: str) -> str:
    if _SWALLOWED_BACKSLASH.search(latex):
        raise TutorError("a backslash in a macro has been read as an escape", USE_SINGLE_QUOTES)
    check_definitions(latex)
    return latex
