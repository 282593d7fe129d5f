"""Editing and running code, in the app and on a real terminal."""

import asyncio
import errno
import random
import shlex
import sys

import pytest
from textual import events

from tests.app import running
from tests.courses import study_at, write_course
from tests.exercises import LESSON, RIGHT, RISK, is_cleared_up, spinning
from tests.pty import TUTOR, Terminal
from tutor.core.text import text_of
from tutor.course.course import open_course
from tutor.course.questions.code import MAX_LENGTH
from tutor.frontends.tui import editor_screen
from tutor.frontends.tui.app import TutorApp
from tutor.frontends.tui.code_area import CodeArea
from tutor.frontends.tui.surface import StyledLines
from tutor.progress import Progress
from tutor.progress.store import Store
from tutor.render.screen.frame import compose
from tutor.study import Study

BODY = "np.mean((guesses - y) ** 2)"


@pytest.fixture
def folder(tmp_path):
    return write_course(tmp_path / "course", LESSON, "code.md")


@pytest.fixture
def study(folder):
    return study_at(open_course(folder), "code/risk")


@pytest.fixture
def terminal(folder):
    return lambda *more, **env: Terminal([*TUTOR, "--lessons", folder, *more, "open", "code/risk"], (80, 24), env)


def screen(app):
    return "\n".join(map(text_of, compose(app.ui)))


def saved_draft():
    return Progress.open("course", None).draft(RISK)


async def burst(pilot, *keys):
    """All at once, as they come over a slow link."""
    for key in keys:
        pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
    await pilot.pause()


async def paste(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await pilot.pause()


def code_in(app):
    return app.screen.area.text


def footer_of(app):
    footer = app.screen.query(StyledLines).last()
    return "\n".join(footer.render_line(y).text for y in range(footer.size.height))


def save_from_elsewhere(*drafts):
    for draft in drafts:
        Progress.open("course", None).save_draft(RISK, draft)


def reopened(folder):
    return study_at(open_course(folder), "code/risk", Progress.open("course", None))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


async def test_a_burst_of_keys_lands_in_order_on_both_sides_of_the_editor(study):
    async with TutorApp(study).run_test() as pilot:
        await burst(pilot, *"eqx", "backspace", *"nd", "left", "s", "escape", "d")
        await until(lambda: study.live.settings["degree"] == 4)
    assert study.progress.draft(RISK) == "def risk(guesses, y):\n    return qnsd\n"
    assert study.live.settings["n"] == 30


@pytest.mark.parametrize("size", [(80, 24), (60, 18)])
async def test_a_wrong_run_stays_in_the_editor_with_its_case_and_a_right_one_leaves(study, size):
    async with running(study, size) as user:
        await user.press("e")
        assert "nothing of yours to run" in await user.press("ctrl+r")
        await user.paste("1")
        await user.press("ctrl+r")
        await until(lambda: "Not quite" in user.screen)
        last_line = user.ui.attempt.verdict.reply.splitlines()[-2]
        assert all(words in user.screen for words in ("return 1", last_line[:50], "ctrl+r run"))
        assert "Running" not in user.screen
        await user.press("backspace")
        await user.paste(BODY)
        await user.press("ctrl+r")
        await until(lambda: not user.is_in_overlay)
        assert "Right." in await user.send()


async def test_indenting(study):
    study.progress.save_draft(RISK, "a")
    async with TutorApp(study).run_test() as pilot:
        keys = ["e", ":", "enter", "b", "enter", "tab", "c", "enter", "backspace", "d", "enter", "e", "shift+tab"]
        await burst(pilot, *keys, "escape", "d")
        await until(lambda: study.live.settings["degree"] == 4)
    assert study.progress.draft(RISK) == "a:\n    b\n        c\n    d\ne"


async def test_a_block_is_indented_and_dedented_in_one_step(study):
    study.progress.save_draft(RISK, "a\n  b\nc")
    async with TutorApp(study).run_test() as pilot:
        await burst(pilot, "e", "home", "shift+up", "shift+up", "tab", "tab")
        assert code_in(pilot.app) == "        a\n          b\nc"
        await burst(pilot, "ctrl+z")
        assert code_in(pilot.app) == "    a\n      b\nc"
        await burst(pilot, "shift+tab", "shift+tab")
        assert code_in(pilot.app) == "a\nb\nc"


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (120, 40)])
async def test_undo_and_redo_work_as_the_scroll_bar_comes_and_goes(study, size):
    async with TutorApp(study).run_test(size=size) as pilot:
        await burst(pilot, "e")
        starter = code_in(pilot.app)
        await paste(pilot, "x = 1\n" * 50)
        pasted = code_in(pilot.app)
        assert pilot.app.screen.area.show_vertical_scrollbar
        for keys, text in [
            (["ctrl+z"], starter),
            (["ctrl+y"], pasted),
            (["f7", "delete"], ""),
            (["ctrl+z"], pasted),
            (["ctrl+y"], ""),
        ]:
            await burst(pilot, *keys)
            assert code_in(pilot.app) == text


