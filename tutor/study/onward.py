"""The one way through a course: a part's text, its open questions in turn, the next part, and then the next step.

After a lesson's last step comes its ending. A front end that has pages turns those first.
"""

from typing import Literal

from tutor.course.course import LAB
from tutor.course.questions import Question
from tutor.study.study import Study

Stop = Literal["question", "solution", "text", "ending", "step"]


def next_stop(study: Study) -> Stop:
    """Say what `go_on` would lead to."""
    if study.quiz.attempt and study.quiz.attempt.withholds_solution:
        return "solution"
    if study.practice or _next_question(study):
        return "question"
    part = _present_part(study)
    step = study.step
    if part + 1 < len(step.parts):
        return "text"
    is_last_step = step.id != LAB and step is study.course.lesson(step.lesson_id).steps[-1]
    return "ending" if is_last_step and part < len(step.parts) else "step"


def go_on(study: Study) -> None:
    """Go to the next stop."""
    quiz = study.quiz
    if quiz.attempt and quiz.attempt.withholds_solution:
        quiz.attempt.withholds_solution = False
    elif study.practice:
        study.ask_next(open_only=True)
    elif question := _next_question(study):
        if _asked_question(study):
            quiz.ask_next(open_only=True)  # which clears away what the last question showed
        else:
            quiz.ask(question)
    elif next_stop(study) == "step":
        study.move(1)
    else:
        study.part = _present_part(study) + 1
        quiz.attempt = None  # but what it showed stays on the panel, for the text that follows is about that


def question_in_reach(study: Study) -> Question | None:
    """Give the question that a reader means by asking for one, which is never one beyond text that is still unread."""
    parts = study.step.parts
    if study.is_at_ending:
        return None
    if question := next(filter(study.quiz.is_open, parts[study.part].questions), None):
        return question
    if study.part + 1 < len(parts):
        return None
    return next(iter(study.quiz.open_questions() or study.step.questions), None)


def _asked_question(study: Study) -> Question | None:
    """Give the question that is up, unless it is a goal that was met in passing, which is no stop on the way."""
    attempt = study.quiz.attempt
    return attempt.question if attempt and not attempt.is_unasked else None


def _present_part(study: Study) -> int:
    asked = _asked_question(study)
    return study.step.part_of(asked) if asked else study.part


def _next_question(study: Study) -> Question | None:
    part = _present_part(study)
    questions = study.step.parts[part].questions if part < len(study.step.parts) else ()
    if asked := _asked_question(study):
        questions = questions[questions.index(asked) + 1 :]
    return next(filter(study.quiz.is_a_stop, questions), None)
