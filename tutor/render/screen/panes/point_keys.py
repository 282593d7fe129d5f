"""What the footer says about points and handles. Each item is its keys, its label, and the key that a click presses."""

from tutor.core.points_knob import points_knob_in
from tutor.study.commands import as_key
from tutor.study.point_commands import ADD, FLIP, NEXT, REMOVE, PointCommand
from tutor.study.point_mode import PointMode
from tutor.study.points import editable_knob
from tutor.study.presenter.points import spell_place

Item = tuple[str, str, str]


def point_mode_items(mode: PointMode) -> list[Item]:
    """Name what is in hand and where it is, and then the keys."""
    view = mode.study.view
    items = [("←↑↓→", f"{mode.name(view)} at {spell_place(*mode.place(view))}", ""), _item(NEXT, "next")]
    if editable_knob(mode.study, view):
        items.append(_item(ADD, "add"))
    if not mode.handle and (knob := points_knob_in(mode.study.panel.knobs)):
        items.append(_item(REMOVE, "remove"))
        if knob.has_classes:
            items.append(_item(FLIP, "flip"))
    return [*items, ("shift+←↑↓→", "finer", ""), (as_key("text"), "done", "escape")]


def _item(command: PointCommand, label: str) -> Item:
    return command.keys[0], label, command.keys[0]