@pytest.mark.parametrize("seed", range(3))
async def test_random_editing_never_crashes_and_can_all_be_undone(folder, seed):
    save_from_elsewhere("old\n" * 30, "a = 1")
    chance = random.Random(seed)
    bound = [key for binding in CodeArea.BINDINGS for key in binding.key.split(",") if key != "ctrl+c"]
    keys = [*bound, *"ab (:)漢", "ctrl+o", *["ctrl+z", "ctrl+y"] * 8]
    pastes = ["x = 1\n" * 9, "y\r\n" * 40, "long " * 90, "\tif a:\n\t\tb\x1b[2J", "é\u0302漢\x0c\u2028", ""]
    async with TutorApp(reopened(folder)).run_test(size=(60, 18)) as pilot:
        await burst(pilot, "e")
        area = pilot.app.screen.area
        for _ in range(25):
            pilot.app.post_message(events.Paste(chance.choice(pastes)))
            await burst(pilot, *chance.choices(keys, k=12))
            if chance.random() < 0.2:
                await pilot.resize_terminal(*chance.choice([(60, 18), (80, 24), (20, 6), (3, 2), (100, 50)]))
            assert ["".join(sections) for sections in area.wrapped_document.lines] == area.text.split("\n")
        await burst(pilot, *["ctrl+z"] * len(area.history.undo_stack))
        assert area.text == "a = 1"


async def test_a_paste_past_the_limit_is_refused_whole(study):
    async with TutorApp(study).run_test() as pilot:
        await burst(pilot, "e", "a")
        before = code_in(pilot.app)
        await paste(pilot, "x" * MAX_LENGTH)
        await until(lambda: "longer than 20,000 characters" in footer_of(pilot.app))
        assert code_in(pilot.app) == before
        await burst(pilot, "b")
        await until(lambda: "longer" not in footer_of(pilot.app))


async def test_every_kept_draft_comes_back_in_turn_and_none_is_lost(folder):
    save_from_elsewhere("oldest", "\tolder", "latest")
    async with TutorApp(reopened(folder)).run_test(size=(60, 18)) as pilot:
        await burst(pilot, "e")
        assert "ctrl+o other drafts" in footer_of(pilot.app)
        await burst(pilot, "!")
        seen = []
        for _ in range(4):
            await burst(pilot, "ctrl+o")
            seen.append(code_in(pilot.app))
        assert seen == ["latest", "    older", "oldest", "latest!"]
        await until(lambda: "Draft 1 of 4" in footer_of(pilot.app))
        await burst(pilot, "ctrl+z", "?", "ctrl+z")
        assert code_in(pilot.app) == "oldest"
    assert saved_draft() == "oldest"
    assert set(Progress.open("course", None).drafts(RISK)) == {"oldest", "\tolder", "latest", "latest!"}


async def test_other_drafts_are_not_offered_when_there_are_none(study):
    async with TutorApp(study).run_test() as pilot:
        await burst(pilot, "e", "a", "ctrl+o")
        await until(lambda: "No other draft" in footer_of(pilot.app))
        assert "ctrl+o" not in footer_of(pilot.app)
        assert code_in(pilot.app).endswith("return a\n")


