"""A small course with a question of each kind. Each secret is a word that is found nowhere else."""

import re

from tests.courses import write_course
from tutor.course.course import open_course

RIGHT_CODE = "def double(x):\n    return x + x\n"
_PANEL = "set = { n = 20, degree = 1 }\nranges = { degree = [0, 11] }"
_SEALED = 'experiment = "challenge"\nset = { seed = 1 }'
_ONE_LOOK = """
kind = "decide"
reach = "score >= 80"
keep = ["n", "noise"]
solution = { degree = 5, penalty = 1e-8 }
"""
QUESTIONS = {
    "choice": """
kind = "choice"
hide = ["test"]
options = [{ text = "Test", reply = "REPLY" }, { text = "Train", right = true }]
""",
    "several": """
kind = "choice"
options = [{ text = "n", right = true }, { text = "train", reply = "REPLY" }, { text = "seed", right = true }]
""",
    "predict": """
kind = "predict"
at = { degree = 11 }
options = [{ text = "Falls", holds = "train < before.train" }, { text = "Rises", holds = "train > before.train" }]
""",
    "number": """
kind = "number"
vary = { noise = [0.2, 0.5] }
hide = ["test"]
value = "noise**2"
wrong = [{ value = "1", reply = "REPLY" }]
""",
    "formula": """
kind = "formula"
left = "f"
value = "a**2"
symbols = { a = [1, 3] }
""",
    "goal": """
kind = "goal"
reach = "degree > 2"
solution = { degree = 3 }
""",
    "decide": """
kind = "decide"
reach = "test < 0.3 and degree > 2"
keep = ["n", "noise", "seed"]
solution = { degree = 3 }
reply = "REPLY"
""",
    "sealed": _ONE_LOOK,
    "run": _ONE_LOOK + 'run = "2/3"\n',
    "text": '\nkind = "text"\n',
    "code": f"""
kind = "code"
function = "double"
starter = "def double(x):\\n    return ..."
solution = '''\n{RIGHT_CODE}'''
cases = [{{ args = [1], returns = 2 }}]
""",
}
_GLOSSARY = '```glossary\n"risk" = "The mean loss, $R(f)$."\n```'
_SECRET = re.compile(r"\b(Hint|Reply|Explained)Of([a-z]+)X")
_TEST_RISK = re.compile(r"\btrain +\S+ +test +-?\d")


def small_course(folder):
    steps = [_step(name, body) for name, body in QUESTIONS.items()]
    return open_course(write_course(folder, "\n\n".join(["# Small", *steps, _GLOSSARY]), "01-small.md"))


def leaks_in(text, study):
    """List what some text gives away, going by the learner's saved work and not by what the tutor means to hide."""
    leaks = []
    for secret, name in _SECRET.findall(text):
        standing = study.progress.standing(f"small/{name}/q")
        is_earned = {"Hint": standing.hints, "Reply": standing.attempts, "Explained": not standing.is_open}[secret]
        is_worked_example = name == "code" and study.progress.owner.student
        if (study.practice and study.practice.is_exam) or not (is_earned or is_worked_example):
            leaks.append(f"{secret} of {name}")
    if _TEST_RISK.search(text) and _is_test_risk_secret(study):
        leaks.append("the test risk")
    return leaks


def _is_test_risk_secret(study):
    if study.live.settings.get("test_set") == "sealed":
        return True
    is_hidden_here = study.step.id in ("small/choice", "small/number", "small/decide")
    return is_hidden_here and study.progress.standing(f"{study.step.id}/q").is_open


def _step(name, body):
    panel = _SEALED if name in ("sealed", "run") else _PANEL
    body = body.replace("REPLY", f"ReplyOf{name}X")
    return f"""\
## {name.capitalize()}

{"The risk is $R(f) = E(f(X) - Y)^2$, and this fills a page. " * 12}

```panel
{panel}
```

```question
id = "q"
ask = "What is it, with noise {{noise}}?"
hints = ["HintOf{name}X"]
explain = "ExplainedOf{name}X"{body}```"""
