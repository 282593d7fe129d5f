"""The learner's edits to a sample, and the words for them: `move 3 to 0.5, 1.2; add 0, -1; remove 7`.

Drawn points are numbered from 1, in the order drawn, so a point keeps its number as n changes. Added points are
+1, +2, ... in words, and −1, −2, ... in code.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tutor.core.errors import TutorError
from tutor.core.numbers import exact, read_number

Place = tuple[float, ...]  # across and up, in the picture's units; an added point in the plane has its class too

UNEDITED = "none"
NO_POINT = 0
VERBS = ("move", "add", "remove", "flip", "take")
_DECIMALS = 9  # more are not kept, so that the words stay short
_NUMBERED = re.compile(r"(?:point\s*)?#?(\+?)0*([1-9]\d{0,8})(?![\d.])\s*(?:to\b|:|,)?(.*)", re.DOTALL | re.ASCII)


class Edit(NamedTuple):
    """One thing done to one point."""

    verb: str
    number: int = NO_POINT
    place: Place = ()

    def __str__(self) -> str:
        place = ", ".join(map(exact, self.place))
        if self.verb == "add":
            return f"add {place}"
        return f"{self.verb} {point_name(self.number)}" + (f" to {place}" if place else "")


@dataclass(frozen=True)
class Edits:
    """What has been done to a sample. It is false if no point has changed, even if one is in hand."""

    moved: tuple[tuple[int, Place], ...] = ()
    flipped: tuple[int, ...] = ()  # these have the other class than they would have had
    removed: tuple[int, ...] = ()
    added: tuple[Place, ...] = ()
    held: int = NO_POINT  # the point in hand

    def __len__(self) -> int:
        return len({*dict(self.moved), *self.flipped, *self.removed}) + len(self.added)

    def __str__(self) -> str:
        """Give the shortest words that read back as the same edits."""
        edits = [
            *(Edit("remove", number) for number in self.removed),
            *(Edit("move", number, place) for number, place in self.moved),
            *(Edit("flip", number) for number in self.flipped),
            *(Edit("add", place=place) for place in self.added),
        ]
        last = edits[-1] if edits else Edit("remove")
        left_in_hand = {"add": -len(self.added), "remove": NO_POINT}.get(last.verb, last.number)
        if self.held != left_in_hand:
            edits.append(Edit("take", self.held))
        return "; ".join(map(str, edits)) or UNEDITED

    def after(self, edit: Edit) -> "Edits":
        """Make one more edit, which leaves its point in hand. Raises TutorError if there is no such point."""
        if edit.verb == "add":
            return replace(self, added=(*self.added, edit.place), held=-len(self.added) - 1)
        if edit.number in self.removed:
            raise TutorError(f"point {edit.number} has been removed", "choose another")
        if -edit.number > len(self.added):
            raise TutorError(f"no point {point_name(edit.number)} has been added", "add it first")
        if edit.verb == "take":
            return replace(self, held=edit.number)
        changed = self._with_added_changed(edit) if edit.number < 0 else self._with_drawn_changed(edit)
        return replace(changed, held=NO_POINT if edit.verb == "remove" else edit.number)

    def unmoved(self, number: int) -> "Edits":
        """Put a drawn point back where it was drawn."""
        return replace(self, moved=tuple(move for move in self.moved if move[0] != number))

    def unflipped(self, number: int) -> "Edits":
        """Undo any flip of a drawn point."""
        return replace(self, flipped=tuple(other for other in self.flipped if other != number))

    def within(self, n: int) -> "Edits":
        """Keep what changes a sample of n points. Edits to later points wait until n is large enough again."""
        return Edits(
            moved=tuple(move for move in self.moved if move[0] <= n),
            flipped=tuple(number for number in self.flipped if number <= n),
            removed=tuple(number for number in self.removed if number <= n),
            added=self.added,
        )

    def mapped(self, convert: Callable[[float, float], Place]) -> "Edits":
        """Give the same edits of a curve's sample in other units."""
        moved = tuple((number, convert(*place)) for number, place in self.moved)
        return replace(self, moved=moved, added=tuple(convert(*place) for place in self.added))

    def _with_added_changed(self, edit: Edit) -> "Edits":
        added = list(self.added)
        index = -edit.number - 1
        if edit.verb == "remove":
            del added[index]
        elif edit.verb == "move":
            added[index] = (*edit.place, *added[index][2:])
        else:
            added[index] = (*added[index][:-1], 1 - added[index][-1])
        return replace(self, added=tuple(added))

    def _with_drawn_changed(self, edit: Edit) -> "Edits":
        number = edit.number
        if edit.verb == "move":
            return replace(self, moved=tuple(sorted({**dict(self.moved), number: edit.place}.items())))
        if edit.verb == "flip":
            return replace(self, flipped=tuple(sorted(set(self.flipped) ^ {number})))
        return replace(self.unmoved(number).unflipped(number), removed=tuple(sorted((*self.removed, number))))


NO_EDITS = Edits()


def point_name(number: int) -> str:
    """Give a point's number as the learner knows it."""
    if number == NO_POINT:
        return "none"
    return str(number) if number > 0 else f"+{-number}"


@lru_cache(maxsize=8)
def edits_in(words: str) -> Edits:
    """Read words that a knob has already accepted."""
    edits = NO_EDITS
    for edit in read_edits(words):
        edits = edits.after(edit)
    return edits


def read_edits(words: str) -> list[Edit]:
    """Split words into edits. Each begins with its verb, so the semicolons between them may be left out."""
    parts = re.split(rf"[;\n]|(?=\b(?:{'|'.join(VERBS)}))", words.lower())
    clauses = [part.strip(" ,\t\r") for part in parts]
    return [_read_edit(clause) for clause in clauses if clause not in ("", UNEDITED)]


def _read_edit(clause: str) -> Edit:
    verb = next((verb for verb in VERBS if clause.startswith(verb)), None)
    if verb is None:
        raise TutorError(f"'{clause[:40]}' is not an edit", "write move 3 to 0.5, 1; add 0, 1; remove 7; or none")
    rest = clause.removeprefix(verb).strip()
    if verb == "add":
        return Edit(verb, place=_read_place(rest.removeprefix("at")))
    if (verb, rest) == ("take", point_name(NO_POINT)):
        return Edit(verb)
    numbered = _NUMBERED.fullmatch(rest)
    if numbered is None or (numbered[3].strip() and verb != "move"):
        example = "move 3 to 0.5, 1" if verb == "move" else f"{verb} 3"
        raise TutorError(f"'{clause[:40]}' doesn't name one point", f"write {example}, counting from 1")
    number = -int(numbered[2]) if numbered[1] else int(numbered[2])
    return Edit(verb, number, _read_place(numbered[3]))


def _read_place(words: str) -> Place:
    return tuple(round(read_number(word), _DECIMALS) + 0.0 for word in re.findall(r"[^\s,()]+", words))
