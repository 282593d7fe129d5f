"""What holds for all overlays. After `pytest --snapshot-update`, read the diff before committing it."""

import pytest

from tests.app import running
from tests.courses import BUNDLED, study_at, write_course
from tutor.course.course import open_course
from tutor.progress import Progress
from tutor.render.screen.palette import THEMES, style_of

OPENING = {
    "map": ["m"],
    "glossary": ["g"],
    "help": ["?"],
    "listing": ["c"],
    "experiments": ["x"],
    "targets": ["up", "up", "="],
    "models": ["down", "down", "down", "="],
}
every_overlay = pytest.mark.parametrize("keys", OPENING.values(), ids=OPENING)


async def open_each(app):
    """Open the overlays in turn, in the lab."""
    for keys in OPENING.values():
        app.ui.knob = "n"
        await app.press(*keys)
        assert app.is_in_overlay
        yield
        await app.press("escape")


@pytest.mark.parametrize(
    ("step", "keys"),
    [
        pytest.param("overfitting", "] ] m", id="map"),
        pytest.param("overfitting", "m n o i s e", id="map searched"),
        pytest.param("overfitting", "g", id="glossary"),
        pytest.param("overfitting", "?", id="help"),
        pytest.param("lab", "c", id="listing"),
        pytest.param("lab", "x", id="experiments"),
        pytest.param("lab", "down down down =", id="models"),
        pytest.param("lab", "up up = s i n ( x enter", id="bad target"),
        pytest.param("lab", "x p e n g enter up up =", id="ticks"),
    ],
)
async def test_screen(step, keys, snapshot):
    async with running(study_at(BUNDLED, step)) as app:
        await app.press(*keys.split())
        box = app.app.screen.box.region  # the lesson round a dialog has snapshots of its own
        rows = [strip.crop(box.x, box.right).text for strip in app.strips[box.y : box.bottom]]
        bottom = app.screen.split("\n")[-2 if app.ui.notice else -1 :]
        assert "\n".join(row.rstrip() for row in [*rows, *bottom]) == snapshot


@pytest.mark.parametrize("theme", THEMES)
async def test_every_cell_has_the_themes_colours(lab, theme):
    def number(colour):
        return colour and colour.number

    base = style_of("", theme)
    inks = {
        number(style_of(role, theme).color) for role in ("", "accent", "warn", "fit", "good", "code", "bad", "muted")
    }
    async with running(lab, theme=theme) as app:
        async for _ in open_each(app):
            segments = [segment for strip in app.strips for segment in strip if segment.text]
            assert {number(segment.style.bgcolor) for segment in segments} == {number(base.bgcolor)}
            assert {number(segment.style.color) for segment in segments if segment.text.strip()} <= inks


@every_overlay
async def test_it_follows_a_resize_and_is_deaf_while_too_small(lab, keys):
    async with running(lab) as app:
        before = await app.press(*keys)
        assert (await app.resize((120, 40))).split("\n")[39].startswith(" ↑ ↓")
        assert "too small: 40x10" in await app.resize((40, 10))
        await app.press("z", "down", "enter", "escape")
        await app.resize((1, 1))
        await app.resize((80, 24))
        assert app.screen == before


@every_overlay
async def test_ctrl_c_quits(lab, keys):
    async with running(lab) as app:
        await app.press(*keys, "ctrl+c")
    assert app.app.return_code == 0


async def test_a_paste_is_never_keys_and_one_too_long_is_refused(lab):
    async with running(lab) as app:
        async for _ in open_each(app):
            screen = await app.paste("q\n\x1b[2J[b]")
            if "search ▸" in screen:
                assert r"search ▸ q \x1b[2J[b]" in screen
                assert "the limit is 2,000" in await app.paste("x" * 2500)
            assert app.is_in_overlay


async def test_an_authors_words_stay_text(tmp_path):
    words = "[red]T[/] [@click=app.quit]y"
    write_course(tmp_path, f'title = "{words}\\u001b[2J"', "course.toml")
    text = f'# {words}\x1b[2J\n## {words}\x07\n```glossary\n"{words}" = "{words}\\u009b31m"\n```'
    async with running(study_at(open_course(write_course(tmp_path, text)), "sample")) as app:
        for keys, count in ((["m"], 3), (["escape", "g"], 2)):
            screen = await app.press(*keys)
            assert screen.count(words) == count
            assert screen.replace("\n", "").isprintable()


async def test_unsaved_work_is_still_said(sample, home):
    study = study_at(sample, "lab", Progress.open("sample"))
    home.write_text("in the way")
    study.open("sample")
    study.open("lab")
    async with running(study) as app:
        async for _ in open_each(app):
            assert app.screen.count("Your work is not saved") == 1