async def test_unsaved_work_is_shown_for_as_long_as_it_is(folder, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(editor_screen, "SAVE_AFTER", 0.01)
    monkeypatch.setattr(editor_screen, "RETRY_AFTER", 0.01)
    async with TutorApp(reopened(folder)).run_test() as pilot:
        await burst(pilot, "e")
        with monkeypatch.context() as full_disk:
            full_disk.setattr(Store, "add", fail)
            await burst(pilot, "a")
            await until(lambda: "not saved (No space left" in footer_of(pilot.app))
            await burst(pilot, "b")
            assert "not saved" in footer_of(pilot.app)
        await until(lambda: "not saved" not in footer_of(pilot.app))


async def test_the_draft_is_saved_when_typing_stops_and_when_the_app_ends(study, monkeypatch):
    saves = []
    monkeypatch.setattr(study.progress, "save_draft", lambda _, text: saves.append(text.split()[-1]))
    async with TutorApp(study).run_test() as pilot:
        await burst(pilot, "e", *"first")
        await until(lambda: saves)
        await burst(pilot, *"ly")
    assert saves == ["first", "firstly"]


async def test_a_reply_is_scrolled_into_view_from_its_start(study):
    study.progress.save_draft(RISK, "def risk(guesses, y):\n" + "    print(y)\n" * 20 + "    raise OSError('so ' * 99)")
    async with TutorApp(study).run_test() as pilot:
        await burst(pilot, "enter", "enter", "enter")
        await until(lambda: study.quiz.attempt.verdict)
        await pilot.app.workers.wait_for_complete()
        assert "Not quite" in screen(pilot.app)
        assert "line 22" in screen(pilot.app)
    assert study.progress.standing(RISK).attempts == 1


async def test_the_starter_is_not_held_against_anyone(study):
    async with TutorApp(study).run_test() as pilot:
        await burst(pilot, "enter", "enter")
        assert "nothing of yours" in screen(pilot.app)
    assert study.progress.standing(RISK).status is None


@pytest.mark.parametrize(("keys", "status"), [("]", "solved"), ("][", "solved"), ([*"hhy", "enter"], "revealed")])
async def test_going_on_while_code_runs_is_harmless(study, tmp_path, keys, status):
    gate = tmp_path / "gate"
    study.progress.save_draft(
        RISK, f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(.01)\n{RIGHT}"
    )
    async with TutorApp(study).run_test() as pilot:
        await burst(pilot, "enter", "enter")
        assert "Running your code" in screen(pilot.app)
        await burst(pilot, *keys)
        step, attempt = study.step, study.quiz.attempt
        gate.touch()
        await pilot.app.workers.wait_for_complete()
        assert (study.step, study.quiz.attempt, study.live.overlay) == (step, attempt, None)
        assert ("'Risk' passed" in screen(pilot.app)) == (status == "solved")
    assert study.progress.standing(RISK).status == status


@pytest.mark.parametrize("keys", [["e"], ["E"], ["enter", "enter"], ["enter", "e"]])
async def test_a_shared_account_can_neither_edit_nor_run(folder, tmp_path, monkeypatch, keys):
    mark = tmp_path / "ran"
    monkeypatch.setenv("EDITOR", shlex.join(["touch", str(mark)]))
    study = Study(open_course(folder), Progress.in_memory("ann"))
    study.open("code/risk")
    study.progress.save_draft(RISK, f"open({str(mark)!r}, 'w')")
    async with TutorApp(study).run_test() as pilot:
        await burst(pilot, *keys)
        await pilot.app.workers.wait_for_complete()
        assert len(pilot.app.screen_stack) == 1
        assert "not available" in screen(pilot.app)
    assert not mark.exists()


@pytest.mark.parametrize(("editor", "words"), [("", "nor $EDITOR is set"), ("no-such", "find the"), ("a '", "quotes")])
async def test_an_unusable_editor_gets_a_notice(study, monkeypatch, editor, words):
    monkeypatch.setenv("EDITOR", editor)
    async with TutorApp(study).run_test() as pilot:
        await burst(pilot, "E")
        assert words in screen(pilot.app)


@pytest.mark.parametrize(("more", "env"), [((), {}), (("--ascii",), {"NO_COLOR": "1"})])
def test_on_a_terminal_the_screen_comes_back_whole(terminal, more, env):
    with terminal(*more, **env) as user:
        user.wait_for("train")
        user.send("\r")
        user.wait_for("e edit")
        before = user.text()
        user.send("e")
        user.wait_for("mean squared error", r"2 +return \.\.\.", "ctrl.r run")
        user.send("\x1b")
        user.wait_until(lambda: user.text() == before)
        user.send(f"e\x1b[200~{BODY}\x1b[201~\x12")
        user.wait_for("Right", "That is train")
        user.send("e  # more\x03")
        assert user.wait_for_exit() == 0
        assert not more or user.raw.isascii()
    assert saved_draft() == RIGHT.rstrip() + "  # more\n"


def test_on_a_terminal_alt_keys_edit_by_words_and_never_leave(terminal):
    with terminal() as user:
        user.wait_for("train")
        user.send("eone two three four\x1bb\x1b[1;3D\x1b\x7f\x1bd2\x1bq\x1b\r\x1b[1;3A\x1bf!")
        user.wait_for("return one 2 four!", "ctrl.r run")
        user.send("\x03")
        assert user.wait_for_exit() == 0


@pytest.mark.parametrize(("status", "notice"), [(0, "Saved"), (3, "status 3")])
def test_what_an_outside_editor_saves_is_kept(terminal, tmp_path, status, notice):
    editor = tmp_path / "my editor.py"
    editor.write_text(
        "import sys\npath = sys.argv[-1]\ntext = open(path).read().replace('...', input('body? '))\n"
        f"open(path, 'w').write(text)\nsys.exit({status})"
    )
    with terminal(VISUAL=shlex.join([sys.executable, str(editor), "; false"]), EDITOR="false") as user:
        user.wait_for("train")
        user.send("E")
        user.wait_for(r"body\?")
        user.send(BODY + "\r")
        user.wait_for(notice, "return np.mean", "Code . Risk", "train")
        user.send("\r")
        user.wait_for("Right")
    assert saved_draft() == RIGHT


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_quitting_stops_running_code(terminal, tmp_path):
    note = tmp_path / "note"
    Progress.open("course", None).save_draft(RISK, spinning(note))
    with terminal() as user:
        user.wait_for("train")
        user.send("\r\r")
        user.wait_until(note.exists)
        user.send("q")
        assert user.wait_for_exit() == 0
        user.hang_up()
    assert b"Traceback" not in user.raw
    asyncio.run(until(lambda: is_cleared_up(note)))
    assert Progress.open("course", None).standing(RISK).status is None
