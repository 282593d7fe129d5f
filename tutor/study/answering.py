"""Answering with one line of text, whatever the question takes."""

from dataclasses import replace
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.core.experiment import TEST_SET
from tutor.core.knobs import read_pairs
from tutor.course.block import read_file
from tutor.course.questions import AnswerForm, Verdict
from tutor.study.attempt import Attempt
from tutor.study.committing import commit
from tutor.study.errors import CommandError
from tutor.study.presenter.panel import metric_title, readings
from tutor.study.study import Study


def answer(study: Study, typed: str) -> Verdict:
    """Answer the question that is up with letters, a value, a sentence, settings, or the name of a file of code."""
    quiz = study.quiz
    attempt = quiz.attempt or quiz.ask()
    question = attempt.question
    quiz.require_available(question)  # before any file is read
    if attempt.is_spent:
        raise CommandError("you have had your one look at this sample", "{answer} alone deals a new one")
    if question.needs_commit:
        values = read_pairs([typed])
        values.pop(TEST_SET.name, None)  # it is the commit that unseals
        study.set(values, notice_goals=False)
        return commit(quiz, attempt)
    if question.takes is AnswerForm.KNOBS:
        return quiz.record(attempt, typed, _try_settings(study, attempt, typed))
    if question.takes is AnswerForm.CODE:
        typed = read_file(Path(typed))
    return quiz.record(attempt, typed, quiz.grade(question, typed))


def _try_settings(study: Study, attempt: Attempt, typed: str) -> Verdict:
    """Turn the knobs and judge the panel, just as if it were on screen. The reply tells only what that would show."""
    goal = attempt.question
    study.set(read_pairs([typed]), notice_goals=False)
    study.live.final_view()
    verdict = study.quiz.grade_panel(goal)
    if verdict is None:
        raise TutorError("you have had your one look at this sample", "add another seed for a new round, as in seed=7")
    if verdict.right or study.quiz.strayed(goal):
        return verdict
    told = [
        f"{metric_title(study, name)} is {value}"
        for name, value in readings(study, study.view)
        if name in goal.judged_by
    ]
    return replace(verdict, reply=f"{verdict.reply.removesuffix('.')}: {', '.join(told)}.") if told else verdict
