"""The page that ends a lesson: what went well, what will come back, and what is next."""

from collections.abc import Sequence

from tutor.core.literal import as_literal
from tutor.core.text import counted
from tutor.course.lesson import Lesson
from tutor.course.questions import Question
from tutor.progress.activity import present_moment
from tutor.study.presenter.due import when_due
from tutor.study.study import Study

MOST_NAMED = 2  # steps, in one line


def lesson_ending(study: Study) -> str:
    """Write the ending of the present lesson, as markdown."""
    lesson = study.course.lesson(study.step.lesson_id)
    asked = [question for question in lesson.questions if study.quiz.is_available(question)]
    untried = [question for question in asked if study.progress.standing(question.id).status is None]
    lines = [f"### End of the lesson: {as_literal(lesson.title)}", ""]
    if went_well := _went_well(study, asked):
        lines.append(f"- **Went well:** {went_well}.")
    if returning := _coming_back(study, asked, lesson):
        lines.append(f"- **Will come back:** {returning}.")
    elif len(untried) < len(asked):
        lines.append("- **Will come back:** nothing for now.")
    if untried:
        lines.append(f"- **Still open:** {_placed(untried, lesson)}.")
    lines.append(f"- **Next:** {_what_is_next(study, lesson)}")
    return "\n".join(lines)


def _coming_back(study: Study, asked: Sequence[Question], lesson: Lesson) -> str:
    """Say which questions practice will ask again, and when."""
    now = present_moment()
    recalls = {question: study.mastery.recall(question) for question in asked}
    due = [question for question in asked if recalls[question].is_due(now)]
    later = [question for question in asked if recalls[question].due and question not in due]
    clauses = []
    if due:
        clauses.append(f"{_placed(due, lesson)}, {when_due(study, due)}")
    if later:
        count = f"{len(later)} more" if due else counted(len(later), "question")
        clauses.append(f"{count}{', the first' if len(later) > 1 else ''} {when_due(study, later)}")
    return "; ".join(clauses)


def _has_slipped(study: Study, question: Question) -> bool:
    events = study.progress.marked(question.id).events
    return any(event.kind == "reveal" or (event.kind == "answer" and event.right is False) for event in events)


def _went_well(study: Study, asked: Sequence[Question]) -> str:
    done = [question for question in asked if study.progress.standing(question.id).status]
    clean = [question for question in done if not _has_slipped(study, question)]
    right = [question for question in clean if study.progress.standing(question.id).right]
    predictions = sum(question.is_prediction for question in right)
    answers = sum(question.graded for question in right)
    mended = sum(study.progress.standing(question.id).status == "solved" for question in done if question not in clean)
    counts = (
        (predictions, "prediction", "came true"),
        (answers, "answer", "right first time"),
        (mended, "answer", "put right"),
        (len(clean) - predictions - answers, "task", "done"),
    )
    return ", ".join(f"{counted(count, thing)} {how}" for count, thing, how in counts if count)


def _placed(questions: Sequence[Question], lesson: Lesson) -> str:
    """Count some questions, and name the steps that they are in."""
    steps = [step for step in lesson.steps if any(question in questions for question in step.questions)]
    names = [f"“{as_literal(step.title)}”" for step in steps[:MOST_NAMED]]
    if len(steps) > MOST_NAMED:
        names.append(counted(len(steps) - MOST_NAMED, "other step"))
    *others, last = names
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"{counted(len(questions), 'question')}, in {listed}"


def _what_is_next(study: Study, lesson: Lesson) -> str:
    following = study.course.neighbour(lesson.steps[-1], 1)
    if following is None:
        return "that was the last lesson. The map leads back to any step, and the lab is for questions of your own."
    upcoming = study.course.lesson(following.lesson_id)
    return f"{as_literal(upcoming.title)}, in {counted(len(upcoming.steps), 'step')}."
