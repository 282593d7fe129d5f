"""A class's work, gathered from exports, folders of them and state folders. Nothing is ever written."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.core.folders import PROGRESS
from tutor.progress.events import Event, history, lasting_ids
from tutor.progress.exports import read_export
from tutor.progress.owner import Owner
from tutor.progress.store import folder_name, is_folder_name, read_folder


@dataclass(frozen=True)
class HandIn:
    """All that is known of one student."""

    owner: Owner
    events: list[Event]
    place: str  # where the first of it was found


class HandInReader:
    """Collects hand-ins by the student's name. What can't be used is noted, and never raised."""

    def __init__(self, course_id: str) -> None:
        self.faults: list[TutorError] = []  # work that may be missing
        self.doubts: list[TutorError] = []  # work that may be under the wrong name
        self._course_id = course_id
        self._by_name: dict[str, HandIn] = {}
        self._found = 0  # how many exports and learners' folders have been read

    def hand_ins(self) -> list[HandIn]:
        """Give a hand-in for each student, in the order of their names."""
        return [self._by_name[name] for name in sorted(self._by_name, key=lambda name: (name.casefold(), name))]

    def read(self, paths: Iterable[Path]) -> None:
        """Read exports, and all that lies under folders."""
        for path in dict.fromkeys(paths):
            before = self._found + len(self.faults)
            self._read_path(path, seen=set())
            if self._found + len(self.faults) == before:
                cause = f"there is no progress in the course '{self._course_id}' here"
                self.faults.append(TutorError(cause, "check the folder, and --lessons", str(path)))

    def _read_path(self, path: Path, seen: set[Path]) -> None:
        try:
            if not path.is_dir():
                owner, events = read_export(path, self._course_id)
                self._add(owner, events, path)
                return
            real = path.resolve()
            if real in seen:  # a link can lead back up
                return
            seen.add(real)
            if real.parent.name == folder_name(self._course_id):
                self._read_learners_folder(path)
                return
            for inner in self._worth_reading(path):
                self._read_path(inner, seen)
        except TutorError as fault:
            self.faults.append(fault)
        except OSError as error:
            self.faults.append(_unreadable(path, error))

    def _worth_reading(self, folder: Path) -> list[Path]:
        """Give what to read in a folder: in a state folder this course's progress, elsewhere all that is not hidden."""
        if (folder / PROGRESS).is_dir() and any(is_folder_name(path.name) for path in (folder / PROGRESS).iterdir()):
            return [folder / PROGRESS]
        inside = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        if folder.name == PROGRESS and any(is_folder_name(path.name) for path in inside):
            return [path for path in inside if path.name == folder_name(self._course_id)]
        return inside

    def _read_learners_folder(self, folder: Path) -> None:
        found = read_folder(folder)
        self.faults.extend(_unreadable(path, error) for path, error in found.unreadable.items())
        for path, log in found.logs.items():
            if log.damage:
                self.faults.append(TutorError(f"damaged: {log.damage}", "only what can be read counts", str(path)))
        # A login name can change, so the latest is taken.
        by_age = sorted(found.logs.values(), key=lambda log: log.events[-1].order if log.events else 0)
        if owners := [log.owner for log in by_age if log.owner]:
            self._add(owners[-1], found.events(), folder)

    def _add(self, owner: Owner, events: list[Event], path: Path) -> None:
        self._found += 1
        known = self._by_name.get(owner.learner, HandIn(owner, [], str(path)))
        known_ids = lasting_ids(known.events)
        new_ids = lasting_ids(events)
        if known_ids and new_ids and known_ids.isdisjoint(new_ids):
            cause = f"merged with {known.place} as '{owner.learner[:200]}', though they have no answer in common"
            self.doubts.append(TutorError(cause, "if they are two people, have one export with LOGNAME set", str(path)))
        owner = replace(owner, can_run_code=owner.can_run_code or known.owner.can_run_code)
        self._by_name[owner.learner] = HandIn(owner, history([*known.events, *events]), known.place)


def _unreadable(path: Path, error: OSError) -> TutorError:
    return TutorError(f"can't read it ({error.strerror})", "check its permissions, or ask for an export", str(path))
