import itertools
import math

import numpy as np
import pytest
from rich.cells import cell_len

from tests.experiments.views import final, series
from tutor.core.errors import TutorError
from tutor.experiments import experiment_named, on_table
from tutor.experiments.general.table_choice import TableChoice
from tutor.tables import Table
from tutor.tables.bundled.wine import install_from


def table_experiment(table, name="fit"):
    return on_table(name, TableChoice(table))


def table_of(skipped=None, **columns):
    columns = {name: np.asarray(values, float) for name, values in columns.items()}
    return Table("t.csv", columns, np.arange(len(columns["y"])) + 2, skipped or {})


@pytest.fixture
def penguins():
    return experiment_named("penguins")


@pytest.mark.parametrize("noise", [0.0, 0.7])
def test_the_risks_are_those_of_a_fit_to_the_training_rows_alone(penguins, noise):
    view = final(penguins, n=25, degree=3, noise=noise)
    data, fresh, curve = (series(view.picture, role) for role in ("data", "fresh", "fit"))
    fit = np.polynomial.Polynomial.fit(data.x, data.y, 3)
    assert view.metrics["train"] == pytest.approx(np.mean((fit(data.x) - data.y) ** 2), rel=1e-10)
    assert view.metrics["test"] == pytest.approx(np.mean((fit(fresh.x) - fresh.y) ** 2), rel=1e-10)
    np.testing.assert_allclose(curve.y, fit(curve.x), rtol=1e-9)
    assert (data.x.size, fresh.x.size, view.test_note) == (25, 84, "held out")


def test_n_adds_rows_and_noise_scales_the_same_errors(penguins):
    few, many = final(penguins, n=10, noise=0.5), final(penguins, n=200, noise=0.5)
    assert np.array_equal(few.y, many.y[:10])
    assert np.array_equal(series(few.picture, "fresh").y, series(many.picture, "fresh").y)
    clean, noisy = final(penguins, n=200).y, final(penguins, n=200, noise=1.0).y
    np.testing.assert_allclose(noisy - clean, 2 * (many.y - clean), atol=1e-12)
    assert np.std(noisy - clean) == pytest.approx(np.std(clean), rel=0.15)
    assert not np.array_equal(final(penguins, n=10, noise=0.5, seed=2).y, few.y)


def test_axes_hold_still(penguins):
    for x in (("flipper",), ("flipper", "male")):
        views = [final(penguins, x=x, n=n, noise=s, degree=d) for n, s, d in ((1, 0.0, 0), (9, 2.0, 8), (249, 0.5, 2))]
        assert len({(v.picture.x, v.picture.y, v.risks.x, v.risks.y) for v in views}) == 1


def test_repeated_rows_stay_on_one_side():
    x = np.tile(np.arange(20.0), 3)
    experiment = table_experiment(table_of(x=x, y=np.sin(x)))
    for seed in range(10):
        view = final(experiment, seed=seed)
        assert not set(series(view.picture, "data").x) & set(series(view.picture, "fresh").x)


def test_the_coach_names_what_is_left_out(penguins):
    kinds = ("adelie", "chinstrap", "gentoo")
    assert final(penguins, x=kinds).coach.endswith("Dependent, so left out: gentoo.")
    assert final(penguins, x=("flipper", "male"), degree=2).coach.endswith("left out: male^2.")
    assert final(penguins, x=("flipper", "bill_length"), n=5, degree=2).coach.startswith("Too many terms: 6 for 5 rows")
    refused = final(penguins, x=("flipper", "male", *kinds), degree=8)
    assert refused.coach.startswith("Too many terms: 1,287, and the limit is 400")
    assert math.isnan(refused.metrics["test"])
    gappy = table_of({"name": "text"}, x=[np.nan, *range(19)], y=np.sin(range(20)))
    assert final(table_experiment(gappy)).coach.endswith("Dropped 1 row with no x; skipped name.")


