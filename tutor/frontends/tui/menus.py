"""Help, the glossary, the numpy listing and the small menus."""

from collections.abc import Callable, Sequence

from tutor.core.knobs import Dial, Knob, Subset
from tutor.core.text import Line
from tutor.course.course import LAB
from tutor.render.screen.sheet import WIDEST, Item, Sheet
from tutor.render.screen.state import UiState
from tutor.study.search import Glossary
from tutor.study.sharing import share_line


def _page(title: str, lines: Callable[[int], list[Line]]) -> Sheet:
    return Sheet(title, lambda _, width: [Item(lines(width))], search=None)


def _table(ui: UiState, rows: Sequence[tuple[str, str]], width: int) -> list[Line]:
    """Names, each with its meaning hanging beside it."""
    names = [ui.writer.span(name)[0] for name, _ in rows]
    indent = min(max(map(len, names), default=0) + 2, width // 2)
    return [
        ((name.ljust(indent) if number == 0 else " " * indent, "key"), *line)
        for name, (_, meaning) in zip(names, rows, strict=True)
        for number, line in enumerate(ui.writer.literal(meaning, width - indent))
    ]


def help_sheet(ui: UiState, keys: Sequence[tuple[str, str]]) -> Sheet:
    study, writer = ui.study, ui.writer
    metrics = study.panel.experiment.metrics
    knobs = [(knob.name, knob.meaning + _range(knob)) for knob in study.knobs]
    readings = [(name, metrics[name].meaning) for name in dict.fromkeys(("train", "test", *study.panel.printed))]
    signs = ("@", "^ v", "~0") if writer.glyphs == "ascii" else ("◉", "▲ ▼", "≈0")
    meanings = "train and test share a cell", "beyond the frame", "the row for 0, and for tiny values below the frame"

    def lines(width: int) -> list[Line]:
        sections = {
            "To share this screen (o opens such a line)": writer.literal(share_line(study), width, "code"),
            "Keys": _table(ui, keys, width),
            "On this step": _table(ui, knobs + readings, width),
            "In the charts": _table(ui, list(zip(signs, meanings, strict=True)), width),
        }
        return [line for title, body in sections.items() for line in (((title, "heading"),), *body, ())][:-1]

    return _page("Help", lines)


def _range(knob: Knob) -> str:
    return f", {knob.span}" if isinstance(knob, Dial) else ""


def glossary_sheet(ui: UiState) -> Sheet:
    glossary = Glossary(ui.study.course)

    def items(search: str, width: int) -> list[Item]:
        entries = (f"- **{term.name}**: {term.meaning}" for term in glossary.matching(search))
        return [Item(ui.writer.prose(entry, min(width, WIDEST))) for entry in entries]

    return Sheet("Glossary", items)


def recipe_sheet(ui: UiState) -> Sheet:
    source = ui.study.listing()
    # No indent or border, so that it can be copied off the screen and run.
    return _page("This panel in plain numpy", lambda _: [(ui.writer.span(row, "code"),) for row in source.splitlines()])


def _menu(
    ui: UiState, title: str, rows: Callable[[], dict[str, str]], pick: Callable[[str], None], chosen: str
) -> Sheet:
    def items(search: str, width: int) -> list[Item]:
        return [
            Item([(ui.writer.span(f" {row}"),)], value) for value, row in rows().items() if search in row.casefold()
        ]

    return Sheet(title, items, pick, chosen=chosen)


def experiment_menu(ui: UiState) -> Sheet:
    rows = {one.name: f"{one.name:16}{one.summary}" for one in ui.study.experiments()}
    present = ui.study.panel.experiment.name
    return _menu(ui, "Experiments", lambda: rows, lambda name: ui.study.open(LAB, {"experiment": name}), present)


def knob_menu(ui: UiState, knob: Knob) -> Sheet:
    study, title = ui.study, f"{knob.name}: {knob.meaning}"
    if not isinstance(knob, Subset):
        rows = {name: name for name in knob.stops}
        return _menu(ui, title, lambda: rows, lambda name: study.set({knob.name: name}), study.live.settings[knob.name])

    def ticked() -> dict[str, str]:
        return {name: f"[{'x' if name in study.live.settings[knob.name] else ' '}] {name}" for name in knob.names}

    def tick(name: str) -> None:
        study.set({knob.name: list({*study.live.settings[knob.name]} ^ {name})})

    sheet = _menu(ui, title, ticked, lambda _: None, study.live.settings[knob.name][0])
    sheet.extra_keys, sheet.extra_help = {" ": tick}, (("space", "tick"),)
    return sheet
