import errno
import fcntl
import os
import stat
import sys
from pathlib import Path

import pytest

from tutor.core.errors import TutorError
from tutor.progress import Progress, disk, store

QUESTION = "a/b/c"


def attempts():
    return Progress.open("course").standing(QUESTION).attempts


def answered(times=1):
    progress = Progress.open("course")
    for _ in range(times):
        progress.answer(QUESTION, "1", False)
    return progress


def files(home):
    return sorted(path for path in home.rglob("*") if path.is_file())


def before_next_call(monkeypatch, owner, name, interruption):
    original = getattr(owner, name)

    def interrupted(*arguments):
        monkeypatch.setattr(owner, name, original)
        interruption()
        return original(*arguments)

    monkeypatch.setattr(owner, name, interrupted)


def test_hundreds_of_launches_leave_few_files_and_no_old_visits(home):
    for launch in range(200):
        answered().visit(f"a/{launch % 3}")
        assert len(files(home)) <= store.MOST_FILES + 1
    assert attempts() == 200
    assert sum(path.read_text().count('"visit"') for path in files(home)) <= store.MOST_FILES + 3


def test_a_long_sitting_is_trimmed_at_the_next_launch(home, monkeypatch):
    monkeypatch.setattr(store, "SPARE_BYTES", 10**6)
    progress = Progress.open("course")
    for turn in range(2 * store.MOST_REPLACED_EVENTS):
        progress.visit(f"a/{turn % 2}")
    assert Progress.open("course").place == "a/1"
    assert [len(path.read_text().splitlines()) for path in files(home)] == [3]


@pytest.mark.parametrize("moment", ["_write", "_rename"])
def test_a_merge_in_the_middle_of_an_answer(monkeypatch, moment):
    monkeypatch.setattr(store, "MOST_FILES", 0)
    writer = answered()
    before_next_call(monkeypatch, disk, moment, attempts)
    writer.answer(QUESTION, "2", False)
    assert (attempts(), writer.take_warning()) == (2, None)


@pytest.mark.parametrize("moment", ["read_bytes", "unlink"])
def test_an_answer_in_the_middle_of_a_merge(monkeypatch, moment):
    monkeypatch.setattr(store, "MOST_FILES", 0)
    writer = answered()
    before_next_call(monkeypatch, Path, moment, lambda: writer.answer(QUESTION, "2", False))
    merger = Progress.open("course")
    assert merger.standing(QUESTION).attempts == (2 if moment == "read_bytes" else 1)
    assert (attempts(), merger.take_warning()) == (2, None)


def test_answers_wait_for_the_disk_and_visits_and_keys_do_not(monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(stat.S_ISDIR(os.fstat(file).st_mode)))
    progress = Progress.open("course")
    progress.visit("a/b")
    progress.visit("a/c")
    progress.save_draft(QUESTION, "1")
    assert synced == []
    progress.answer(QUESTION, "1", True)
    assert synced == [False, True]


def test_everything_is_private(home):
    answered()
    assert {stat.S_IMODE(path.stat().st_mode) for path in (home, *home.rglob("*"))} == {0o700, 0o600}


@pytest.mark.parametrize(("line", "left"), [(0, 3), (2, 2)])
def test_a_damaged_file_is_kept_aside_and_the_rest_counts(home, line, left):
    answered(3)
    [path] = files(home)
    lines = path.read_bytes().splitlines(keepends=True)
    lines[line] = b"\xff oops\n"
    path.write_bytes(b"".join(lines))
    progress = answered()
    [aside] = home.rglob("*.damaged")
    assert str(aside) in progress.take_warning()
    assert progress.take_warning() is None
    for _ in range(20):
        assert answered().take_warning() is None
    assert (attempts(), aside.read_bytes()) == (left + 21, b"".join(lines))


