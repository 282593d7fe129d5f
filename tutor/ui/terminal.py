"""Running the app on a real terminal."""

from tutor.charts import Glyphs
from tutor.study import Study
from tutor.ui.app import TutorApp


def launch(study: Study, glyphs: Glyphs | None) -> int:
    """The exit code."""
    app = TutorApp(study, glyphs)
    app.run()
    return app.return_code or 0
