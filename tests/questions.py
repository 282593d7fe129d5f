"""A course of one step, for trying a question."""

from tests.courses import write_course
from tutor.authoring.check import check_course
from tutor.course.course import open_course
from tutor.study.answering import answer

STEP = "sample/s"
Q = f"{STEP}/q"
PANEL = "set = { n = 12, degree = 3 }\nranges = { degree = [0, 11] }"

NUMBER = """
kind = "number"
ask = "With noise {noise} and n {n}, where is the floor?"
vary = { noise = [0.2, 0.4, 0.5], n = [10, 20] }
value = "noise**2"
hints = ["Square it."]
explain = 'It is ${= noise}^2 = {= noise**2}$.'
"""
CHOICE = """
kind = "choice"
ask = "What is wrong with degree {degree}?"
vary = [{ n = 200, degree = [0, 1] }, { n = 12, degree = 10, seed = [1, 2] }]
options = [
  { text = "Too stiff", holds = "approx > estimation", reply = "It bends a lot." },
  { text = "Too free", holds = "approx < estimation", reply = "It hardly bends." },
]
"""
PREDICT = """
kind = "predict"
ask = "From degree {degree}, go to 3. What does the test risk do?"
vary = [{ n = 200, degree = 1 }, { n = 200, degree = 5 }]
at = { degree = 3 }
options = [{ text = "Falls", holds = "test < before.test" }, { text = "Rises", holds = "test > before.test" }]
explain = "From degree {before.degree} to {degree}."
"""
DECIDE = """
kind = "decide"
ask = "Choose a degree."
reach = "excess < 0.02"
keep = ["n", "noise", "seed"]
solution = { degree = 5 }
wrong = [{ holds = "degree < 3", reply = "Degree {degree} is too stiff." }]
explain = "It is {test}."
"""
DECIDE_PANEL = "set = { n = 60, degree = 0 }\nranges = { degree = [0, 25] }"
FORMULA = """
kind = "formula"
ask = "Give the expected training risk."
left = 'R_n'
value = "sigma**2 * (1 - k / n)"
symbols = { sigma = [0.1, 2], k = [1, 9], n = [20, 200] }
wrong = [{ value = "sigma**2 * (1 + k / n)", reply = "That is the test risk." }]
"""


def lesson(*questions, panel=PANEL):
    """Give a lesson whose questions have the ids q, q2, q3 and so on."""
    ids = ["q", *(f"q{number}" for number in range(2, len(questions) + 1))]
    blocks = [f'```question\nid = "{name}"{body}```' for name, body in zip(ids, questions, strict=True)]
    return "\n\n".join(["## S", "Some text.", f"```panel\n{panel}\n```", *blocks])


def course_of(folder, *questions, panel=PANEL):
    return open_course(write_course(folder, lesson(*questions, panel=panel)))


def faults_of(folder, *questions, panel=PANEL):
    """Give what `check` finds, as one text."""
    write_course(folder, lesson(*questions, panel=panel))
    return "\n".join(map(str, check_course(folder).faults))


def solve(study):
    """Commit rightly to the `decide` or goal that is up, on as many samples as it takes."""
    quiz = study.quiz
    while quiz.attempt.is_open:
        attempt = quiz.ask(quiz.attempt.question) if quiz.attempt.is_spent else quiz.attempt
        assert answer(study, attempt.question.solution(attempt.variant)).right
