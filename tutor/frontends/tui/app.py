"""The Textual app: events go to the ui, and frames come back."""

import asyncio
from functools import partial
from time import monotonic

from textual import events
from textual.app import ComposeResult
from textual.timer import Timer

from tutor.frontends.tui import keyboard, mouse
from tutor.frontends.tui.first_frame import first_state
from tutor.frontends.tui.player import keep_playing, stop_playing
from tutor.frontends.tui.rehearsal import Rehearsal
from tutor.frontends.tui.surface import FrameView
from tutor.frontends.tui.terminal.terminal_app import TerminalApp
from tutor.frontends.tui.typing_screen import TypingScreen, typed_text
from tutor.frontends.tui.workers import start_worker
from tutor.render.charts import Glyphs
from tutor.render.screen.frame import compose
from tutor.study import Study
from tutor.study.commands import as_key
from tutor.study.presenter.due import due_answers, due_line, wants_due_line

ROUGH_FRAME_SECONDS = 0.1  # between the frames of a simulation
_STOPS_PLAYING = (events.Paste, events.MouseDown, events.MouseScrollDown, events.MouseScrollUp)  # as any key does


class TutorApp(TerminalApp, inherit_bindings=False):
    CSS_PATH = "tutor.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, study: Study, glyphs: Glyphs | None = None) -> None:
        super().__init__(ansi_color=True)
        self.ui = first_state(study, glyphs, (0, 0), self.console.color_system)
        self.animation_level = "none"
        self.surface = FrameView()
        self._rehearsal = Rehearsal(self.ui)
        self._is_frame_due = False
        self._is_refining = False
        self._has_quit = False
        self._held_back: Timer | None = None
        self._dragged: mouse.ClickTarget | None = None

    def compose(self) -> ComposeResult:
        self.ui.size = self.size
        self._draw()
        yield self.surface

    def on_mount(self) -> None:
        if self.ui.study.progress.questions_worked_on() and wants_due_line(self.ui.study):
            start_worker(self, self._mention_due)

    async def _mention_due(self) -> None:
        """Work out what is due, between keys and after the first frame. Tell of it, unless a question is up by then."""
        ui = self.ui
        await self.screen.wait_for_refresh()
        for _ in due_answers(ui.study):
            await asyncio.sleep(0.001)  # long enough for a waiting key to be read and drawn
        if not ui.attempt and (line := due_line(ui.study, as_key)):
            ui.notice = f"{ui.notice} {line}".strip()
            self.redraw()

    def on_unmount(self) -> None:
        self._rehearsal.stop()
        self.ui.keep_draft()

    async def on_event(self, event: events.Event) -> None:
        """Handle input here, in order, so that no key can overtake a change of mode."""
        if isinstance(event, events.CursorPosition):
            self._release()
        elif isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            if not self._has_quit:  # the rest of its burst was not meant for the tutor
                await self._take_input(event)
        else:
            if isinstance(event, events.Resize):
                self.ui.size = event.size
                self._note_resize()
                self.redraw()
            await super().on_event(event)

    async def _take_input(self, event: events.Event) -> None:
        """Give input to the screen that is up, and do what that asks of the app."""
        if isinstance(event, events.MouseDown | events.MouseUp):
            self._dragged = None  # on any screen, for a press may close an overlay and its drag go on underneath
        if isinstance(self.screen, TypingScreen):
            is_handled = self.screen.take(event)
            if not is_handled:
                await super().on_event(event)
        else:
            is_handled = self._handle(event)
        if is_handled or self.ui.request:
            await self._serve_request()
            self.redraw()

    def _note_resize(self) -> None:
        """Have all painted again, even at the same size: the terminal may have been smaller meanwhile."""
        self.surface.refresh()
        for screen in self.screen_stack:
            if isinstance(screen, TypingScreen):
                screen.note_resize()

    def _handle(self, event: events.Event) -> bool:
        """Pass input to the main screen, and say whether it was of a kind that does anything."""
        if isinstance(event, _STOPS_PLAYING) and stop_playing(self.ui):
            return True
        match event:
            case events.MouseMove(button=1) if self.ui.drag:
                mouse.drag_in_picture(self.ui, (event.x, event.y))
            case events.MouseUp() | events.MouseDown() | events.MouseMove(button=0) if self.ui.drag:
                mouse.release(self.ui)  # a press or a bare move shows that the release was lost
            case events.MouseDown(button=3):
                mouse.press_picture(self.ui, (event.x, event.y), is_right=True)
            case events.Key():
                keyboard.press(self.ui, typed_text(event) or event.key)
            case events.Paste():
                keyboard.paste(self.ui, event.text)
            case events.MouseScrollDown() | events.MouseScrollUp():
                mouse.wheel(self.ui, 1 if isinstance(event, events.MouseScrollDown) else -1)
            case events.MouseDown(button=1) if 0 <= event.y < self.ui.size[1]:
                self._dragged = mouse.target_at(compose(self.ui)[event.y], event.x)
                if self._dragged:
                    mouse.click(self.ui, self._dragged, event.x)
                else:
                    mouse.press_picture(self.ui, (event.x, event.y))
            case events.MouseMove(button=1) if self._dragged:
                mouse.drag(self.ui, self._dragged, event.x)
            case _:
                return False
        return True

    async def _serve_request(self) -> None:
        request = self.ui.request
        self.ui.request = None
        # The editor and the overlays are imported when first wanted, so that launching doesn't pay for their widgets.
        match request:
            case None:
                return
            case "quit":
                self._has_quit = True
                self.exit()
            case "play":
                self._dragged = None
                start_worker(self, partial(keep_playing, self.ui, self.redraw, lambda: self._is_frame_due))
            case "edit" | "edit outside" | "run code":
                from tutor.frontends.tui.editor import serve

                await serve(self, self.ui, request, self.redraw)
            case _:
                from tutor.frontends.tui.overlays import open_overlay

                await open_overlay(self, self.ui, request)
        if isinstance(self.screen, TypingScreen):
            self.surface.note_covered()

    def redraw(self) -> None:
        """Draw once the keys that are already waiting have been handled."""
        if not self._is_frame_due:
            self._is_frame_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        if delay := self.frame_delay():
            self._held_back = self.set_timer(delay, self._release)
            return
        self._is_frame_due = False
        ui = self.ui
        if isinstance(self.screen, TypingScreen):
            self.screen.redraw()
        elif patch := self.surface.show(compose(ui), ui.size, ui.theme):
            self.send_patch(patch)
        self._rehearsal.put_off()
        if ui.study.live.is_unfinished and not self._is_refining:
            self._is_refining = True
            start_worker(self, self._refine)

    def _release(self) -> None:
        """Try again to draw the frame that is waiting for the link, if there is one."""
        if self._held_back:
            self._held_back.stop()
            self._held_back = None
            self._draw()

    async def _refine(self) -> None:
        """Carry a simulation on to its end. It pulls from the present settings, so stale work is never finished."""
        shown = monotonic()
        while True:
            await asyncio.sleep(0.001)  # long enough for a waiting key to be read and drawn
            if not self.ui.study.refine():
                break
            self.ui.catch_up()
            if monotonic() - shown > ROUGH_FRAME_SECONDS:
                shown = monotonic()
                self.redraw()
        self._is_refining = False
        self.redraw()
