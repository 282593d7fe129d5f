"""Sending random input to a running app, and checking its screen after each burst."""

import asyncio

from tests.monkey.clock import TICK
from tests.monkey.course import leaks_in
from tests.monkey.inputs import SIZES, random_input, typed
from tutor.core.text import text_of, width_of
from tutor.render.screen.frame import compose
from tutor.render.screen.layout import is_too_small

PAUSES = [0.06] * 6 + [0.15, 0.6]  # seconds after a burst; some outlast the app's timers
MOST_TICKS = 300  # for the terminal to catch up, which is longer than the driver ever waits


class Monkey:
    """Works any of the apps. If a check fails, the error has all that was sent, and the screen."""

    def __init__(self, app, terminal, luck, *, is_ascii):
        self.app = app
        self.terminal = terminal
        self.luck = luck
        self.is_ascii = is_ascii
        self.history = []

    @property
    def has_quit(self):
        return self.app.return_code is not None

    async def press(self, *keys):
        """Send keys in one burst, and check the screen."""
        self._type(typed(*keys))
        await self._check_after(PAUSES[0])

    async def play(self, bursts, likely=()):
        """Send so many bursts, half of which are of one input, unless one of them quits."""
        for _ in range(bursts):
            if self.has_quit:
                return
            for _ in range(self.luck.choice([1, 1, 1, 2, 4, 12])):
                await self._act(likely)
            await self._check_after(self.luck.choice(PAUSES))

    async def quit(self):
        """Quit in the middle of a burst. The first ctrl+c may only stop a knob that is playing."""
        if not self.has_quit:
            before, after = (random_input(self.luck, self.terminal.measure()) for _ in range(2))
            self._type(typed(before, "ctrl+c", "ctrl+c", after, self.luck.choice("mge?pv]")))
            await asyncio.sleep(1)
        assert self.app.return_code == 0, self._account("it did not quit cleanly")

    def faults(self):
        """List what is wrong with the screen, once the app and the terminal agree on it."""
        if self.is_ascii and not self.terminal.text.isascii():
            return ["the screen is not ASCII"]
        return []

    def unfinished(self):
        """Say how the terminal is behind the app, if it is."""
        columns, rows = self.terminal.measure()
        strips = self.app.screen._compositor.render_strips()
        if [strip.cell_length for strip in strips] != [columns] * rows:
            return "the frame does not fill the screen"
        if stale := self.terminal.rows_unlike([strip.render(self.app.console) for strip in strips]):
            return f"rows {stale} differ from a fresh painting, in which the first is {strips[stale[0]].text!r}"
        return ""

    async def _act(self, likely):
        size = self.terminal.measure()
        if self.luck.random() < (0.3 if is_too_small(size) else 0.04):
            size = self.luck.choice(SIZES)
            self.history.append(size)
            self.terminal.resize(size)
        else:
            self._type(random_input(self.luck, size, likely))
        if self.luck.random() < 0.2:
            self.history.append("tick")
            await asyncio.sleep(TICK)  # so that the next input meets work that is half done

    def _type(self, data):
        self.history.append(data if len(data) < 80 else f"{data[:30]}...")
        self.terminal.type(data)

    async def _check_after(self, seconds):
        self.history.append(seconds)
        await asyncio.sleep(seconds)
        for _ in range(MOST_TICKS):
            if self.has_quit:
                assert self.app.return_code == 0, self._account("the app crashed")
                return
            if not (unfinished := self.unfinished()):
                break
            await asyncio.sleep(TICK)
        faults = [unfinished] if unfinished else self.faults()
        assert not faults, self._account("; ".join(faults))

    def _account(self, fault):
        return f"{fault}, after {self.history}\n{self.terminal.text}"


class TutorMonkey(Monkey):
    def modes(self):
        """Name each mode that the tutor is in."""
        ui = self.app.ui
        study = ui.study
        attempt = ui.attempt
        asked = attempt.question if attempt and attempt.is_open else None
        is_in = {
            type(self.app.screen).__name__: True,
            "reading": not attempt and len(self.app.screen_stack) == 1,
            type(asked).__name__: asked,
            "several": asked and asked.several,
            "hint": asked and attempt.hints,
            "offer": study.quiz.is_offering_solution,
            "revealed": attempt and study.quiz.standing(attempt.question).status == "revealed",
            "comparison": attempt and attempt.awaits_comparison,
            "sealed": study.is_sealed,
            "run": attempt and attempt.plays,
            "points": ui.point_mode,
            "drag": ui.drag,
            "playing": study.is_playing,
            f"along {study.live.along_now}": True,
            "prompt": ui.input_line,
            f"zoomed {ui.zoom}": ui.zoom,
            "grading": any(worker.group.startswith("small/") for worker in self.app.workers),
            "worked exercise": attempt and attempt.withholds_solution,
            study.practice.name if study.practice else "course": True,
            "ending": study.is_at_ending,
            "too small": is_too_small(ui.size),
            f"model {study.live.settings.get('model')}": True,
        }
        return {mode for mode, holds in is_in.items() if holds}

    def unfinished(self):
        ui = self.app.ui
        if ui.request:
            return f"the request '{ui.request}' is not served"
        is_moving = ui.study.is_playing or ui.study.live.is_unfinished
        if len(self.app.screen_stack) == 1 and not is_moving:
            fresh = compose(ui)
            if self.app.surface.lines != fresh:
                return "the frame is stale, for it should be\n" + "\n".join(map(text_of, fresh))
        return super().unfinished()

    def faults(self):
        ui = self.app.ui
        faults = super().faults()
        if [width_of(line) for line in compose(ui)] != [ui.size[0]] * ui.size[1]:
            faults.append("the lines do not fill the screen")
        if len(self.app.screen_stack) > 2:
            faults.append("one overlay is on another")
        if not self.app._is_frame_due:
            faults += [f"{leak} is on screen" for leak in leaks_in(self.terminal.text, ui.study)]
        return faults
