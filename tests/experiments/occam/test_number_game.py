import itertools
import math
import re
from functools import partial

import numpy as np
import pytest

from tests.experiments.sweeps import (
    about,
    numbers_in,
    sweep,
)
from tests.experiments.views import final, series
from tutor.ml.topics.number_game import NUMBERS, RULES, chances, draw_examples
from tutor.render.charts import draw
from tutor.study.redact import HIDDEN_PICTURE, grid_without

SETS = {name: set(NUMBERS[mask].tolist()) for name, mask in RULES.items()}


view_at = partial(final, "number-game")


def table(view):
    return [[text for text, _ in row] for row in view.picture.rows[1:]]


def winner(view):
    """The set that the coach describes."""
    name, changes = re.fullmatch(r"The winner: (.*?), (with.*)\.", view.coach).groups()
    added, _, dropped = changes.partition("without")
    return (SETS[name] | set(map(int, re.findall(r"\d+", added)))) - set(map(int, re.findall(r"\d+", dropped)))


def chance(z, members, stray):
    return (1 - stray) * (z in members) / len(members) + stray / 100


def test_the_classic_examples_give_the_reference_ratios():
    view = view_at(n=4)
    assert view.picture.title == "D = 16 8 2 64"
    assert view_at(n=4, noise=0.2).picture.title == "D = 16 8 2 73"  # the lesson quotes both
    assert view.metrics["ratio"] == pytest.approx(4822.53, abs=0.005)
    assert view_at(n=1).metrics["ratio"] == pytest.approx(8.33, abs=0.005)
    assert table(view)[:4] == [
        ["powers of 2", "6", "7.7e-4"],
        ["even", "50", "1.6e-7"],
        ["any number", "100", "1.0e-8"],
        ["odd", "50", "0"],
    ]


def test_the_rules_are_what_they_are_called():
    assert SETS["powers of 2"] == {2, 4, 8, 16, 32, 64}
    assert SETS["primes"] == {z for z in range(2, 101) if all(z % factor for factor in range(2, z))}
    assert SETS["squares"] == {root * root for root in range(1, 11)}


def test_examples_follow_the_population_and_more_of_them_extend_the_sample():
    examples = draw_examples(RULES["squares"], 0.3, 1, 200_000)
    assert np.bincount(examples - 1) / examples.size == pytest.approx(chances(RULES["squares"], 0.3), abs=0.003)
    assert draw_examples(RULES["squares"], 0.3, 1, 7).tolist() == examples[:7].tolist()


@pytest.mark.parametrize(("n", "noise", "penalty"), [(1, 0.0, 1), (5, 0.0, 2), (9, 0.3, 1), (30, 0.5, 10)])
@pytest.mark.parametrize("seed", [1, 2])
def test_the_winner_has_the_highest_posterior_of_all_hypotheses(n, noise, penalty, seed):
    view = view_at(n=n, noise=noise, penalty=penalty, seed=seed, degree=2, secret="quirky")
    examples, one = view.x.astype(int), np.eye(100, dtype=bool)
    changes = np.array([one[0] & False, *one, *(a | b for a, b in itertools.combinations(one, 2))])
    best = 0
    for rule in RULES.values():
        sets = rule ^ changes
        each = (1 - noise) * sets[:, examples - 1] / sets.sum(axis=1, keepdims=True) + noise / 100
        best = max(best, (each.prod(axis=1) / penalty ** changes.sum(axis=1)).max())
    own = math.prod(chance(z, winner(view), noise) for z in examples) / penalty ** view.metrics["exceptions"]
    assert own == pytest.approx(best, rel=1e-9, abs=0)
    assert view.metrics["choices"] == len(RULES) * len(changes)


@pytest.mark.parametrize(("noise", "degree"), [(0.0, 0), (0.0, 8), (0.4, 3)])
def test_the_risks_are_log_losses_of_the_winner(noise, degree):
    view, secret = view_at(n=6, noise=noise, degree=degree, secret="squares"), SETS["squares"]
    losses = {z: -math.log(chance(z, winner(view), max(noise, 0.01))) for z in range(1, 101)}
    assert view.metrics["train"] == pytest.approx(sum(losses[z] for z in view.x) / 6)
    assert view.metrics["test"] == pytest.approx(sum(chance(z, secret, noise) * losses[z] for z in losses))
    assert (view.metrics["size"], view.metrics["mistakes"]) == (len(winner(view)), len(winner(view) ^ secret))


