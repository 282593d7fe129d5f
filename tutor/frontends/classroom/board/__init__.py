"""The board of `watch`: a class, live. It only reads. Only `app` needs Textual."""

import tutor.frontends.tui  # noqa: F401  (it clears Textual's variables, which must precede Textual's import)
