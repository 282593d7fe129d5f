"""A small course, and the tutor's commands run on it."""

import csv
import io
import json
import shutil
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


def tutor(*words, typed="", course=FOLDER):
    """Run a command in the poorest locale, which must not change what is in a file."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "ascii", "backslashreplace", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err), patch.object(sys, "stdin", io.StringIO(typed)):
        code = main(["--lessons", str(course), *map(str, words)])
    return Result(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def statuses(course=FOLDER):
    """Give each question's status and attempts, as `progress --json` prints them."""
    questions = json.loads(tutor("progress", "--json", course=course).out)["questions"]
    return {name: (its["status"], its["attempts"]) for name, its in questions.items()}


def report_rows(*words, code=0, course=FOLDER):
    result = tutor("report", *words, course=course)
    assert result.code == code, result.err
    return list(csv.DictReader(io.StringIO(result.out.removeprefix("\ufeff"))))


def edited_copy(folder, *changes):
    """Copy the course, with each (old, new) text replaced in its lessons."""
    shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
    for old, new in changes:
        [lesson] = [path for path in folder.glob("*.md") if old in path.read_text()]
        lesson.write_text(lesson.read_text().replace(old, new))
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