def test_the_odds_are_prior_times_likelihood_against_the_winner():
    assert table(view_at(degree=2, penalty=100, show="posterior"))[:3] == [
        ["powers of 2", "1", "7.7e-4", "1"],
        ["powers of 2 ~1", "0.010", "0.0016", "0.021"],
        ["powers of 2 ~2", "1.0e-4", "0.0039", "5.1e-4"],
    ]


def test_a_tiny_likelihood_is_not_shown_as_zero():
    assert table(view_at(n=100))[:3] == [
        ["powers of 2", "6", "1.5e-78"],
        ["even", "50", "1e-170"],
        ["any number", "100", "1e-200"],
    ]


@pytest.mark.parametrize("glyphs", ["braille", "ascii"])
def test_every_cell_is_drawn_on_the_smallest_screen(glyphs):
    for n, noise, penalty, secret in itertools.product((1, 12, 100), (0.0, 0.9), (1, 1000), ("powers", "mystery")):
        view = view_at(n=n, noise=noise, penalty=penalty, secret=secret, degree=8, show="posterior")
        lines = ["".join(text for text, _ in line).split() for line in draw(view.picture, 38, 10, glyphs)]
        assert [line[-1] for line in lines[2:]] == [row[-1] for row in table(view)]


def test_what_is_said_is_true_at_any_settings():
    secrets = {"powers": SETS["powers of 2"], "quirky": {2, 4, 8, 16, 64}, "even": SETS["even"]}
    for settings, view in sweep("number-game", secret=list(secrets), show=["likelihood", "posterior"]):
        noise = settings["noise"]
        secret = secrets[settings["secret"]]
        members = winner(view)
        rule = SETS[re.fullmatch(r"The winner: (.*?), with.*", view.coach)[1]]
        losses = {z: -math.log(chance(z, members, max(noise, 0.01))) for z in range(1, 101)}
        powers, even = (math.prod(chance(z, SETS[name], noise) for z in view.x) for name in ("powers of 2", "even"))
        expected = {
            "train": np.mean([losses[z] for z in view.x]),
            "test": sum(chance(z, secret, noise) * losses[z] for z in losses),
            "size": len(members),
            "exceptions": len(members ^ rule),
            "mistakes": len(members ^ secret),
            "ratio": powers / even,
            "choices": len(SETS) * sum(math.comb(100, count) for count in range(settings["degree"] + 1)),
        }
        assert view.metrics == about(expected), settings
        assert expected["exceptions"] <= settings["degree"]
        likelihood = sum(math.log10(chance(z, members, noise)) for z in view.x)
        assert float(numbers_in(table(view)[0][2])[0].log10()) == pytest.approx(likelihood, abs=0.2), settings


@pytest.mark.parametrize(
    ("secret", "smaller", "larger"),
    [("powers", SETS["powers of 2"], SETS["even"]), ("quirky", SETS["powers of 2"] - {32}, SETS["powers of 2"])],
)
def test_the_chart_of_chances_stands_a_stick_on_each_member(secret, smaller, larger):
    view = view_at(n=20, noise=0.3, secret=secret, show="chances")
    for role, members in (("fit", smaller), ("residual", larger)):
        sticks = series(view.picture, role)
        tops = dict(zip(sticks.x[1::3], sticks.y[1::3], strict=True))
        assert tops == pytest.approx({z: chance(z, members, 0.3) for z in members})
    seen = series(view.picture, "data")
    assert set(seen.x) == set(view.x)
    assert seen.y == pytest.approx([chance(z, smaller, 0.3) for z in seen.x])


def test_a_hidden_ranking_gives_way_to_the_rules_unless_the_examples_are_hidden_too():
    rules = grid_without(view_at(n=4).picture, frozenset({"ratio"}))
    assert rules.title == "D = 16 8 2 64"
    assert [text for text, _ in rules.rows[2]] == ["even", "50", "2 4 6 … 100"]
    assert grid_without(view_at(n=30, secret="squares").picture, frozenset({"size"})).rows == rules.rows
    assert grid_without(view_at(n=4).picture, frozenset({"data"})) is HIDDEN_PICTURE
