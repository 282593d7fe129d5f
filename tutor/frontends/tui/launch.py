"""Starting the full screen."""

import gc
import os
import sys
from contextlib import closing

from tutor.core.errors import TutorError
from tutor.frontends.tui.first_frame import paint_first_frame
from tutor.frontends.tui.terminal.held_terminal import HeldTerminal
from tutor.render.charts import Glyphs
from tutor.study import Study


def launch(study: Study, glyphs: Glyphs | None) -> int:
    """Run the app until the learner leaves, and give the exit code."""
    if (name := os.environ.get("TERM")) in ("dumb", "unknown"):
        raise TutorError(f"this terminal can't draw a screen (TERM={name})", "use --plain, which goes line by line")
    if sys.platform == "win32":
        return _run_app(study, glyphs, None)
    with closing(HeldTerminal()) as terminal:
        if "textual.app" not in sys.modules:  # in a class's tutors it is, and drawing twice would only cost memory
            paint_first_frame(terminal, study, glyphs)
        return _run_app(study, glyphs, terminal)


def _run_app(study: Study, glyphs: Glyphs | None, terminal: HeldTerminal | None) -> int:
    from tutor.frontends.tui.app import TutorApp

    app = TutorApp(study, glyphs)
    app.held_terminal = terminal
    gc.freeze()  # what has been imported is here to stay, and scanning it would stall a key now and then
    gc.set_threshold(2000)
    app.run()
    return app.exit_code
