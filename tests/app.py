"""The Textual app under its pilot, worked as a terminal works it: every event goes to the app, in bursts."""

from contextlib import asynccontextmanager

from textual import events

from tutor.frontends.tui.app import TutorApp


@asynccontextmanager
async def running(study, size=(80, 24), glyphs="braille", theme="terminal"):
    app = TutorApp(study, glyphs)
    app.ui.theme = theme
    async with app.run_test(size=size) as pilot:
        yield RunningApp(pilot)


def key_event(key):
    return events.Key(key, key if len(key) == 1 else None)


def mouse_event(kind, x, y):
    return kind(None, x, y, 0, 0, 1, False, False, False)


class RunningApp:
    """Each method that acts waits until all is painted, and gives the screen's text."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self.ui = pilot.app.ui
        self.study = pilot.app.ui.study

    async def send(self, *messages):
        for message in messages:
            self.app.post_message(message)
        await self.pilot.pause(0)
        while any(not worker.is_finished for worker in self.app.workers):
            await self.pilot.pause(0.005)
        for _ in range(3):  # a frame, then a layout, then what that has resized
            await self.pilot.pause(0)
        return self.screen

    async def press(self, *keys):
        return await self.send(*map(key_event, keys))

    async def paste(self, text):
        return await self.send(events.Paste(text))

    async def click(self, words):
        place = self.place_of(words)
        return await self.send(mouse_event(events.MouseDown, *place), mouse_event(events.MouseUp, *place))

    async def resize(self, size):
        await self.pilot.resize_terminal(*size)
        while self.app.screen.outer_size != size:
            await self.pilot.pause(0.005)
        return await self.send()

    def place_of(self, words):
        return next((line.index(words), y) for y, line in enumerate(self.screen.split("\n")) if words in line)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def highlighted(self):
        """The words of the row that is drawn in reverse."""
        runs = (segment.text for strip in self.strips for segment in strip if segment.style and segment.style.reverse)
        return " ".join(" ".join(run for run in runs if len(run) > 30).split())

    @property
    def is_in_overlay(self):
        return len(self.app.screen_stack) > 1

    @property
    def settings(self):
        return self.study.live.settings
