"""A number can be worked out from the screen, and a goal can't be met by a lucky sample size."""

import re

import pytest

from tests.courses import BUNDLED
from tutor.core.expression import parse_number
from tutor.core.numbers import figure

QUESTIONS = [question for step in BUNDLED.steps() for question in step.questions]
NUMBERS = [question for question in QUESTIONS if question.kind == "number"]

# How a learner works out each answer whose key is a metric that is not on screen.
WORKINGS = {
    "with-and-without-labels/a-score-without-answers/distance": "test - lowest",
    "the-best-guess/the-bayes-risk/price-of-straying": "noise * (1 - astray) + (1 - noise) * astray",
    "generalisation/good-compared-with-what/avoidable": "test - noise**2",
    "consistency-and-rates/the-price-of-a-coefficient/use-the-law": "noise**2 * (degree + 1) / n",
    "consistency-and-rates/how-much-is-enough/plan-a-study": "noise**2 * (degree + 1) / epsilon",
    "fitting-and-stability/pull-on-one-point/flat-fit": "lift / n",
    "bias-and-variance/three-parts-that-add-up/add-them-up": "noise**2 + bias2 + variance",
    "bias-and-variance/what-the-training-risk-hides/correct-it": "train + 2 * noise**2 * (degree + 1) / n",
}

# Goals that are met by raising n. One is left out: its point is to see all six numbers of its own sample.
BY_MORE_DATA = [
    question
    for question in QUESTIONS
    if question.kind == "goal"
    and question.answer.get("n", 0) > question.panel.settings["n"]
    and question.id != "occams-razor/capacity/outgrow"
]
SIMULATIONS = ("learning-curve", "spread", "refits", "optimism", "replicate")  # each seed is already many samples


def each(questions):
    return pytest.mark.parametrize("question", questions, ids=lambda question: question.id)


def on_screen(question, values):
    """Give the numbers that a learner can read, rounded as they are shown. Those of the question come first."""
    panel = question.panel
    seen = {name: values[name] for name in panel.shown}
    for name in {*panel.printed, "train", "test"} - question.hide:
        seen[name] = float(figure(values[name], 2 if name in ("train", "test") else 3))
    for name in set(re.findall(r"\{(\w+)\}", question.ask)) & set(panel.names):
        seen[name] = values[name] if name in panel.knobs else float(figure(values[name]))
    return seen


@each(NUMBERS)
def test_a_number_follows_from_what_is_on_screen(question):
    working = parse_number(WORKINGS.get(question.id, question.value.source), question.panel.names)
    for variant in question.variants:
        values = question.values(variant)
        seen = on_screen(question, values)
        assert working.names <= seen.keys()
        assert question.tolerance.allows(working.value(seen), question.value.value(values)), variant


@each(BY_MORE_DATA)
def test_a_goal_is_first_met_at_a_size_that_serves_most_samples_and_stays_met(question):
    panel = question.panel

    def is_met(n, seed=panel.settings["seed"]):
        return question.reach.holds(panel.values({**question.answer, "n": n}, {"seed": seed}))

    sizes = [n for n in panel.knobs["n"].stops if panel.settings["n"] <= n <= question.answer["n"]]
    met = [is_met(n) for n in sizes]
    first = met.index(True)
    assert all(met[first:])
    seeds = range(1, 4 if panel.experiment.name in SIMULATIONS else 41)
    assert sum(is_met(sizes[first], seed) for seed in seeds) > len(seeds) / 2


def test_no_question_says_what_the_tutor_adds_to_it():
    assert [question.id for question in QUESTIONS if "pick all" in question.ask.lower()] == []