def test_a_damaged_file_never_replaces_an_earlier_one(home):
    answered()
    [path] = files(home)
    for junk in ("first", "second"):
        path.write_text(junk)
        Progress.open("course")
    assert {path.read_text() for path in home.rglob("*.damaged")} == {"first", "second"}


def test_a_newer_file_is_refused_by_name_and_nothing_is_touched(home, monkeypatch):
    answered()
    answered()
    monkeypatch.setattr(store, "MOST_FILES", 0)
    newer = files(home)[-1]
    newer.write_text(newer.read_text().replace('"version": 2', '"version": 3'))
    before = {path: path.read_bytes() for path in files(home)}
    with pytest.raises(TutorError, match="newer") as refusal:
        Progress.open("course")
    assert refusal.value.place == str(newer)
    assert {path: path.read_bytes() for path in files(home)} == before


def test_an_unreadable_file_is_named_and_left(home):
    answered()
    odd = files(home)[0].with_name("odd.jsonl")
    odd.symlink_to("nowhere")
    progress = Progress.open("course")
    assert str(odd) in progress.take_warning()
    assert (progress.standing(QUESTION).attempts, odd.is_symlink()) == (1, True)


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failing_disk_is_known_until_saving_catches_up(home, monkeypatch, code):
    write = disk._write

    def write_half(path, flags, data, sync):
        write(path, flags, data[: len(data) // 2], sync)
        raise OSError(code, os.strerror(code))

    progress = answered()
    with monkeypatch.context() as patch:
        patch.setattr(disk, "_write", write_half)
        for _ in range(3):
            progress.answer(QUESTION, "1", False)
        assert not progress.retry_save()
        assert (progress.save_error.errno, progress.standing(QUESTION).attempts) == (code, 4)
        assert (attempts(), len(files(home))) == (1, 1)
    progress.visit("a/b")
    assert (attempts(), progress.save_error, Progress.open("course").take_warning()) == (4, None, None)


def test_a_state_folder_that_is_a_file_is_left_alone(home):
    home.write_text("mine")
    progress = answered(2)
    assert progress.save_error
    assert home.read_text() == "mine"


def test_only_long_abandoned_unfinished_files_are_swept(home, monkeypatch):
    answered()
    old, new = (files(home)[0].with_name(name) for name in (".old.tmp", ".new.tmp"))
    old.touch()
    new.touch()
    os.utime(old, (0, 0))
    monkeypatch.setattr(store, "MOST_FILES", 0)
    assert (attempts(), old.exists(), new.exists()) == (1, False, True)


def test_a_merge_is_split_before_it_is_too_large_to_read(home, monkeypatch):
    monkeypatch.setattr(disk, "MOST_BYTES", 5000)
    for _ in range(store.MOST_FILES + 1):
        Progress.open("course").answer(QUESTION, "x" * 1000, False)
    assert attempts() == store.MOST_FILES + 1  # this launch merges
    assert 1 < len(files(home)) < store.MOST_FILES
    assert (attempts(), Progress.open("course").take_warning()) == (store.MOST_FILES + 1, None)


def test_one_tutor_never_grows_a_file_too_large_to_read(monkeypatch):
    monkeypatch.setattr(disk, "MOST_BYTES", 2000)
    progress = answered(50)
    assert (progress.save_error, attempts()) == (None, 50)


def test_an_event_too_large_to_read_is_unsaved_and_spoils_nothing(monkeypatch):
    monkeypatch.setattr(disk, "MOST_BYTES", 2000)
    progress = answered()
    progress.save_draft(QUESTION, "x" * 2000)
    assert progress.save_error.errno == errno.EFBIG
    assert (attempts(), Progress.open("course").take_warning()) == (1, None)
    progress.save_draft(QUESTION, "x")
    assert (progress.save_error, Progress.open("course").draft(QUESTION)) == (None, "x")


def test_on_macos_the_drive_is_flushed_too(monkeypatch):
    requests = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, request: requests.append(request))
    answered()
    assert requests == [51, 51]  # the file, and its folder
