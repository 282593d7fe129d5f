"""Small courses for tests, and ways to work through them."""

import os
from unittest.mock import patch

from tutor.core.text import text_of
from tutor.course.course import bundled_folder, open_course
from tutor.frontends.tui.keyboard import press
from tutor.progress import Progress
from tutor.render.screen.frame import compose
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import LineWriter
from tutor.study import Study

without_wine = patch.dict(os.environ, TUTOR_HOME=os.devnull)  # whether or not this user has installed it

BUNDLED = open_course(bundled_folder())
with without_wine:
    BUNDLED.lesson("real-tables")

SAMPLE = """\
# Sample

## Plain

Only prose.

## Guess

```panel
set = { n = 12, degree = 3 }
ranges = { degree = [0, 11] }
```

```question
id = "higher"
kind = "predict"
ask = "Go to degree 10. What does the test risk do?"
at = { degree = 10 }
options = [
  { text = "It falls", holds = "test < before.test", reply = "Look between the points." },
  { text = "It rises", holds = "test > before.test" },
]
explain = "From {before.test} to {test}."
```

```question
id = "gap"
kind = "goal"
ask = "Make the test risk exceed 1."
reach = "test > 1"
keep = ["n", "noise", "seed"]
hints = ["First hint.", "Second hint."]
solution = { degree = 9 }
explain = "It swings."
```

## Ask

```question
id = "floor"
kind = "number"
ask = "With noise {noise}, where is the floor?"
at = { noise = 0.5 }
value = "noise**2"
tolerance = "2%"
wrong = [{ value = "noise", reply = "Square it." }]
hints = ["It is a variance."]
```

```question
id = "which"
kind = "choice"
ask = "Which is minimised?"
hide = ["test"]
options = [{ text = "Test", reply = "Never seen." }, { text = "Train", right = true }]
```

```question
id = "knobs"
kind = "choice"
ask = "Which are knobs?"
options = [{ text = "n", right = true }, { text = "train", reply = "A metric." }, { text = "seed", right = true }]
```

```question
id = "words"
kind = "text"
ask = "Why?"
explain = "Because."
```

```glossary
"floor" = "The least risk."
```
"""


def write_course(folder, text=SAMPLE, name="01-sample.md"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def study_at(course, step, progress=None, **settings):
    study = Study(course, progress or Progress.in_memory())
    study.open(step, settings)
    return study


class Learner:
    """Presses keys and reads the screen, with no terminal in between."""

    def __init__(self, study, size=(80, 24), glyphs="braille"):
        self.study, self.ui = study, UiState(study, size, LineWriter(glyphs))

    def press(self, *keys):
        for key in keys:
            press(self.ui, key)
            self.study.finish()
            self.ui.catch_up()
        return self

    def type(self, text):
        return self.press(*text, "enter")

    @property
    def screen(self):
        return "\n".join(text_of(line).rstrip() for line in compose(self.ui))

    @property
    def settings(self):
        return self.study.live.settings

    def status(self, question_id):
        return self.study.progress.standing(question_id).status
