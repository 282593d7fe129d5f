"""Committing to the panel's settings, which answers a `decide`. Where the test set is sealed, that is the one look."""

from dataclasses import replace

from tutor.core.errors import TutorError
from tutor.core.experiment import TEST_SET
from tutor.core.knobs import Settings
from tutor.course.questions import Question, Verdict
from tutor.study.attempt import Attempt
from tutor.study.errors import CommandError
from tutor.study.quiz import Quiz


def commit(quiz: Quiz, attempt: Attempt) -> Verdict:
    """Judge the panel as it stands, and record that. Raises, at no cost, if it can't be an honest answer."""
    question = attempt.question
    if question.has_one_look:
        _require_honest(quiz, attempt)
    view = quiz.live.final_view()  # first, so that a refusal spends no look
    if question.has_one_look:
        _unseal(quiz, attempt)
        view = quiz.live.final_view()
    verdict = question.grade_panel(quiz.live.settings, view.metrics, attempt.variant)
    if question.run.length > 1:
        quiz.progress.play(question.id, verdict.given, bool(verdict.right), attempt.round)
        attempt.plays = (*attempt.plays, bool(verdict.right))
        if question.run.outcome(attempt.plays) is None:
            attempt.verdict = verdict
            return verdict
        verdict = replace(verdict, given=f"met on {sum(attempt.plays)} of {len(attempt.plays)} samples")
    quiz.record(attempt, verdict.given, verdict)
    if question.has_one_look and not verdict.right:
        quiz.rounds.open(question, quiz.progress.next_round(question.id))
    return verdict


def commit_if_meant(quiz: Quiz, attempt: Attempt) -> None:
    """Commit at the press of a key, unless that is plainly a slip. After a look, deal the next sample instead."""
    question = attempt.question
    if attempt.is_spent or quiz.is_spoilt(question, quiz.live.settings):
        quiz.ask(question)
        return
    _require_kept(quiz, question)
    if quiz.live.settings == question.settings_at(attempt.variant) and not attempt.was_warned:
        attempt.was_warned = True
        raise CommandError("no knob has been turned", "turn one, or use {answer} again to commit anyway")
    commit(quiz, attempt)


def awaiting_look(quiz: Quiz, settings: Settings) -> Question | None:
    """Find the open `decide` that these settings would commit to, by unsealing a sample for the first time."""
    if settings.get(TEST_SET.name) != "open" or settings["seed"] in quiz.seal.seen_seeds(settings):
        return None
    waiting = [question for question in quiz.open_questions() if question.has_one_look]
    return next((question for question in waiting if quiz.is_up(question)), waiting[0] if waiting else None)


def commit_by_unsealing(quiz: Quiz, question: Question) -> None:
    """Put a question up and commit, unless it turns out to be asked at other settings."""
    chosen = quiz.live.settings
    is_ready = quiz.attempt is not None and quiz.is_up(question) and not quiz.attempt.is_spent
    attempt = quiz.attempt if quiz.attempt and is_ready else quiz.ask(question)
    if quiz.live.settings == chosen:
        commit(quiz, attempt)


def _require_kept(quiz: Quiz, question: Question) -> None:
    if strayed := quiz.strayed(question):
        raise CommandError(f"this question keeps {question.panel.spell(strayed)}", "{reset} goes back")


def _require_honest(quiz: Quiz, attempt: Attempt) -> None:
    question = attempt.question
    if quiz.is_spoilt(question, quiz.live.settings):
        seed = question.settings_at(quiz.rounds.variant(question))["seed"]
        raise TutorError("you have had your one look at this sample", f"take a new one, with seed={seed}")
    _require_kept(quiz, question)


def _unseal(quiz: Quiz, attempt: Attempt) -> None:
    settings = {**quiz.live.settings, TEST_SET.name: "open"}
    quiz.seal.note(settings, is_chosen=True)
    quiz.live.set(settings)
    attempt.take_sample(settings)
    attempt.is_spent = True
