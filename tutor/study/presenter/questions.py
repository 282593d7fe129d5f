"""What is said around a question."""

from tutor.core.experiment import is_sealed
from tutor.course.questions import Question
from tutor.study.errors import Speller, spell_commands
from tutor.study.study import Study

NOT_AVAILABLE = "Code can't be run on a shared account or on Windows, so this doesn't count. Think it out, then go on."
SOLUTION_OFFER = "Show the solution, and give the question up?"
COMPARISON = "Did your answer have the main point?"


def is_yes(typed: str) -> bool:
    """Say whether a reply to a yes-or-no question is yes."""
    return typed.strip().lower() in ("y", "yes")


def is_no(typed: str) -> bool:
    """Say whether a reply to a yes-or-no question is no."""
    return typed.strip().lower() in ("n", "no")


def goal_warning(study: Study, question: Question, speller: Speller) -> str:
    """Say why an open goal can't be met as things stand, and how to get back. Gives "" if it can."""
    if not study.quiz.is_open(question):
        return ""
    if question.needs_commit:
        return _commit_warning(study, question, speller)
    strayed = study.quiz.strayed(question)
    if is_sealed(strayed):
        return spell_commands("This goal is to be met with the test risk sealed: {reset} seals it again.", speller)
    if "seed" in strayed:
        return spell_commands("This goal is about the step's own sample: {reset} brings it back.", speller)
    if strayed:
        return f"This goal keeps {question.panel.spell(strayed)}: {speller('reset')} goes back."
    if question in study.quiz.open_goals() and study.quiz.is_spoilt(question, study.live.settings):
        return spell_commands("You have had your one look at this sample: {resample} deals a new one.", speller)
    return ""


def derivation(study: Study, question: Question) -> list[str]:
    """List the step's closed formulas that come before a question, each as a line of markdown."""
    lines = (derived_line(study, earlier) for earlier in study.quiz.questions_before(question))
    return [line for line in lines if line]


def derived_line(study: Study, question: Question) -> str:
    """Give a closed formula as a line of markdown. Any other question gives ""."""
    quiz = study.quiz
    return (
        question.derivation_line(quiz.variant(question)) if question.is_derived and not quiz.is_open(question) else ""
    )


def _commit_warning(study: Study, question: Question, speller: Speller) -> str:
    attempt = study.quiz.attempt
    if attempt and attempt.question is question and attempt.is_spent:
        return spell_commands("For the next sample: {answer}.", speller)
    if study.quiz.is_spoilt(question, study.live.settings):
        return spell_commands("You have had your one look at this sample: {answer} deals a new one.", speller)
    if study.quiz.is_up(question) and (strayed := study.quiz.strayed(question)):
        return f"This question keeps {question.panel.spell(strayed)}: {speller('reset')} goes back."
    return ""
