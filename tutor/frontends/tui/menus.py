"""Help, the glossary, the numpy listing and the small menus, drawn from the presenter's data."""

from collections.abc import Callable, Sequence

from tutor.core.knobs import Knob, Subset
from tutor.core.text import Line
from tutor.course.course import LAB
from tutor.render.screen.sheet import WIDEST, Sheet, SheetItem
from tutor.render.screen.state import UiState
from tutor.study.presenter.help import HelpRow, screen_help
from tutor.study.presenter.menus import MenuRow, choice_rows, experiment_rows
from tutor.study.search import Glossary


def help_sheet(ui: UiState) -> Sheet:
    """Make the page of keys, knobs and signs."""
    sections = screen_help(ui.study, ascii_only=ui.writer.glyphs == "ascii")

    def lines(width: int) -> list[Line]:
        drawn = [line for title, rows in sections for line in (((title, "heading"),), *_table(ui, rows, width), ())]
        return drawn[:-1]

    return _page("Help", lines)


def glossary_sheet(ui: UiState) -> Sheet:
    """Make the list of terms, which typing searches."""
    glossary = Glossary(ui.study.course)

    def items(search: str, width: int) -> list[SheetItem]:
        entries = (f"- **{term.name}**: {term.meaning}" for term in glossary.matching(search))
        return [SheetItem(ui.writer.prose(entry, min(width, WIDEST))) for entry in entries]

    return Sheet("Glossary", items)


def listing_sheet(ui: UiState) -> Sheet:
    """Make the page of numpy. It has no indent or border, so that it can be copied off the screen and run."""
    source = ui.study.listing()
    return _page("This panel in plain numpy", lambda _: [(ui.writer.span(row, "code"),) for row in source.splitlines()])


def experiment_menu(ui: UiState) -> Sheet:
    """Make the menu of the lab's experiments."""
    rows = experiment_rows(ui.study)
    return _menu(
        ui,
        "Experiments",
        rows=lambda: rows,
        spell=lambda row: f"{row.value:16}{row.meaning}",
        pick=lambda name: ui.study.open(LAB, {"experiment": name}),
    )


def knob_menu(ui: UiState, knob: Knob) -> Sheet:
    """Make the menu of a knob's choices. Those of a subset are ticked one by one."""
    study = ui.study
    title = f"{knob.name}: {knob.meaning}"

    def rows() -> list[MenuRow]:
        return choice_rows(study, knob)

    def tick(name: str) -> None:
        study.set({knob.name: list({*study.live.settings[knob.name]} ^ {name})})

    if not isinstance(knob, Subset):
        return _menu(ui, title, rows=rows, spell=lambda row: row.value, pick=lambda name: study.set({knob.name: name}))
    sheet = _menu(ui, title, rows=rows, spell=_ticked, pick=lambda _: None)
    sheet.extra_keys = {" ": tick}
    sheet.extra_help = (("space", "tick"),)
    return sheet


def _ticked(row: MenuRow) -> str:
    return f"[{'x' if row.is_chosen else ' '}] {row.value}"


def _page(title: str, lines: Callable[[int], list[Line]]) -> Sheet:
    return Sheet(title, lambda _, width: [SheetItem(lines(width))], search=None)


def _table(ui: UiState, rows: Sequence[HelpRow], width: int) -> list[Line]:
    """Draw names, each with its meaning hanging beside it."""
    names = [ui.writer.span(row.name)[0] for row in rows]
    if not any(names):
        return [line for row in rows for line in ui.writer.literal(row.meaning, width, "code")]
    indent = min(max(map(len, names)) + 2, width // 2)
    return [
        ((name.ljust(indent) if number == 0 else " " * indent, "key"), *line)
        for name, row in zip(names, rows, strict=True)
        for number, line in enumerate(ui.writer.literal(row.meaning, width - indent))
    ]


def _menu(
    ui: UiState,
    title: str,
    *,
    rows: Callable[[], list[MenuRow]],
    spell: Callable[[MenuRow], str],
    pick: Callable[[str], None],
) -> Sheet:
    def items(search: str, width: int) -> list[SheetItem]:
        matches = [row for row in rows() if search in spell(row).casefold()]
        return [SheetItem([(ui.writer.span(f" {spell(row)}"),)], row.value) for row in matches]

    return Sheet(title, items, pick, chosen=next((row.value for row in rows() if row.is_chosen), None))
