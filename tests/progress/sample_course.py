"""A small course, and the tutor's commands run on it."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from tutor.cli.main import main

FOLDER = Path(__file__).parent / "sample"
EXPORT = Path(__file__).parent / "export-v1.jsonl"
PICK, FLOOR, GUESS, WHY = (f"risk/loss/{name}" for name in ("pick", "floor", "guess", "why"))
GOAL = "more/data/goal"


class Result(NamedTuple):
    code: int
    out: str
    err: str


def tutor(*words, typed=""):
    """In the poorest locale, which must not change what is in a file."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "ascii", "backslashreplace", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err), patch.object(sys, "stdin", io.StringIO(typed)):
        code = main(["--lessons", str(FOLDER), *map(str, words)])
    return Result(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
