"""The menus: the lab's experiments, and a knob's choices. Each is a dialog, round which the lesson stays in view."""

from functools import partial

from tutor.core.knobs import Knob, Subset
from tutor.core.text import Line, width_of
from tutor.course.course import LAB
from tutor.frontends.tui.overlays.picker import CHOOSE, Picker
from tutor.frontends.tui.overlays.row_list import ListRow
from tutor.frontends.tui.surface import textual_colour
from tutor.render.screen.layout import SMALLEST
from tutor.render.screen.palette import style_of
from tutor.render.screen.panes.footer import FooterItem, key_item
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import hanging
from tutor.study.presenter.menus import MenuRow, choice_rows, experiment_rows, takes_expression

NARROWEST = 40
WIDEST = 96
SIDE_COLUMNS = 5  # the border, the margins and the scroll bar
EDGE_ROWS = 4  # the border, the search and the rule
LEAST_ROWS = 2


class Menu(Picker):
    """Choices, each with its meaning beside it. The box keeps its size while they are searched."""

    def __init__(self, ui: UiState, heading: str, choices: list[MenuRow], placeholder: str = "") -> None:
        present = next((choice.value for choice in choices if choice.is_chosen), None)
        super().__init__(ui, heading, present=present, placeholder=placeholder)
        self.choices = choices
        self._name_width = max(width_of(self._name_of(choice)) for choice in choices) + 2
        kind = "ascii" if ui.writer.glyphs == "ascii" else "round"
        self.box.styles.border = (kind, textual_colour(style_of("accent", ui.theme).color))  # type: ignore[assignment]
        self._fit_box()

    def mark_of(self, choice: MenuRow) -> str:
        """Give what stands before a choice, to show whether it is the present one."""
        return "● " if choice.is_chosen else "  "

    def shows_lesson(self) -> bool:
        return True

    def title_lines(self, width: int) -> list[Line]:
        return self.ui.writer.literal(self.heading, width, "heading")

    def on_resize(self) -> None:
        self._fit_box()

    def rows(self) -> list[ListRow]:
        ranked = [(rank, choice) for choice in self.choices if (rank := self._rank(choice)) is not None]
        ranked.sort(key=lambda match: match[0])
        return [ListRow(partial(self._lines_of, choice), choice.value) for _, choice in ranked]

    def click(self, x: int, y: int) -> None:
        if self.box.region.contains(x, y):
            super().click(x, y)
        else:
            self.close()

    def _rank(self, choice: MenuRow) -> int | None:
        """Give 0 if the search is the choice's name, 1 if it begins it, 2 if it is in it, and 3 if in its meaning."""
        span = self.ui.writer.span  # so that in ASCII a name is found as it is shown, as well as by its own letters
        wanted, name, meaning = (span(text)[0].casefold() for text in (self.search.text, choice.value, choice.meaning))
        tests = (wanted == name, name.startswith(wanted), wanted in name, wanted in meaning)
        return tests.index(True) if any(tests) else None

    def _name_of(self, choice: MenuRow) -> Line:
        span = self.ui.writer.span
        return span(self.mark_of(choice), "accent"), span(choice.value, "strong")

    def _lines_of(self, choice: MenuRow, width: int) -> list[Line]:
        if not choice.meaning:
            return [self._name_of(choice)]
        indent = min(self._name_width, width // 2)
        return hanging(self._name_of(choice), self.ui.writer.literal(choice.meaning, width - indent), indent)

    def _fit_box(self) -> None:
        """Make the box as large as all the choices need. The stylesheet keeps it within the screen."""
        span = self.ui.writer.span
        longest = self._name_width + max(width_of([span(choice.meaning)]) for choice in self.choices)
        wanted = max(longest, width_of([span(self.heading)]), NARROWEST) + SIDE_COLUMNS
        width = min(wanted, WIDEST, max(self.ui.size[0], SMALLEST[0]))
        rows = sum(len(self._lines_of(choice, width - SIDE_COLUMNS)) for choice in self.choices)
        self.box.styles.width = width
        self.box.styles.height = len(self.title_lines(width - SIDE_COLUMNS)) + max(rows, LEAST_ROWS) + EDGE_ROWS


class ExperimentMenu(Menu):
    def __init__(self, ui: UiState) -> None:
        super().__init__(ui, "Experiments", experiment_rows(ui.study))

    def pick(self, value: str) -> None:
        self.ui.study.open(LAB, {"experiment": value})


class ChoiceMenu(Menu):
    """The choices of a knob that has one value at a time."""

    def __init__(self, ui: UiState, knob: Knob, placeholder: str = "") -> None:
        super().__init__(ui, f"{knob.name}: {knob.meaning}", choice_rows(ui.study, knob), placeholder)
        self.knob = knob

    def pick(self, value: str) -> None:
        self.ui.study.set({self.knob.name: value})


class ExpressionMenu(ChoiceMenu):
    """A knob's named choices and, after those that match, whatever has been typed."""

    def __init__(self, ui: UiState, knob: Knob) -> None:
        super().__init__(ui, knob, placeholder="a name, or a curve such as (x > 0) * (1 + x)")

    def footer_items(self) -> list[FooterItem]:
        return [*super().footer_items(), key_item("tab", "edit")]

    def press(self, key: str) -> None:
        if key != "tab":
            super().press(key)
        elif value := self.row_list.value:
            self.search.clear()
            self.paste(value)

    def rows(self) -> list[ListRow]:
        rows = super().rows()
        typed = self.search.text
        if typed and typed not in (row.value for row in rows):
            span = self.ui.writer.span
            rows.append(ListRow(lambda _: [(span("  use ", "muted"), span(typed, "code"))], typed))
        return rows


class SubsetMenu(ChoiceMenu):
    """Names that are ticked one by one, each taking effect at once."""

    def mark_of(self, choice: MenuRow) -> str:
        return "[x] " if choice.is_chosen else "[ ] "

    def footer_items(self) -> list[FooterItem]:
        return [CHOOSE, key_item(" ", "tick"), key_item("enter", "done")]

    def press(self, key: str) -> None:
        if key == " " and self.row_list.value is not None:
            self._tick(self.row_list.value)
        else:
            super().press(key)

    def click_highlighted(self, column: int) -> None:
        self.press(" ")

    def pick(self, value: str) -> None:
        """Do nothing, since the ticks have been taken already."""

    def _tick(self, name: str) -> None:
        study = self.ui.study
        study.set({self.knob.name: list({*study.live.settings[self.knob.name]} ^ {name})})
        self.choices = choice_rows(study, self.knob)
        self.update_rows(name)


def knob_menu(ui: UiState) -> Menu:
    """Make the menu of the chosen knob, which is no dial."""
    knob = ui.study.panel.knobs[ui.knob]
    if isinstance(knob, Subset):
        return SubsetMenu(ui, knob)
    return ExpressionMenu(ui, knob) if takes_expression(knob) else ChoiceMenu(ui, knob)
