"""The screen as it opens. It is painted before Textual is imported, which is a third of the wait for a launch."""

import os

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console

from tutor.core.text import Line
from tutor.frontends.tui.terminal.held_terminal import HeldTerminal
from tutor.render.charts import Glyphs
from tutor.render.screen.frame import compose
from tutor.render.screen.palette import THEMES, default_theme, segments_of
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import LineWriter
from tutor.study import Study

_HOME = "\x1b[1;1H"


def first_state(study: Study, glyphs: Glyphs | None, size: tuple[int, int], colour_system: str | None) -> UiState:
    """Give the state that the screen starts in, with the learner's own theme and kind of dots."""
    preferred: Glyphs = "blocks" if study.progress.preference("glyphs") == "blocks" else "braille"
    return UiState(study, size, LineWriter(glyphs or preferred), _first_theme(study, colour_system))


def paint_first_frame(terminal: HeldTerminal, study: Study, glyphs: Glyphs | None) -> None:
    """Take the terminal, and show what the app is about to. The bytes are Textual's own, so they aren't sent again."""
    colour_system = Console(force_terminal=True).color_system
    ui = first_state(study, glyphs, terminal.measure(), colour_system)
    colours = COLOR_SYSTEMS[colour_system or "standard"]
    rows = (f"\x1b[{number};1H{_painted(line, ui.theme, colours)}" for number, line in enumerate(compose(ui), 1))
    terminal.take()
    terminal.send("\n".join(rows) + _HOME)
    if ui.notice:
        study.tell(ui.notice)  # each is given once, and the app has to show it too


def _painted(line: Line, theme: str, colours: ColorSystem) -> str:
    runs = segments_of(line, theme)
    return "".join(style.render(text, color_system=colours) if style else text for text, style, _ in runs)


def _first_theme(study: Study, colour_system: str | None) -> str:
    if "NO_COLOR" in os.environ:
        return "no colour"
    if (preferred := study.progress.preference("theme")) in THEMES:
        return str(preferred)
    return default_theme(colour_system)
