from pathlib import Path

import pytest

from tests.progress.sample_course import FLOOR, FOLDER, GOAL, GUESS, PICK, WHY, contents, edited_copy, tutor
from tutor.authoring import scaffold
from tutor.course.course import open_course
from tutor.frontends.classroom.board.app import BoardApp
from tutor.frontends.classroom.board.state import BoardState
from tutor.frontends.classroom.board.survey import ClassSurvey
from tutor.frontends.classroom.presence import Visit, VisitRecord
from tutor.progress import Progress, disk
from tutor.progress.exports import write_export
from tutor.render.screen.writer import LineWriter

SLIP = ('value = "noise**2"', 'value = "noise**2"\nwrong = [{ value = "noise", reply = "Square it." }]')
VARY = ("at = { noise = 0.5 }", "vary = { noise = [0.2, 0.5] }")
NAMES = ("Zoë", "[b]bo\x1b[2J", "cyrus", "dinah")


def student(name, step="risk/loss"):
    progress = Progress.open("sample", name)
    progress.visit(step)
    return progress


@pytest.fixture
def pupils(clock):
    zoe, bo, cyrus, dinah = map(student, NAMES)
    dinah.reveal(PICK)
    clock.pass_by(hours=3)
    for progress in (zoe, bo, cyrus):
        progress.visit("risk/start")
        progress.visit("risk/loss")
    clock.pass_by(minutes=2)
    zoe.answer(PICK, "The training risk", True)
    zoe.answer(WHY, "I am Zoë", None, graded=False)
    zoe.visit("more/data")
    cyrus.answer(PICK, "Neither", False)
    cyrus.answer(PICK, "The training risk", True)
    for _ in range(3):
        bo.answer(PICK, "Neither", False)
    clock.pass_by(minutes=1)
    return zoe, bo, cyrus, dinah


def board_app(glyphs="braille"):
    return BoardApp(BoardState(ClassSurvey(open_course(FOLDER), []), LineWriter(glyphs)))


def screen_of(app):
    return "\n".join(app.surface.render_line(row).text.rstrip() for row in range(app.size.height))


def split(question, *words, course=FOLDER):
    return tutor("watch", "--question", question, *words, course=course).out.splitlines()


def stuck(survey):
    survey.refresh()
    return [(one.user, one.trouble.question.id) for one in survey.students if one.trouble]


@pytest.mark.parametrize(("size", "glyphs"), [((80, 24), "braille"), ((120, 40), "braille"), ((60, 12), "ascii")])
async def test_each_view(pupils, snapshot, size, glyphs):
    app = board_app(glyphs)
    async with app.run_test(size=size) as pilot:
        screens = [screen_of(app)]
        for keys in (["tab"], ["enter"], ["r", "f"]):
            await pilot.press(*keys)
            screens.append(screen_of(app))
    assert "\n=====\n".join(screens) == snapshot
    assert glyphs != "ascii" or "".join(screens).isascii()


async def test_it_follows_the_class_and_the_selection_follows_its_student(pupils, clock, home):
    app = board_app()
    async with app.run_test() as pilot:
        await pilot.press("down", "down")
        assert app.board.student.user == "Zoë" and "3 of 4 on, 1 stuck" in screen_of(app)
        student("abe")
        clock.pass_by(minutes=9)
        before = contents(home)
        app.catch_up()
        assert app.board.student.user == "Zoë" and "4 of 5 on, 3 stuck" in screen_of(app)
        await pilot.press("q")
    assert (app.exit_code, contents(home)) == (0, before)


async def test_no_key_brings_a_name_or_an_unasked_answer_to_the_split(pupils):
    app = board_app()
    async with app.run_test() as pilot:
        await pilot.press("enter", "r")
        assert "✓ a) The training risk" in screen_of(app)
        for key in ("right", "right", "f", "right", "end", "right", "right", "left", "escape", "escape", "enter"):
            await pilot.press(key)
            assert not any(word in screen_of(app) for word in ("Zo", "[b]", "cyrus", "dinah", "✓", "Solution"))
        await pilot.resize_terminal(10, 3)
        assert "The" in screen_of(app)


def test_with_no_terminal_it_prints_once(pupils):
    assert tutor("watch") == tutor("watch", "--plain")
    assert tutor("watch").out.splitlines() == [
        "A sample: 3 of 4 on, 1 stuck.",
        r"[b]bo\x1b[2J: on for 3 min, at 1.2 Loss for 3 min. Stuck on risk/loss/pick: 3 wrong.",
        "cyrus: on for 3 min, at 1.2 Loss for 3 min.",
        "Zoe: on for 3 min, at 2.1 Data for 1 min.",
        "dinah: off, last seen 3 h ago at 1.2 Loss.",
        "risk/loss/pick: 4 tried, 1 right first time.",
        "risk/loss/why: 1 tried.",
    ]


def test_bad_input_is_named(tmp_path):
    (tmp_path / "essay").write_text("Dear all")
    for words in ([tmp_path / "missing"], [tmp_path / "essay"], ["--question", "risk/no/such"], ["--reveal"]):
        code, _, err = tutor("watch", *words)
        assert (code, err.count("\n")) == (2, 1)
    assert tutor("watch") == (0, "A sample: 0 of 0 on, 0 stuck.\n", "")


