"""Starting a course."""

import json
from pathlib import Path

from tutor.authoring.snapshot import SnapshotOptions, course_snapshot
from tutor.core.errors import TutorError
from tutor.core.text import printable
from tutor.course.course import open_course
from tutor.course.lesson import slug

_TEMPLATE = Path(__file__).with_name("template")


def scaffold(folder: Path) -> None:
    """Write a course of one lesson, with its snapshot, into a folder that is new or empty."""
    name = printable(folder.resolve().name)
    try:
        if folder.exists() and any(path.name != ".git" for path in folder.iterdir()):
            raise TutorError("the folder is not empty", "name a new or empty one", str(folder))
        folder.mkdir(parents=True, exist_ok=True)
        for source in _TEMPLATE.iterdir():
            text = source.read_text(encoding="utf-8").replace("COURSE_ID", slug(name) or "course")
            text = text.replace('"COURSE_TITLE"', json.dumps(name, ensure_ascii=False))
            (folder / source.name).write_text(text, encoding="utf-8")
        snapshot = "".join(course_snapshot(open_course(folder), SnapshotOptions()))
        (folder / "snapshot.txt").write_bytes(snapshot.encode())
    except OSError as error:
        raise TutorError(f"can't write the course ({error.strerror})", "name another folder", str(folder)) from None
