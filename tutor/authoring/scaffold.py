"""Starting a course."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tutor.authoring.snapshot import SnapshotOptions, course_snapshot
from tutor.core.errors import TutorError
from tutor.core.text import printable
from tutor.course.contents import BORROWED
from tutor.course.course import Unit, bundled_folder, open_course
from tutor.course.lesson import slug

_TEMPLATE = Path(__file__).with_name("template")


def scaffold(folder: Path) -> None:
    """Write a course of one lesson, with its snapshot, into a folder that is new or empty."""
    name = printable(folder.resolve().name)
    with _writing_into(folder):
        for source in _TEMPLATE.iterdir():
            text = source.read_text(encoding="utf-8").replace("COURSE_ID", slug(name) or "course")
            text = text.replace('"COURSE_TITLE"', _quoted(name))
            (folder / source.name).write_text(text, encoding="utf-8")
        snapshot = "".join(course_snapshot(open_course(folder), SnapshotOptions()))
        (folder / "snapshot.txt").write_bytes(snapshot.encode())


def borrow_units(folder: Path, unit_names: Iterable[str]) -> list[Unit]:
    """Write a course of some of the bundled units into a folder that is new or empty, and give those units."""
    bundled = open_course(bundled_folder())
    units = bundled.units_named(unit_names)
    lines = [
        "# This is the bundled course's id, so work done in either counts in both.",
        f"id = {_quoted(bundled.id)}",
        f"title = {_quoted(bundled.title)}",
    ]
    for unit in units:
        lines += ["", "[[units]]", f"name = {_quoted(unit.name)}", f"minutes = {unit.minutes}", "lessons = ["]
        lines += [f"  {_quoted(BORROWED + lesson_id)}," for lesson_id in unit.lessons]
        lines += ["]"]
    with _writing_into(folder):
        (folder / "course.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return units


@contextmanager
def _writing_into(folder: Path) -> Iterator[None]:
    """Make the folder, which must be new or empty, and word any failure to write in it."""
    try:
        if folder.exists() and any(path.name != ".git" for path in folder.iterdir()):
            raise TutorError("the folder is not empty", "name a new or empty one", str(folder))
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise TutorError(f"can't write the course ({error.strerror})", "name another folder", str(folder)) from None


def _quoted(text: str) -> str:
    """Give text as a TOML string."""
    return json.dumps(text, ensure_ascii=False)
