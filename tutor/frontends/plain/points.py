"""The words for listing and editing points."""

from collections.abc import Callable
from functools import partial

from tutor.core.numbers import read_number
from tutor.frontends.plain.narrator import Narrator
from tutor.study.points import edit_points
from tutor.study.presenter.points import point_list


def _list(narrator: Narrator, near: str) -> None:
    narrator.say(list(point_list(narrator.study, read_number(near) if near else None)))


def _edit(verb: str, narrator: Narrator, rest: str) -> None:
    edit_points(narrator.study, f"{verb} {rest}")


POINT_HANDLERS: dict[str, Callable[[Narrator, str], None]] = {
    "points": _list,
    **{verb: partial(_edit, verb) for verb in ("take", "move", "add", "remove")},
    "relabel": partial(_edit, "flip"),
}
