"""A class's work, gathered from exports, folders of them and state folders. Nothing is ever written."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.progress.events import Event, history, lasting_ids
from tutor.progress.exports import read_export
from tutor.progress.owner import Owner
from tutor.progress.store import PROGRESS, folder_name, is_folder_name, read_folder


@dataclass(frozen=True)
class Work:
    """All that is known of one student."""

    name: str
    can_run_code: bool
    events: list[Event]
    place: str  # where the first of it was found


@dataclass(frozen=True)
class Gathered:
    students: dict[str, Work] = field(default_factory=dict)
    faults: list[TutorError] = field(default_factory=list)  # work that may be missing
    doubts: list[TutorError] = field(default_factory=list)  # work that may be under the wrong name

    def add(self, owner: Owner, events: list[Event], place: Path) -> None:
        known = self.students.get(owner.learner, Work(owner.learner, False, [], str(place)))
        before, more = lasting_ids(known.events), lasting_ids(events)
        if before and more and before.isdisjoint(more):
            cause = f"merged with {known.place} as '{known.name[:200]}', though they have no answer in common"
            self.doubts.append(
                TutorError(cause, "if they are two people, have one export with LOGNAME set", str(place))
            )
        can_run_code = known.can_run_code or not owner.student
        self.students[known.name] = Work(known.name, can_run_code, history([*known.events, *events]), known.place)


def gather(paths: Iterable[Path], course_id: str) -> Gathered:
    gathered = Gathered()
    for given in dict.fromkeys(paths):
        faults_before, found = len(gathered.faults), False
        for path, is_folder in _sources(given, course_id, gathered.faults, set()):
            try:
                if is_folder:
                    found |= _add_saved(gathered, path)
                else:
                    gathered.add(*read_export(path, course_id), path)
                    found = True
            except TutorError as fault:
                gathered.faults.append(fault)
        if not found and len(gathered.faults) == faults_before:
            cause = f"there is no progress in the course '{course_id}' here"
            gathered.faults.append(TutorError(cause, "check the folder, and --lessons", str(given)))
    return gathered


def _sources(path: Path, course_id: str, faults: list[TutorError], seen: set[Path]) -> Iterator[tuple[Path, bool]]:
    """Files, and the folders in which one learner's progress is saved, each with whether it is a folder."""
    try:
        if not path.is_dir():
            yield path, False
            return
        if (real := path.resolve()) in seen:  # a link can lead back up
            return
        seen.add(real)
        if real.parent.name == folder_name(course_id):
            yield path, True
            return
        for inner in _worth_reading(path, course_id):
            yield from _sources(inner, course_id, faults, seen)
    except OSError as error:
        faults.append(_unreadable(path, error))


def _worth_reading(folder: Path, course_id: str) -> list[Path]:
    """In a state folder that is this course's progress alone; elsewhere, all that is not hidden."""
    if (folder / PROGRESS).is_dir() and any(is_folder_name(path.name) for path in (folder / PROGRESS).iterdir()):
        return [folder / PROGRESS]
    inside = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    if folder.name == PROGRESS and any(is_folder_name(path.name) for path in inside):
        return [path for path in inside if path.name == folder_name(course_id)]
    return inside


def _add_saved(gathered: Gathered, folder: Path) -> bool:
    """Whether there was anyone's work to add."""
    found = read_folder(folder)
    gathered.faults.extend(_unreadable(path, error) for path, error in found.unreadable.items())
    for path, log in found.logs.items():
        if log.damage:
            gathered.faults.append(TutorError(f"damaged: {log.damage}", "only what can be read counts", str(path)))
    # A login name can change, so the latest is taken.
    by_age = sorted(found.logs.values(), key=lambda log: log.events[-1].order if log.events else 0)
    if owners := [log.owner for log in by_age if log.owner]:
        gathered.add(owners[-1], found.events(), folder)
    return bool(owners)


def _unreadable(path: Path, error: OSError) -> TutorError:
    return TutorError(f"can't read it ({error.strerror})", "check its permissions, or ask for an export", str(path))
