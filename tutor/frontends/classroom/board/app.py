"""The board as a Textual app: keys and a timer go in, and frames come out."""

from textual import events
from textual.app import ComposeResult

from tutor.frontends.classroom.board.frame import compose_board, split_body
from tutor.frontends.classroom.board.state import BoardState
from tutor.frontends.tui.surface import FrameView
from tutor.frontends.tui.terminal.terminal_app import TerminalApp
from tutor.render.screen.palette import default_theme

REFRESH_SECONDS = 2


class BoardApp(TerminalApp, inherit_bindings=False):
    CSS = "Screen { overflow: hidden hidden; } FrameView { width: 1fr; height: 1fr; }"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, board: BoardState) -> None:
        super().__init__(ansi_color=True)
        self.board = board
        self.animation_level = "none"
        self.surface = FrameView()
        self._palette = "no colour" if self.no_color else default_theme(self.console.color_system)

    def compose(self) -> ComposeResult:
        self.board.size = self.size
        self.redraw()
        yield self.surface

    def on_mount(self) -> None:
        self.set_interval(REFRESH_SECONDS, self.catch_up)

    def catch_up(self) -> None:
        """Read the class again, and show it."""
        self.board.survey.refresh()
        self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        self.board.size = event.size
        self.surface.refresh()
        self.redraw()

    async def on_event(self, event: events.Event) -> None:
        """Take input here, so that none of Textual's own keys, such as tab, comes first."""
        match event:
            case events.Key(key="q" | "ctrl+c" | "ctrl+q"):
                self.exit()
            case events.Key():
                self._press(event.key)
            case events.MouseScrollDown():
                self._press("down")
            case events.MouseScrollUp():
                self._press("up")
            case _:
                await super().on_event(event)

    def redraw(self) -> None:
        """Draw a frame. Nothing is sent if it is the same as the last."""
        self.surface.show_behind(compose_board(self.board), self._palette)

    def _press(self, key: str) -> None:
        board = self.board
        board.press(key)
        if board.scroll and board.question:
            _, lines, rows = split_body(board, board.question)
            board.scroll = max(0, min(board.scroll, len(lines) - rows))
        self.redraw()
