"""Whichever metric is hidden, nothing that stays on screen gives it away.

An experiment is run at several seeds and settings. A hidden metric leaks if it is the same multiple, every time, of
something visible, or of the sum, difference, product or quotient of two such things, perhaps with noise² added or
taken away. Visible things are metrics, knobs and their squares, rules, marks, and curves where they meet the cursor.
It also leaks if a title, a label or a cell prints it every time.
"""

import random
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from tests.experiments.sweeps import numbers_in, rounds_to
from tests.experiments.views import settled
from tutor.core.errors import TutorError
from tutor.core.experiment import Metric
from tutor.core.knobs import Dial, Switch
from tutor.core.view import Grid, Role
from tutor.experiments import experiment_named, experiment_names
from tutor.study.redact import chart_without, grid_without, with_revealers

pytestmark = pytest.mark.filterwarnings("ignore:.* encountered in divide", "ignore:.* encountered in multiply")

DRAWS = 7
REACH = 3  # how many stops a dial is turned, at most; at the far corners many numbers are 0, and so are equal
WORLDS = ("circle", "stripes")  # one target for each kind of world but the default's


def variants(name):
    """Yield the experiment and its settings: at the defaults, at each other choice of a switch, and in other worlds."""
    experiment = experiment_named(name)
    start = {"test_set": "open"} if "test_set" in experiment.defaults() else {}
    changes = [{}]
    for knob in experiment.knobs:
        if knob.name == "target":
            changes += [{"target": target} for target in WORLDS if target in knob.stops]
        elif isinstance(knob, Switch) and knob.name not in start:
            changes += [{knob.name: stop} for stop in knob.stops if stop != knob.default]
    for change in changes:
        variant, settings = settled(experiment, **start, **change)
        try:
            variant.final(settings)
        except TutorError:
            assert change  # only some other model or world may be refused
        else:
            yield variant, settings


def runs(experiment, start):
    """Run an experiment with its dials turned a little, at random."""
    luck = random.Random(experiment.name)
    for seed in range(DRAWS):
        settings = {**start, "seed": seed}
        for knob in experiment.knobs:
            if isinstance(knob, Dial) and knob.name != "seed":
                by = luck.choice([-1, 1])
                for _ in range(luck.randint(0, REACH)):
                    settings[knob.name] = knob.turned(settings[knob.name], by)
        yield settings, experiment.final(settings)


def without(view, hidden):
    conceal_picture = grid_without if isinstance(view.picture, Grid) else chart_without
    return replace(
        view,
        metrics={name: value for name, value in view.metrics.items() if name not in hidden},
        picture=conceal_picture(view.picture, hidden),
        risks=chart_without(view.risks, hidden),
    )


def knob_values(settings):
    dials = {name: value for name, value in settings.items() if isinstance(value, int | float) and name != "seed"}
    return dials | {f"{name}²": value**2 for name, value in dials.items()}


def shown_values(view):
    """Give every number that can be read off a view, by a name for where it is."""
    values = dict(view.metrics)
    for chart in (view.picture, view.risks):
        if isinstance(chart, Grid):
            continue
        cursors = [series.x[0] for series in chart.series if series.role == "cursor"]
        for series in chart.series:
            if series.role == "cursor":  # it marks a knob
                continue
            for part in ("x", "y", "top"):
                name = f"the {part} of {series.role} '{series.label}' along {chart.x.label}"
                points = getattr(series, part)
                if points.size == 1:
                    values[name] = points[0]
                elif points.size and cursors and part != "x":
                    values[name] = np.interp(cursors[0], series.x, points)
    return values


def shown_texts(view):
    """Give every title, label and cell, by a name for where it is."""
    texts = {"the picture's title": view.picture.title, "the risks' title": view.risks.title}
    for place, chart in (("picture", view.picture), ("risks", view.risks)):
        if isinstance(chart, Grid):
            for row, cells in enumerate(chart.rows):
                texts |= {f"cell {row}, {column}": text for column, (text, _) in enumerate(cells)}
        else:
            texts |= {f"the label of {series.role} in the {place}": series.label for series in chart.series}
    return texts


def by_name(rows):
    """Turn a dictionary for each run into one of lists, of the names that every run has."""
    return {name: [row[name] for row in rows] for name in rows[0] if all(name in row for row in rows)}


