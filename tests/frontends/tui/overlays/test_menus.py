from argparse import Namespace

import pytest

from tests.app import running
from tests.courses import study_at
from tutor.cli.learn import go_to
from tutor.ml.models import model_named, model_names

TARGET = ("up", "up", "=")
MODEL = ("down", "down", "down", "=")
CURVE = "(x > 0) * (1 + x)"
COLUMNS = ["[bold]age[/]", "a b", "größe", "[@click=app.quit]y"]


@pytest.fixture
def table(sample, tmp_path):
    """The lab on one's own table. `up up` chooses the knob `x`."""
    rows = [COLUMNS, *([k * 7 % 11, k * k % 13, k * 5 % 17, k * k % 7 + 0.5] for k in range(40))]
    (file := tmp_path / "table.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows), "utf-8")
    study = study_at(sample, "lab")
    go_to(study, "lab", Namespace(set=["degree=1"], data=file, missing=[]))
    return study


async def test_a_choice_is_searched_for_and_the_menu_opens_on_the_present_one(lab):
    async with running(lab) as app:
        await app.press(*TARGET, *"RUN", "enter", "=")
        assert (app.settings["target"], app.highlighted) == ("runge", "● runge")


async def test_a_name_comes_before_a_meaning_that_mentions_it(lab):
    async with running(lab) as app:
        assert "challenge" in await app.press("x", *"validation")
        await app.press("enter")
        assert lab.panel.experiment.name == "validation"


async def test_each_model_has_its_summary(lab):
    async with running(lab, size=(120, 40)) as app:
        screen = await app.press(*MODEL)
        assert all(model_named(name).summary in screen for name in model_names())
        await app.click("knn")
        assert (app.settings["model"], app.is_in_overlay) == ("knn", False)


async def test_a_target_is_typed_and_can_be_edited_later(lab):
    async with running(lab) as app:
        await app.press(*TARGET, *CURVE, "enter", "=")
        assert (app.settings["target"], app.highlighted) == (CURVE, f"● {CURVE}")
        await app.press("tab", "left", *"**2", "enter")
        assert app.settings["target"] == "(x > 0) * (1 + x**2)"


async def test_a_curve_that_is_part_of_a_name_comes_after_it(lab):
    async with running(lab) as app:
        await app.press(*TARGET, "x", "end", "enter")
        assert app.settings["target"] == "x"


@pytest.mark.parametrize("bad", ["sin(x", "zzz", "1 / (x - x)", "y + 1"])
async def test_a_bad_target_is_refused_and_its_text_kept(lab, bad):
    async with running(lab) as app:
        screen = await app.press(*TARGET, *bad, "enter")
        assert app.ui.notice[:60] in screen
        assert ";" in app.ui.notice
        assert f"search ▸ {bad}" in screen
        assert app.settings["target"] == "sine"


async def test_a_click_outside_closes_it_and_changes_nothing(lab):
    async with running(lab) as app:
        before = dict(app.settings)
        await app.press(*MODEL, "down")
        await app.click("noise ━")
        assert (app.settings, app.is_in_overlay) == (before, False)


async def test_space_and_clicks_tick_and_the_panel_behind_follows(table):
    async with running(table) as app:
        before = await app.press(*TARGET)
        assert table.knobs[-2].name == "x"
        after = await app.press("down", " ")
        assert "[ ] a b" in after
        assert "terms 4" in before
        assert "terms 3" in after
        await app.click("größe")
        assert "choose at least one" in await app.press("home", " ")
        await app.press("enter")
        assert (app.settings["x"], app.is_in_overlay) == (("[bold]age[/]",), False)


@pytest.mark.parametrize("typed", ["größ", "gross"])
async def test_columns_stay_text_and_are_found_in_ascii(table, typed):
    async with running(table, glyphs="ascii") as app:
        assert "[x] [bold]age[/]" in await app.press(*TARGET)
        assert (await app.press(*typed)).isascii()
        assert app.highlighted == "[x] grosse"


async def test_ones_own_table_stays_among_the_experiments(table):
    async with running(table) as app:
        await app.press("x", *"guess", "enter")
        assert table.panel.experiment.name == "guess"
        await app.press("x", *"your table", "enter")
        assert table.step is table.table
