"""Starting the full screen."""

import gc
import os

from tutor.core.errors import TutorError
from tutor.frontends.tui.app import TutorApp
from tutor.render.charts import Glyphs
from tutor.study import Study


def launch(study: Study, glyphs: Glyphs | None) -> int:
    """Run the app until the learner leaves, and give the exit code."""
    if (name := os.environ.get("TERM")) in ("dumb", "unknown"):
        raise TutorError(f"this terminal can't draw a screen (TERM={name})", "use --plain, which goes line by line")
    app = TutorApp(study, glyphs)
    gc.freeze()  # what has been imported is here to stay, and scanning it would stall a key now and then
    gc.set_threshold(2000)
    app.run()
    return app.exit_code
