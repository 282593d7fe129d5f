"""Editing and running code, in the app and on a real terminal."""

import asyncio
import shlex
import sys

import pytest
from textual import events

from tests.courses import study_at, write_course
from tests.exercises import LESSON, RIGHT, RISK, is_cleared_up, spinning
from tests.pty import TUTOR, Terminal
from tutor.core.text import text_of
from tutor.course.course import open_course
from tutor.frontends.tui.app import TutorApp
from tutor.progress import Progress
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


async def test_indenting(study):
    study.progress.save_draft(RISK, "a")
    async with TutorApp(study).run_test() as pilot:
        keys = ["e", ":", "enter", "b", "enter", "tab", "c", "enter", "backspace", "d", "enter", "e", "shift+tab"]
        await burst(pilot, *keys, "escape", "d")
        await until(lambda: study.live.settings["degree"] == 4)
    assert study.progress.draft(RISK) == "a:\n    b\n        c\n    d\ne"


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


@pytest.mark.parametrize(("keys", "status"), [("]", "solved"), ("][", "solved"), ("hh", "revealed")])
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
    study = Study(open_course(folder), Progress.in_memory(), "ann")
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