def varying(rows):
    """Do the same for numbers, keeping those that vary enough to be matched by more than chance."""
    arrays = {name: np.array(values, float) for name, values in by_name(rows).items()}
    return {name: values for name, values in arrays.items() if np.isfinite(values).all() and len(set(values)) > 2}


def combinations(shown, knobs):
    """Yield each way to work with what is shown: its description, and its value in each run."""
    offsets = {"": 0, " + noise²": knobs["noise²"], " − noise²": -knobs["noise²"]}
    for one, a in shown.items():
        yield one, a
        for other, b in (shown | knobs).items():
            yield f"{one} · {other}", a * b
            yield f"{one} / {other}", a / b
            for words, offset in offsets.items():
                yield f"{one} + {other}{words}", a + b + offset
                yield f"{one} − {other}{words}", a - b + offset


def first_multiple(secret, candidates):
    """Name a candidate of which the secret, or its reciprocal, is always the same multiple."""
    if not candidates:
        return None
    values = np.array(list(candidates.values()))
    largest = np.abs(secret).argmax()
    matches = np.zeros(len(values), bool)
    for form in (values, 1 / values):
        scaled = form * (secret[largest] / form[:, [largest]])
        matches |= np.isclose(scaled, secret, rtol=1e-7, atol=0).all(axis=1)
    return list(candidates)[matches.argmax()] if matches.any() else None


def leaks(experiment, start):
    """Yield a sentence for each metric that is given away while it is hidden."""
    all_settings, views = zip(*runs(experiment, start), strict=True)
    knobs = {name: np.array(values, float) for name, values in by_name(list(map(knob_values, all_settings))).items()}
    for name, secret in varying([view.metrics for view in views]).items():
        if name == "best_test" and np.allclose(secret, [view.metrics["test"] for view in views]):
            continue  # the size happens to be the best in every run, which nothing on screen says
        concealed = [without(view, with_revealers([name], experiment.metrics)) for view in views]
        shown = varying(list(map(shown_values, concealed)))
        if first_multiple(secret, knobs):
            # The knobs alone tell it, so the most that can be asked is that it is not displayed.
            candidates = {place: values for place, values in shown.items() if np.allclose(values, secret)}
        else:
            candidates = dict(combinations(shown, knobs))
        if source := first_multiple(secret, candidates):
            yield f"{name} follows from {source}"
        for place, texts in by_name(list(map(shown_texts, concealed))).items():
            if len(set(texts)) > 1 and all(map(is_printed_in, secret, texts)):  # a fixed text can't tell
                yield f"{name} is printed in {place}"


def is_printed_in(value, text):
    return any(rounds_to(value, number) and (number != 0 or value == 0) for number in numbers_in(text))


@pytest.mark.parametrize("name", experiment_names())
def test_nothing_on_screen_gives_a_hidden_metric_away(name):
    found = {leak for variant, settings in variants(name) for leak in leaks(variant, settings)}
    assert sorted(found) == []


def test_undeclared_leaks_are_found():
    def undeclared(name):
        experiment = experiment_named(name)
        bare = {name: Metric(metric.meaning) for name, metric in experiment.metrics.items()}
        return {leak.split()[0] for leak in leaks(replace(experiment, metrics=bare), experiment.defaults())}

    assert undeclared("excess-split") == {"train", "test", "gap", "excess", "approx", "estimation"}
    assert undeclared("descent") == {"steepest", "limit"}
    assert undeclared("spread") == {"test", "low", "median", "high"}


@pytest.mark.parametrize(("name", "metric"), [("number-game", "size"), ("design-matrix", "columns")])
def test_an_undeclared_cell_or_title_is_found(name, metric):
    experiment = experiment_named(name)

    def run(settings):
        view = experiment.final(settings)
        yield replace(view, picture=replace(view.picture, shows=()))

    found = leaks(replace(experiment, run=run), experiment.defaults())
    assert any(leak.startswith(f"{metric} is printed") for leak in found)


@pytest.mark.parametrize("name", experiment_names())
def test_whatever_a_picture_says_that_it_shows_can_be_hidden(name):
    for variant, settings in variants(name):
        view = variant.final(settings)
        declared = set()
        for chart in (view.picture, view.risks):
            declared |= set(chart.shows) if isinstance(chart, Grid) else {series.shows for series in chart.series}
        assert declared <= {"", *variant.metrics, *get_args(Role)}, settings
