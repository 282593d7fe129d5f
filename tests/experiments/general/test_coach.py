"""Each sentence of the coach, held against the risks that the size knob really gives."""

import re
from itertools import product

import pytest

from tests.courses import study_at, write_course
from tests.experiments.views import final, settled
from tutor.core.numbers import figure
from tutor.course.course import open_course


@pytest.mark.parametrize(
    ("name", "change", "size", "larger_is_simpler"),
    [
        ("density", {}, "degree", False),
        ("classify", {}, "degree", False),
        ("fit", {"model": "ridge"}, "penalty", True),
        ("fit", {"model": "knn"}, "k", True),
        ("fit", {"model": "tree", "target": "circle"}, "leaves", False),
    ],
)
def test_the_coach_tells_the_truth(name, change, size, larger_is_simpler):
    stops = next(knob for knob in settled(name, **change)[0].knobs if knob.name == size).stops
    heard = set()
    for n, noise in product([60, 200], [0.05, 0.3]):
        views = {stop: final(name, n=n, noise=noise, **change, **{size: stop}) for stop in stops}
        test = {stop: view.metrics["test"] for stop, view in views.items()}
        best = min(test, key=test.get)
        for stop, view in views.items():
            line = view.coach_line().lower()
            heard.update(re.findall("about right|overfitting|underfitting", line))
            if "more than 10% lower" in line:
                assert test[stop] <= 1.1 * test[best]
            if "more than 0.02 lower" in line:
                assert test[stop] <= test[best] + 0.02
            if "fitting" in line:
                assert ("overfitting" in line) == ((stop > best) != larger_is_simpler)
            if advised := re.search(rf"{size} (?:= )?(\S+) would", line):
                assert float(advised[1]) == best
            if "lower test risk" in line:
                assert line.endswith(f", {figure(test[best], error=view.errors.get('test', 0))}.")
    assert heard == {"about right", "overfitting", "underfitting"}


def test_much_noise_does_not_excuse_a_line_through_a_sine():
    view = final("fit", n=100_000, noise=1.5, degree=1)
    assert view.metrics["test"] < 1.1 * view.metrics["best_test"]
    assert view.coach_line().startswith("Underfitting: degree")


def test_a_classifier_no_better_than_a_coin_is_never_about_right():
    views = [final("classify", n=n, noise=0.45, seed=seed, degree=1) for n in (3, 8, 20) for seed in range(15)]
    poor = [view for view in views if view.metrics["test"] >= 0.5]
    assert poor
    assert not [view.coach for view in poor if "About right" in view.coach]


@pytest.mark.parametrize(
    ("top", "degree", "line"),
    [(1, 1, r"Underfitting\."), (1, 0, r"Underfitting: degree 1 would .*"), (9, 0, r"Underfitting: degree [5-9] .*")],
)
def test_it_names_no_size_outside_the_steps_range(tmp_path, top, degree, line):
    lesson = (
        f"# L\n\n## S\n\n```panel\nset = {{ n = 1000, degree = {degree} }}\nranges = {{ degree = [0, {top}] }}\n```\n"
    )
    study = study_at(open_course(write_course(tmp_path, lesson)), "sample")
    assert re.fullmatch(line, study.view.coach)