RANDOM = np.random.default_rng(0)
AWKWARD = {
    "three rows": table_of(x=[1, 2, 4], y=[3, 1, 2]),
    "constant": table_of(x=[5] * 9, z=range(9), y=[0] * 9),
    "all alike": table_of(x=[1] * 8, y=[2] * 8),
    "mostly alike": table_of(x=[1] * 30 + [2], y=[2] * 31),
    "no row complete": table_of(a=[1, np.nan] * 6, b=[np.nan, 2] * 6, y=range(12)),
    "extreme": table_of(x=[1e-300, 2e-300, 5e-300] * 5 + [1e100], y=RANDOM.normal(size=16) * 1e99),
    "long names": table_of({"名" * 90: "text"}, **{"長" * 60: [np.nan, *range(9)], "b" * 90: [1] * 10, "y": range(10)}),
    "wide": table_of(**{f"x{i}": RANDOM.normal(size=12) for i in range(450)}, y=range(12)),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_no_setting_fails(name):
    table = AWKWARD[name]
    experiment = table_experiment(table)
    most = experiment.defaults()["n"]
    choices = (table.names, table.names[:1], ("y",))
    for x, n, seed, degree, noise in itertools.product(choices, {1, 2, most}, (1, 2, 3), (0, 1, 8), (0.0, 2.0)):
        try:
            view = final(experiment, x=x, n=n, seed=seed, degree=degree, noise=noise)
        except TutorError as refusal:
            assert refusal.cause.startswith("too few different rows")
            continue
        assert 0 < cell_len(view.coach_line()) <= 78
        assert set(view.metrics) == set(experiment.metrics)
        assert math.isfinite(view.metrics["train"]) or view.coach.startswith("Too many terms")
        assert all(axis.low < axis.high for axis in (view.picture.x, view.picture.y, view.risks.y))


def test_too_few_rows_are_refused():
    with pytest.raises(TutorError, match="only 2 rows"):
        table_experiment(table_of(x=[1, 2], y=[3, 4]))


def test_slow_work_yields_rough_views_and_is_not_repeated_for_noise_or_degree():
    a, b, errors = RANDOM.normal(size=(3, 40_000))
    experiment = table_experiment(table_of(a=a, b=b, y=a * b + 0.1 * errors))
    *rough, last = experiment.run({**experiment.defaults(), "degree": 2})
    assert rough
    assert all(view.done < 1 for view in rough)
    assert (last.done, last.metrics["rows"], last.metrics["held_out"]) == (1, 10_000, 2_500)
    assert last.metrics["test"] == pytest.approx(0.01, rel=0.1)
    assert len(list(experiment.run({**experiment.defaults(), "degree": 5, "noise": 1.0}))) == 1


def test_wine_runs_on_penguins_until_it_is_installed():
    view = final(experiment_named("wine"))
    assert "data wine" in view.coach
    assert view.metrics["rows"] == 249


def test_wine(reference_data):
    install_from(reference_data / "winequality-red.csv")
    wine = experiment_named("wine")
    assert (wine.defaults()["y"], wine.defaults()["n"]) == ("quality", 1199)
    for seed in (1, 2, 3):  # what the lesson says of it
        constant, line, cubic = (final(wine, degree=degree, seed=seed).metrics for degree in (0, 1, 3))
        assert (line["terms"], cubic["terms"]) == (12, 364)
        assert 0.55 < line["test"] / constant["test"] < 0.78
        assert cubic["test"] > 2 * constant["test"]


def test_the_coachs_verdict_is_true(penguins):
    verdicts = set()
    for n, degree, seed in itertools.product((12, 60, 249), range(6), (1, 2)):
        view = final(penguins, n=n, degree=degree, seed=seed)
        test = [final(penguins, n=n, degree=other, seed=seed).metrics["test"] for other in range(9)]
        best = int(np.argmin(test))
        verdict = (
            "About right" if test[degree] <= 1.1 * test[best] else "Overfitting" if best < degree else "Underfitting"
        )
        assert view.coach.startswith(verdict)
        verdicts.add(verdict)
    assert len(verdicts) == 3
