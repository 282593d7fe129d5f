"""Which lessons a course has and in what order, from its folder's file names and its `course.toml`."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tutor.core.errors import TutorError, unknown
from tutor.course.block import Block, read_file
from tutor.course.lesson import slug

LAB = "lab"
BORROWED = "builtin:"  # in a unit's `lessons`, before the id of a bundled lesson

_LEADING_NUMBER = re.compile(r"^\d+(?:\.\d+)*[-_. ]*")


@dataclass(frozen=True)
class Unit:
    name: str
    lessons: tuple[str, ...]  # ids, whether of the course's own lessons or of borrowed ones
    minutes: int
    place: str = ""


@dataclass(frozen=True)
class Contents:
    id: str
    title: str
    files: dict[str, Path]  # by lesson id, in order
    units: tuple[Unit, ...]
    macros: tuple[str, ...]  # LaTeX definitions


def bundled_folder() -> Path:
    """Find the bundled course, in an installed package or in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "_lessons"
    return installed if installed.is_dir() else package.parent / "lessons"


def read_contents(folder: Path, faults: list[TutorError]) -> Contents:
    """List a course's lessons and units. Raises if it has no lesson; lesser faults are added to `faults`."""
    own = _lesson_files(folder, faults)
    manifest = _read_manifest(folder / "course.toml", faults)
    borrowed: dict[str, Path] = {}
    units = tuple(_read_unit(table, own, borrowed) for table in manifest.tables("units"))
    course_id = manifest.text("id") or folder.resolve().name
    title = _as_typed(manifest.text("title")) or folder.resolve().name
    macros = _read_macros(manifest)
    manifest.close()
    files = own | borrowed
    if not files and faults:
        raise faults[0]
    if not files:
        raise TutorError("the course has no lessons", "add a .md file, or start one with `new DIR`", str(folder))
    order = _lesson_order(list(own), set(borrowed), units)
    return Contents(id=course_id, title=title, files={name: files[name] for name in order}, units=units, macros=macros)


def unknown_lesson(lesson_id: str, known: Iterable[str]) -> TutorError:
    """Make the error for a unit's lesson that the course lacks. It may be a bundled one, which must be borrowed."""
    if lesson_id in _lesson_files(bundled_folder(), []):
        return TutorError(f"unknown lesson '{lesson_id}'", f"write '{BORROWED}{lesson_id}' to borrow the bundled one")
    return unknown("lesson", lesson_id, known)


def _lesson_files(folder: Path, faults: list[TutorError]) -> dict[str, Path]:
    """Find the lessons in a folder, by id, in order of file name."""
    try:
        paths = [path for path in folder.iterdir() if _is_lesson(path)]
    except OSError as error:
        raise TutorError(f"can't open the course ({error.strerror})", "name a folder of lessons", str(folder)) from None
    files: dict[str, Path] = {}
    for path in sorted(paths, key=_natural_order):
        lesson_id = slug(_LEADING_NUMBER.sub("", path.stem)) or slug(path.stem)
        if lesson_id in (LAB, ""):
            faults.append(TutorError(f"'{lesson_id}' can't be a lesson's id", "rename the file", f"{path}:1"))
        elif lesson_id in files:
            cause = f"repeated lesson id '{lesson_id}', as in {files[lesson_id].name}"
            faults.append(TutorError(cause, "rename one of the files", f"{path}:1"))
        else:
            files[lesson_id] = path
    return files


def _is_lesson(path: Path) -> bool:
    if path.suffix.lower() != ".md" or path.stem.lower() == "readme":
        return False
    return path.name[0] not in ".#~" and not path.is_dir()  # editors begin their lock files with these


def _natural_order(path: Path) -> str:
    """Sort numbers by value, so that lesson 10 follows lesson 9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), path.stem.lower())


def _read_manifest(path: Path, faults: list[TutorError]) -> Block:
    """Parse `course.toml`. One that is absent or isn't TOML reads as empty."""
    manifest = Block.parse(read_file(path), str(path), 1, faults) if path.exists() else None
    return manifest or Block({}, str(path), 1, "", faults)


def _read_macros(manifest: Block) -> tuple[str, ...]:
    if manifest.get("macros", object, None) is None:
        return ()
    from tutor.course.macros import read_macros

    return read_macros(manifest, "macros")


def _read_unit(table: Block, own: dict[str, Path], borrowed: dict[str, Path]) -> Unit:
    """Read one of `[[units]]`, and add the bundled lessons that it names to `borrowed`."""
    name = _as_typed(table.text("name", required=True))
    lesson_ids = []
    for entry in map(_as_typed, table.texts("lessons")):
        lesson_id = entry.removeprefix(BORROWED).strip()
        with table.noting("lessons"):
            if entry.startswith(BORROWED):
                borrowed[lesson_id] = _bundled_file(lesson_id, own)
            lesson_ids.append(lesson_id)
    return Unit(name, tuple(lesson_ids), minutes=table.get("minutes", int, 0), place=table.place("lessons"))


def _as_typed(name: str) -> str:
    """Give a name the spaces and accents that it has when it is typed at a command, whatever an editor saved."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def _bundled_file(lesson_id: str, own: dict[str, Path]) -> Path:
    bundled = _lesson_files(bundled_folder(), [])
    if lesson_id not in bundled:
        raise unknown("bundled lesson", BORROWED + lesson_id, [BORROWED + name for name in bundled])
    if lesson_id in own:
        cause = f"'{BORROWED}{lesson_id}' has the same id as the course's own {own[lesson_id].name}"
        raise TutorError(cause, f"rename that file, or write '{lesson_id}' to use it")
    return bundled[lesson_id]


def _lesson_order(own: list[str], borrowed: set[str], units: tuple[Unit, ...]) -> list[str]:
    """Put each borrowed lesson among the course's own, next to its neighbour in its unit."""
    order = list(own)
    previous = None  # the last lesson of the units so far
    for unit in units:
        listed = [name for name in unit.lessons if name in borrowed or name in own]
        first_own = next((name for name in listed if name in own), None)
        for position, name in enumerate(listed):
            if name not in order:
                if position == 0 and first_own:
                    order.insert(order.index(first_own), name)
                else:
                    order.insert(order.index(previous) + 1 if previous else 0, name)
            previous = name
    return order
