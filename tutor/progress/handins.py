"""A class's work, gathered from exports, folders of them and state folders. Nothing is ever written."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.core.folders import PROGRESS
from tutor.core.text import counted
from tutor.progress import disk
from tutor.progress.events import Event, history, lasting_ids
from tutor.progress.exports import read_export
from tutor.progress.logfile import Log, decode
from tutor.progress.owner import Owner
from tutor.progress.store import SUFFIX, folder_for, folder_name, is_folder_name, read_folder

_LONGEST_NAME = 200

_Stamps = dict[str, tuple[int, int, int]]  # by file name: its size, and when it was last written or changed


@dataclass(frozen=True)
class HandIn:
    """All that is known of one student."""

    owner: Owner
    events: list[Event]
    place: str  # where the first of it was found

    @property
    def quoted_name(self) -> str:
        """The student's name, for a message."""
        return f"'{self.owner.learner[:_LONGEST_NAME]}'"

    def joined(self, other: "HandIn") -> "HandIn":
        """Give this hand-in with another's work added."""
        owner = replace(self.owner, can_run_code=self.owner.can_run_code or other.owner.can_run_code)
        return HandIn(owner, history([*self.events, *other.events]), self.place)


@dataclass
class _Source:
    """An export or a learner's folder, as it was last read."""

    stamps: _Stamps
    hand_in: HandIn | None = None
    faults: list[TutorError] = field(default_factory=list)
    logs: dict[Path, Log] = field(default_factory=dict)


class HandInReader:
    """Collects hand-ins by the student's name. What can't be used is noted, and never raised."""

    def __init__(self, course_id: str) -> None:
        self.faults: list[TutorError] = []  # work that may be missing
        self.doubts: list[TutorError] = []  # work that may be under the wrong name
        self._course_id = course_id
        self._by_name: dict[str, HandIn] = {}
        self._found = 0  # how many exports and learners' folders have been read
        self._sources: dict[Path, _Source] = {}

    def read(self, paths: Sequence[Path]) -> list[HandIn]:
        """Give a hand-in for each student, in the order of their names. Another call decodes only what has changed.

        The paths are exports, and folders at any height above the work. With none, the state folder is read.
        """
        self.faults = []
        self.doubts = []
        self._by_name = {}
        if not paths and (own := folder_for(self._course_id, None).parent).exists():
            self._read_path(own, seen=set())
        for path in dict.fromkeys(paths):
            before = self._found + len(self.faults)
            self._read_path(path, seen=set())
            if self._found + len(self.faults) == before:
                self.faults.append(no_progress(self._course_id, path))
        return [self._by_name[name] for name in sorted(self._by_name, key=lambda name: (name.casefold(), name))]

    def _read_path(self, path: Path, seen: set[Path]) -> None:
        try:
            if not path.is_dir():
                self._take(path, _stamps([path] if path.exists() else []), self._read_export)
                return
            real = path.resolve()
            if real in seen:  # a link can lead back up
                return
            seen.add(real)
            if real.parent.name == folder_name(self._course_id):
                with os.scandir(path) as entries:
                    stamps = _stamps(entry for entry in entries if entry.name.endswith(SUFFIX))
                self._take(path, stamps, self._read_learners_folder)
                return
            for inner in self._worth_reading(path):
                self._read_path(inner, seen)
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

    def _take(self, path: Path, stamps: _Stamps, read: Callable[[Path, _Source], None]) -> None:
        """Add a source's work and faults, reading it only if its files are not as they were."""
        source = self._sources.get(path)
        if source is None or source.stamps != stamps:
            source = _Source(stamps)
            try:
                read(path, source)
            except TutorError as fault:
                source.faults.append(fault.with_traceback(None))
            self._sources[path] = source
        self.faults += source.faults
        if source.hand_in:
            self._add(source.hand_in)

    def _read_export(self, path: Path, source: _Source) -> None:
        owner, events = read_export(path, self._course_id)
        source.hand_in = HandIn(owner, history(events), str(path))

    def _read_learners_folder(self, folder: Path, source: _Source) -> None:
        earlier = self._sources.get(folder, _Source({}))

        def read_log(path: Path) -> Log:
            if path in earlier.logs and earlier.stamps.get(path.name) == source.stamps.get(path.name):
                return earlier.logs[path]
            return decode(disk.read_whole(path), str(path))

        found = read_folder(folder, read_log)
        source.logs = found.logs
        source.faults += [_unreadable(path, error) for path, error in found.unreadable.items()]
        for path, log in found.logs.items():
            if log.damage:
                source.faults.append(TutorError(f"damaged: {log.damage}", "only what can be read counts", str(path)))
        # A login name can change, so the latest is taken.
        by_age = sorted(found.logs.values(), key=lambda log: log.events[-1].order if log.events else 0)
        if owners := [log.owner for log in by_age if log.owner]:
            source.hand_in = HandIn(owners[-1], found.events(), str(folder))

    def _add(self, hand_in: HandIn) -> None:
        self._found += 1
        name = hand_in.owner.learner
        known = self._by_name.get(name)
        if known is None:
            self._by_name[name] = hand_in
            return
        known_ids = lasting_ids(known.events)
        new_ids = lasting_ids(hand_in.events)
        if known_ids and new_ids and known_ids.isdisjoint(new_ids):
            cause = f"merged with {known.place} as {hand_in.quoted_name}, though they have no answer in common"
            remedy = "if they are two people, have one export with LOGNAME set"
            self.doubts.append(TutorError(cause, remedy, hand_in.place))
        self._by_name[name] = known.joined(hand_in)


