"""Giving each student a user name that stays theirs, however the roster is sorted, corrected or exported.

The state folder keeps a register of everyone who has been served, since their progress is there under those names.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, count
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.core.folders import make_private_folder
from tutor.frontends.classroom.folder import classroom_folder
from tutor.progress import disk
from tutor.progress.spreadsheet import as_csv

_LONGEST_STEM = 28


@dataclass(frozen=True)
class Identity:
    """What a roster says of who someone is."""

    name: str  # in small letters, with the given name first
    ids: dict[str, str]  # by heading; the best for a user name comes first
    details: list[str]  # digests of the row's cells, which tell apart namesakes who have no ids
    folder: str  # the roster's


Register = dict[str, Identity]  # by user


def read_register(state: Path | None = None) -> Register:
    """Read who has been served from a state folder."""
    path = _register_path(state)
    try:
        return {user: Identity(**fields) for user, fields in json.loads(disk.read_whole(path)).items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (ValueError, TypeError, AttributeError):
        remedy = "restore it from a backup, or delete it and check the users in logins.csv"
        raise TutorError("the register of users is damaged", remedy, str(path)) from None


def write_register(register: Register) -> None:
    """Save who has been served."""
    path = _register_path(None)
    make_private_folder(path.parent)
    disk.write_whole(path, json.dumps({user: asdict(identity) for user, identity in register.items()}).encode())


def _register_path(state: Path | None) -> Path:
    return classroom_folder(state) / "users.json"


def assign_users(people: Sequence[Identity], register: Register) -> list[str]:
    """Give each person the user that the register has for them, or else one that no one has had."""
    users = _recognise(people, register)
    taken = set(register)
    newcomers = [index for index in range(len(people)) if index not in users]
    for index in sorted(newcomers, key=lambda index: (list(people[index].ids.values()), people[index].details)):
        stem = _stem(people[index])
        spellings = map(_safe_in_a_spreadsheet, chain([stem], (f"{stem}-{number}" for number in count(2))))
        users[index] = next(user for user in spellings if user not in taken)
        taken.add(users[index])
    return [users[index] for index in range(len(people))]


def _recognise(people: Sequence[Identity], register: Register) -> dict[int, str]:
    """Pair people with users of the register, by the surest evidence first."""
    names = {person.name for person in people}

    def is_unchanged(person: Identity, known: Identity) -> bool:
        return person.name == known.name and bool(_shared_ids(person, known))

    def is_renamed(person: Identity, known: Identity) -> bool:
        # Two classes may well both have a number 007, but not the same address.
        shared = [value for value in _shared_ids(person, known) if "@" in value or person.folder == known.folder]
        return bool(shared) and known.name not in names

    def is_namesake(person: Identity, known: Identity) -> bool:
        headings = person.ids.keys() & known.ids.keys()
        # A spreadsheet drops the zeros of 007 when it saves.
        has_other_id = any(person.ids[one].lstrip("0") != known.ids[one].lstrip("0") for one in headings)
        return person.name == known.name and not has_other_id

    pairs = _likely_pairs(people, register)
    rules: list[Callable[[Identity, Identity], bool]] = [is_unchanged, is_renamed, is_namesake]
    users: dict[int, str] = {}
    claimed = set()
    for rule in rules:
        for index, user in pairs:
            if index not in users and user not in claimed and rule(people[index], register[user]):
                users[index] = user
                claimed.add(user)
    return users


def _likely_pairs(people: Sequence[Identity], register: Register) -> list[tuple[int, str]]:
    """List each person with each user of the same name or id: the most alike first, and then in order."""
    by_word: dict[str, list[str]] = defaultdict(list)
    for user, known in register.items():
        for word in (known.name, *known.ids.values()):
            by_word[word].append(user)
    pairs = [
        (index, user)
        for index, person in enumerate(people)
        for word in (person.name, *person.ids.values())
        for user in by_word[word]
    ]

    def likeness(pair: tuple[int, str]) -> int:
        index, user = pair
        return len(set(people[index].details) & set(register[user].details))

    return sorted(pairs, key=likeness, reverse=True)


def _shared_ids(person: Identity, known: Identity) -> list[str]:
    """List the ids that two have under one heading or, if the headings have all changed, under any."""
    if headings := person.ids.keys() & known.ids.keys():
        return [person.ids[one] for one in headings if person.ids[one] == known.ids[one]]
    return [value for value in person.ids.values() if value in known.ids.values()]


def _stem(person: Identity) -> str:
    """Spell a person's best id, or else their name, in what is safe in a shell and before the @ of `ssh`."""
    from anyascii import anyascii

    best = next(iter(person.ids.values()), person.name)
    letters = anyascii(best.partition("@")[0]).lower().replace("'", "")
    words = re.findall("[a-z0-9]+(?:[._][a-z0-9]+)*", letters)
    return "-".join(words)[:_LONGEST_STEM].rstrip("-._") or "student"


def _safe_in_a_spreadsheet(user: str) -> str:
    """Put `id` before a user such as 007 or 1-2, which a spreadsheet would show as 7 or as a date."""
    is_kept = as_csv([[user]]).decode("utf-8-sig").strip() == user
    return user if is_kept else f"id{user}"
