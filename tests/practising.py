"""A course with variants, and a learner who answers whatever is up."""

from tests.courses import Learner, study_at, write_course
from tutor.course.course import open_course

LESSON = """\
# {title}

## Floor

The floor is the noise's variance.

```question
id = "floor"
kind = "number"
ask = "With noise {{noise}}, where is the floor?"
vary = {{ noise = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9] }}
value = "noise**2"
wrong = [{{ value = "7", reply = "Seven is no square." }}]
hints = ["It is a variance."]
explain = "Square {{noise}}."
```

## Pick

```question
id = "pick"
kind = "choice"
ask = "Which is minimised?"
options = [{{ text = "Test", reply = "Never seen." }}, {{ text = "Train", right = true }}]
explain = "The sample is all there is."
```

```question
id = "guess"
kind = "predict"
ask = "Take n to 1,000. What does the test risk do?"
at = {{ n = 1000 }}
options = [{{ text = "It falls", holds = "test < before.test" }}, {{ text = "It rises", holds = "test > before.test" }}]
```
"""
UNITS = (
    'id = "two"\nunits = [{ name = "Week 1", lessons = ["first", "second"] }, { name = "Week 2", lessons = ["third"] }]'
)
FLOOR = "first/floor/floor"
PICK = "first/pick/pick"
GUESS = "first/pick/guess"


def varied_course(folder):
    for number, name in enumerate(("first", "second", "third"), 1):
        write_course(folder, LESSON.format(title=name.capitalize()), f"{number}-{name}.md")
    (folder / "course.toml").write_text(UNITS)
    return open_course(folder)


def reply(learner, rightly):
    """Send one answer to the number or the choice that is up."""
    attempt = learner.ui.attempt
    question = attempt.question
    solution = question.solution(attempt.variant)
    wrong = question.letters.replace(solution, "")[:1] or "7"
    return learner.type(solution if rightly else wrong)


def play(course, progress, question_id, *tries, round=None, hints=0):
    """Play a question's next round, with tries that are right or wrong, and give the study."""
    study = study_at(course, question_id.rpartition("/")[0], progress)
    study.quiz.ask(course.question(question_id), round=progress.next_round(question_id) if round is None else round)
    learner = Learner(study).press(*["ctrl+g"] * hints)
    for rightly in tries:
        reply(learner, rightly)
    return study