def test_what_stuck_means(clock):
    student("idle")
    student("reader", "risk/start")
    student("hinted").hint(FLOOR)
    worker = student("worker")
    survey = ClassSurvey(open_course(FOLDER), [])
    clock.pass_by(minutes=4, seconds=59)
    worker.answer(PICK, "Neither", False)
    assert stuck(survey) == []
    clock.pass_by(seconds=1)
    worker.answer(PICK, "The training risk", True)
    assert stuck(survey) == [("hinted", FLOOR)]
    clock.pass_by(minutes=5)
    assert stuck(survey) == [("hinted", FLOOR), ("idle", PICK)]
    for _ in range(3):
        worker.answer(PICK, "Neither", False, round=1)
    assert ("worker", PICK) in stuck(survey)
    worker.reveal(PICK, round=1)
    clock.pass_by(minutes=15)
    assert stuck(survey) == []  # the one was practising, and the others have left


def test_a_server_says_who_is_on(clock):
    student("alee", "more/data")
    clock.pass_by(hours=1)
    record = VisitRecord()
    visits = [("sample", "alee"), ("sample", "alee-2"), ("another", "cy")]
    record.write(Visit(course, user, "Ann Lee", "ssh", since=clock()) for course, user in visits)
    survey = ClassSurvey(open_course(FOLDER), [])
    assert stuck(survey) == []
    clock.pass_by(minutes=45)
    assert tutor("watch").out.splitlines()[1:] == [
        f"alee: Ann Lee: on for 45 min, at 2.1 Data for 45 min. Stuck on {GOAL}: no try.",
        "alee-2: Ann Lee: on for 45 min, at no step for 45 min.",
    ]
    student("alee")
    record.close()
    survey.refresh()
    assert [(one.name, one.seconds_on) for one in survey.students] == [("Ann Lee", None)]


def test_only_what_has_changed_is_read_again(pupils, home, tmp_path, monkeypatch):
    write_export(pupils[0], tmp_path / "export")
    again = student("cyrus")
    survey = ClassSurvey(open_course(FOLDER), [home, tmp_path / "export"])
    before = dict(survey.work)
    read = []
    read_whole = disk.read_whole
    monkeypatch.setattr(disk, "read_whole", lambda path: read.append(path) or read_whole(path))
    survey.refresh()
    assert read == []
    again.answer(FLOOR, "0.25", True)
    survey.refresh()
    assert len(read) == 1
    assert [user for user, work in survey.work.items() if work is not before[user]] == ["cyrus"]


def test_numbers_split_by_the_right_value_slips_and_common_values(tmp_path):
    course = edited_copy(tmp_path / "course", SLIP)
    for index, given in enumerate(["0.25", "0.251", "0.25", "0.5", "0.499", "0.5", "0.5", "0.33333", "0.3333", "7"]):
        student(f"s{index}").answer(FLOOR, given, False)
    assert split(FLOOR, course=course)[2:] == ["4 (40%): 0.5", "3 (30%): 0.25", "2 (20%): 0.3333", "1 (10%): 7"]
    assert split(FLOOR, "--reveal", course=course)[2:6] == [
        "Solution: 0.25",
        "4 (40%): 0.5",
        "Square it.",
        "3 (30%): (right) 0.25",
    ]
    for index in range(3):
        student(f"t{index}").answer(FLOOR, f"8{index}", False)
    assert split(FLOOR, course=course)[-1] == "2 (15%): Other answers"


def test_different_variants_split_by_right_and_wrong(tmp_path):
    course = edited_copy(tmp_path / "course", SLIP, VARY)
    for index, (given, noise) in enumerate([("0.04", 0.2), ("0.25", 0.5), ("0.2", 0.2), ("0.5", 0.5), ("0.25", 0.2)]):
        student(f"s{index}").answer(FLOOR, f"{given} (for noise={noise})", False, variant=f"noise={noise}")
    assert split(FLOOR, course=course)[3:] == [
        "2 (40%): Right",
        "2 (40%): Wrong, by slip 1",
        "1 (20%): Wrong in other ways",
    ]


def test_predictions_sentences_and_goals():
    ann = student("ann")
    ann.answer(GUESS, "It levels off", True, graded=False)
    ann.answer(WHY, "ann says so", None, graded=False)
    ann.compare(WHY, had_it=False)
    ann.answer(GOAL, "n=1000", True)
    student("bo").answer(GUESS, "An old option", False, graded=False)
    assert split(GUESS)[2:] == [
        "0 (0%): a) It falls to zero",
        "1 (50%): b) It levels off",
        "1 (50%): An option that has since been changed",
    ]
    assert split(WHY)[-1] == "1 (100%): Say that they missed it"
    assert split(GOAL)[2:] == ["1 (100%): Reached it"]


def test_formulas_split_by_meaning_and_commits_by_settings():
    course = Path(scaffold.__file__).with_name("template")
    slope = "first-lesson/a-derivation/slope"
    choose = "first-lesson/questions-that-never-run-out/choose"
    formulas = ["4c - 2y_1 - 2y_2", "2(c - y_1) + 2(c - y_2)", "4c - 2y_1 - 2y_2", "2c - y_1 - y_2", "c"]
    for index, (formula, degree) in enumerate(zip(formulas, [1, 1, 1, 4, 4], strict=True)):
        tutor("--student", f"s{index}", "answer", slope, formula, course=course)
        tutor("--student", f"s{index}", "answer", choose, f"degree={degree}", course=course)
    assert split(slope, "--reveal", course=course)[3:] == [
        "3 (60%): (right) 4c - 2y_1 - 2y_2",
        "1 (20%): 2c - y_1 - y_2",
        "Each square brings down a 2.",
        "1 (20%): c",
    ]
    assert split(choose, "--reveal", course=course)[-2:] == ["3 (60%): degree=1", "2 (40%): (right) degree=4"]
