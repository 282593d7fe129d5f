"""Playing a knob on the screen: starting, keeping time, and stopping."""

import asyncio
from collections.abc import Callable
from time import monotonic

from tutor.core.errors import TutorError
from tutor.render.screen.state import UiState
from tutor.study.playback import Playback

LAST_FRAME_SECONDS = 0.7  # for a look at the end, before the knob goes back


def start_playing(ui: UiState) -> None:
    """Show the first frame of the chosen knob, and ask the app for the rest."""
    ui.playback = Playback(ui.study, ui.knob, earlier=ui.playback)
    ui.request = "play"


def stop_playing(ui: UiState) -> bool:
    """Stop the knob that is playing. Gives False if none is."""
    playback = ui.playback
    if playback is None or not playback.is_running:
        return False
    playback.stop()
    if playback.goes_back:
        ui.notice = f"Playing meets no goal, so {playback.name} is back where you had it."
    ui.catch_up()
    return True


async def keep_playing(ui: UiState, redraw: Callable[[], None], is_frame_due: Callable[[], bool]) -> None:
    """Move the knob by the clock, but only once its last frame has gone out. So a slow link skips frames."""
    playback = ui.playback
    assert playback
    started = monotonic()
    while not playback.is_at_end:
        await asyncio.sleep(playback.frame_seconds - (monotonic() - started) % playback.frame_seconds)
        if not playback.is_running:
            return
        if is_frame_due():
            continue
        due = int((monotonic() - started) / playback.frame_seconds)
        try:
            playback.show(min(due, len(playback.values) - 1))
        except TutorError as error:  # a plug-in's model may fail to be built
            ui.notice = str(error)
            break
        await _work_on_frame(ui, playback)
        redraw()
    if playback.goes_back:
        await asyncio.sleep(LAST_FRAME_SECONDS)
    if playback.is_running:
        stop_playing(ui)
        redraw()


async def _work_on_frame(ui: UiState, playback: Playback) -> None:
    """Use a frame's own time to finish its simulation and its chart, which would otherwise blink."""
    deadline = monotonic() + playback.frame_seconds
    while playback.is_running and monotonic() < deadline and ui.study.live.is_unfinished and ui.study.refine():
        await asyncio.sleep(0.001)  # long enough for a waiting key to be read