def no_progress(course_id: str, folder: Path) -> TutorError:
    """Make the error for a folder that holds no work in a course. It names any other course that has some."""
    cause = f"there is no progress in the course '{course_id}' here"
    if others := other_courses(course_id, folder):
        named = ", ".join(f"'{name}'" for name in others)
        return TutorError(f"{cause}, only in {named}", "give the same --lessons as the class used", str(folder))
    return TutorError(cause, "check the folder, and --lessons", str(folder))


def other_courses(course_id: str, folder: Path) -> list[str]:
    """Name the other courses that have progress in a state folder, as the names of their folders spell them."""
    try:
        names = sorted(path.name for path in (folder / PROGRESS).iterdir())
    except OSError:
        return []
    return [name.rpartition("-")[0] for name in names if is_folder_name(name) and name != folder_name(course_id)]


def describe_shared_work(hand_ins: Sequence[HandIn]) -> list[str]:
    """Give a line for each group of students with events in common. Ids are random, so that is never chance."""
    holders: dict[str, list[str]] = defaultdict(list)
    answer_ids = set()
    for hand_in in hand_ins:
        name = hand_in.quoted_name
        for event in hand_in.events:
            holders[event.id].append(name)
            if event.kind == "answer":
                answer_ids.add(event.id)
    groups = {event_id: tuple(names) for event_id, names in holders.items() if len(names) > 1}
    answers = Counter(names for event_id, names in groups.items() if event_id in answer_ids)
    return [
        f"{', '.join(names[:-1])} and {names[-1]} share {counted(count, 'event')}, with "
        f"{counted(answers[names], 'answer')} among them; one may have imported or copied another's progress"
        for names, count in Counter(groups.values()).items()
    ]


def _stamps(files: Iterable[Path | os.DirEntry[str]]) -> _Stamps:
    stamps = {}
    for file in files:
        try:
            found = file.stat()
        except OSError:  # as when its tutor has just renamed it; reading it will tell
            stamps[file.name] = (0, 0, 0)
        else:
            stamps[file.name] = (found.st_size, found.st_mtime_ns, found.st_ctime_ns)
    return stamps


def _unreadable(path: Path, error: OSError) -> TutorError:
    return TutorError(f"can't read it ({error.strerror})", "check its permissions, or ask for an export", str(path))
