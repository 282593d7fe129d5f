"""Every bundled question, answered wrongly and rightly: in every variant, and in round 0 by keys and by command."""

from collections import Counter

import pytest

from tests.courses import BUNDLED, Learner, study_at
from tests.questions import solve
from tutor.authoring.point_presses import keys_to_edits
from tutor.core.edits import edits_in
from tutor.core.knobs import Dial
from tutor.core.points_knob import PointsKnob
from tutor.course.questions import LETTERS, AnswerForm

QUESTIONS = [question for step in BUNDLED.steps() for question in step.questions]
WITH_OPTIONS = [question for question in QUESTIONS if question.options]


def each(questions):
    return pytest.mark.parametrize("question", questions, ids=lambda question: question.id)


def first_variant(question):
    return question.variant_for("learner")


def wrong_answer(question, variant):
    if question.options:
        return next(letter for letter in LETTERS if letter != question.solution(variant))
    if question.takes is AnswerForm.VALUE:
        return f"7 * ({question.solution(variant)}) + 13"
    if question.takes is AnswerForm.KNOBS:
        return question.panel.spell({"n": question.settings_at(variant)["n"]})
    return question.starter or None


@each([question for question in QUESTIONS if question.takes not in (AnswerForm.CODE, AnswerForm.SENTENCE)])
def test_in_every_variant(question):
    for variant in question.variants:
        for typed, is_right in ((wrong_answer(question, variant), False), (question.solution(variant), True)):
            verdict = question.grade(typed, variant)
            assert verdict.right is is_right, variant
            if question.run.length == 1:
                assert question.regrade(verdict.given, question.spell_variant(variant)) is is_right, variant


def learner_facing(question):
    learner = Learner(study_at(BUNDLED, question.id.rpartition("/")[0]))
    learner.study.finish()
    while not learner.ui.attempt or learner.ui.attempt.question is not question:
        learner.press("tab")
    return learner


@each(QUESTIONS)
def test_by_command(question, tutor_says, tmp_path, monkeypatch):
    variant = first_variant(question)
    for answer, code in ((wrong_answer(question, variant), 1), (question.solution(variant), 0)):
        if question.has_one_look:  # each answer is another learner's
            monkeypatch.setenv("TUTOR_HOME", str(tmp_path / str(code)))
        if question.runs_code:
            (tmp_path / "answer.py").write_text(answer, encoding="utf-8")
        if answer:
            value = tmp_path / "answer.py" if question.runs_code else answer
            assert tutor_says("answer", question.id, value)[0] == code


@each([question for question in QUESTIONS if question.takes is not AnswerForm.KNOBS and not question.runs_code])
def test_by_typing(question):
    if wrong := wrong_answer(question, first_variant(question)):
        assert learner_facing(question).type(wrong).study.progress.standing(question.id).right is False
    learner = learner_facing(question).type(" ".join(question.solution(first_variant(question)).split()))
    assert learner.status(question.id) == ("solved" if question.needs_solving else "answered")
    assert learner.study.progress.standing(question.id).right is not False


@each([question for question in QUESTIONS if question.takes is AnswerForm.KNOBS])
def test_by_turning_knobs(question):
    learner = learner_facing(question)
    assert learner.status(question.id) is None
    wanted = question.shown_at(first_variant(question))
    for name in question.answer:
        value = wanted[name]
        knob = question.panel.knobs[name]
        if isinstance(knob, PointsKnob):
            learner.press(*keys_to_edits(learner.study, edits_in(value)))
            continue
        while learner.ui.knob != name:
            learner.press("down")
        if value not in knob.stops:
            learner.study.set({name: value})
        while learner.settings[name] != value:
            learner.press("left" if isinstance(knob, Dial) and learner.settings[name] > value else "right")
    if question.needs_commit:
        assert learner.status(question.id) is None
        assert learner.press("enter").ui.attempt.verdict.right
        solve(learner.study)  # the rest of a run
    assert learner.status(question.id) == "solved"


@each(WITH_OPTIONS)
def test_every_wrong_option_has_a_reply(question):
    for variant in question.variants:
        right = question.right_options(variant)
        assert all(option.reply for index, option in enumerate(question.options) if index not in right)


@pytest.mark.parametrize("kind", ["choice", "predict"])
def test_the_right_option_cannot_be_guessed_from_its_place_or_length(kind):
    questions = [question for question in WITH_OPTIONS if question.kind == kind and not question.several]
    guessed = Counter()
    chance = sum(1 / len(question.options) for question in questions)
    for question in questions:
        lengths = [len(option.text) for option in question.options]
        weight = 1 / len(question.variants)
        for (right,) in map(question.right_options, question.variants):
            guessed[LETTERS[right]] += weight
            guessed["last"] += weight * (right == len(lengths) - 1)
            guessed["longest"] += weight * (lengths[right] == max(lengths)) / lengths.count(max(lengths))
            guessed["shortest"] += weight * (lengths[right] == min(lengths)) / lengths.count(min(lengths))
    assert max(guessed.values()) <= 1.35 * chance, (guessed, chance)


def test_every_lesson_is_in_a_unit_and_ends_with_a_recap():
    assert [name for unit in BUNDLED.units for name in unit.lessons] == list(BUNDLED.files)
    assert {lesson.steps[-1].title for lesson in BUNDLED.lessons()} == {"Recap"}


def test_the_course_has_enough_decisions_derivations_and_variants():
    questions = [question for step in BUNDLED.steps() for question in step.questions]
    kinds = [question.kind for question in questions]
    assert kinds.count("decide") >= 35
    assert kinds.count("formula") >= 30
    assert sum(len(question.variants) >= 8 for question in questions) >= 120
