import asyncio
from types import SimpleNamespace

import pytest

from tests.courses import BUNDLED, study_at
from tests.monkey.clock import run_simulated
from tests.monkey.terminal import on_terminal
from tutor.frontends.tui.app import TutorApp
from tutor.frontends.tui.first_frame import paint_first_frame


@pytest.mark.parametrize("has_colour", [True, False])
@pytest.mark.parametrize(("step", "settings"), [("overfitting", {}), ("lab", {"target": "circle", "model": "tree"})])
def test_it_is_the_very_bytes_that_textual_would_send(step, settings, has_colour, monkeypatch):
    if not has_colour:
        monkeypatch.setenv("NO_COLOR", "1")
    study = study_at(BUNDLED, step, **settings)
    study.finish()
    study.tell("A notice.")
    early = []
    paint_first_frame(SimpleNamespace(measure=lambda: (80, 24), take=lambda: None, send=early.append), study, None)

    async def painted_by_textual():
        async with on_terminal(TutorApp(study)) as terminal:
            await asyncio.sleep(1)
            return terminal.last_sent

    assert "A notice." in early[0]
    assert early == [run_simulated(painted_by_textual())]
