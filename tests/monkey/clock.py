"""An event loop with a clock of its own, so that a run takes no real waiting and goes the same way on any machine."""

import asyncio
import selectors
from itertools import count
from types import SimpleNamespace

import pytest

TICK = 0.01  # the least that the clock moves, which bounds the slices of background work in a second
GRADING_SECONDS = 0.25
_READERS_OF_THE_CLOCK = (
    "textual._time.get_time",
    "tutor.frontends.tui.app.monotonic",
    "tutor.frontends.tui.player.monotonic",
    "tutor.frontends.tui.terminal.pacing.monotonic",
)


class _SkippingSelector(selectors.DefaultSelector):
    """Moves the clock on where it would have waited."""

    now = 0.0

    def select(self, timeout=None):
        self.now += 1e-6  # or a wait that has been rounded to nothing would be tried for ever
        ready = super().select(0)
        if not ready and timeout != 0:
            assert timeout is not None, "everything is waiting, and nothing is due"
            self.now += max(timeout, TICK)
        return ready


class _SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._clock = _SkippingSelector()
        super().__init__(self._clock)

    def time(self):
        return self._clock.now


def run_simulated(coroutine):
    """Run a coroutine in simulated time. An exception in any callback or task is raised."""
    faults = []
    with asyncio.Runner(loop_factory=_SimulatedLoop) as runner, pytest.MonkeyPatch.context() as patch:
        loop = runner.get_loop()
        loop.set_exception_handler(lambda _, context: faults.append(context))
        for name in _READERS_OF_THE_CLOCK:
            patch.setattr(name, loop.time)

        def grading_thread(target, daemon):
            return SimpleNamespace(start=lambda: loop.call_later(GRADING_SECONDS, target))

        patch.setattr("tutor.frontends.tui.editor.Thread", grading_thread)
        patch.setattr("tutor.core.gradual.thread_time", count(step=0.002).__next__)  # three pieces to a slice
        result = runner.run(coroutine)
    for fault in faults:
        raise fault.get("exception") or AssertionError(fault["message"])
    return result
