"""A course of two exercises in code, for tests."""

from pathlib import Path

RISK, FIT = "code/risk/risk", "code/fit/fit"
RIGHT = "def risk(guesses, y):\n    return np.mean((guesses - y) ** 2)\n"
LESSON = f"""\
# Code

## Risk

```question
id = "risk"
kind = "code"
ask = "Return the mean squared error."
function = "risk"
starter = '''
def risk(guesses, y):
    return ...
'''
solution = '''
{RIGHT}'''
inputs = '''
def inputs(rng, size):
    return tuple(rng.uniform(-2, 2, (2, size + 1)).round(1))
'''
cases = [{{ args = [[1.0, 2.0], [0.0, 5.0]], returns = 5 }}]
hints = ["Square, then average."]
explain = "That is train."
```

## Fit

```panel
set = {{ n = 20, degree = 3 }}
```

```question
id = "fit"
kind = "code"
ask = "Return the coefficients."
function = "fit"
given = '''
def powers(x, degree):
    return np.vander(x, degree + 1, increasing=True)
'''
starter = '''
def fit(x, y, degree):
    return ...
'''
solution = '''
def fit(x, y, degree):
    return np.linalg.lstsq(powers(x, degree), y)[0]
'''
inputs = '''
def inputs(rng, size):
    return np.linspace(-1, 1, size + 3), rng.normal(size=size + 3), int(rng.integers(1, 4))
'''
curve = "powers(at, degree) @ fit(x, y, degree)"
```

## After

Only prose.
"""


def spinning(note, function="risk(guesses, y)"):
    """Code that starts a child, notes both process ids and its folder, and then never returns to Python."""
    return f"""\
import os, subprocess
def {function}:
    child = subprocess.Popen(["sleep", "600"])
    with open({f"{note}.part"!r}, "w") as file:
        print(os.getpid(), child.pid, os.getcwd(), file=file)
    os.rename(file.name, {str(note)!r})
    sum(range(10**15))
"""


def is_cleared_up(note):
    *ids, folder = note.read_text().strip().split(" ", 2)
    return not any(map(_is_running, ids)) and not Path(folder).exists()


def _is_running(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def send_code(study, source):
    """Answer the question that is up, or else the first open one, as the editor does."""
    quiz = study.quiz
    attempt = quiz.attempt or quiz.ask()
    return quiz.record(attempt, source, quiz.grade(attempt.question, source))
