import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.core.errors import TutorError
from tutor.core.text import printable
from tutor.progress import Progress, Standing
from tutor.progress.events import Event
from tutor.progress.logfile import Log, decode, encode, encode_events
from tutor.progress.owner import Owner

# Every later tutor must read these files as these tests do. Add a file for a new version; never edit one.
VERSION_1 = (Path(__file__).parent / "export-v1.jsonl").read_bytes()
VERSION_2 = (Path(__file__).parent / "export-v2.jsonl").read_bytes()
OWNER = Owner("course", "ann")
EVENT = Event(1, "a", "2027-01-02T09:30:00Z", "answer", "a/b/c", "σ²", True, True)


def test_version_1_keeps_its_meaning():
    log = decode(VERSION_1, "sample")
    progress = Progress.in_memory()
    progress.merge(log.events)
    assert (log.owner, log.damage) == (Owner("sample", "Zoë", student=True, can_run_code=False), "")
    assert progress.standings() == {
        "risk/loss/pick": Standing("solved", 2, 1, "The training risk", True),
        "risk/loss/floor": Standing("revealed"),
        "risk/loss/guess": Standing("answered", 1, 0, "It falls to zero", False),
        "risk/loss/why": Standing("answered", 1, 0, "Noise adds σ².", None),
    }
    assert (progress.place, progress.preference("theme")) == ("risk/loss", "light")
    assert progress.drafts("risk/loss/write") == ["def loss(y, f):\n    return 0\n"]
    assert decode(encode(log.owner, log.events), "sample") == log


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n", " \n\n"])
@pytest.mark.parametrize("ending", ["", "\r\n\r\n"])
def test_mail_and_notepad_change_nothing(encoding, newline, ending):
    resaved = (VERSION_1.decode().rstrip().replace("\n", newline) + ending).encode(encoding)
    assert decode(resaved, "sample") == decode(VERSION_1, "sample")


def test_another_encoding_is_damage_and_not_a_misreading():
    data = encode(OWNER, [EVENT._replace(text="é")]).decode().encode("cp1252")
    assert decode(data, "") == Log(OWNER, [], "line 2 cannot be read")


@given(st.text() | st.text('\x1b\x9b\x85\u2028\u202e\ufffd\udcff\r\n"\\\0'))
def test_any_text_comes_back_and_is_safe_to_print(text):
    owner, events = Owner(text, text), [EVENT._replace(text=text)]
    data = encode(owner, events)
    assert decode(data, "") == Log(owner, events)
    assert printable(data.decode()) == data.decode()


def test_an_append_torn_at_any_byte_is_not_damage():
    line = encode_events([EVENT._replace(id="b")])
    for length in range(len(line) - 1):
        assert decode(encode(OWNER, [EVENT]) + line[:length], "") == Log(OWNER, [EVENT])


def test_a_whole_file_cut_at_any_byte_is_damage():
    assert all(decode(VERSION_1[:length], "").damage for length in range(len(VERSION_1) - 1))


@pytest.mark.parametrize("field", [*Event._fields, "surprise"])
@pytest.mark.parametrize("value", [[], {}, 1.5])
def test_a_wrong_field_is_damage(field, value):
    line = json.dumps({**EVENT._asdict(), field: value}).encode()
    assert decode(encode(OWNER, [EVENT]) + line + b"\n", "") == Log(OWNER, [EVENT], "line 3 cannot be read")


@pytest.mark.parametrize("junk", [b"junk", b"\0\0\0", b"[" * 100_000, b"9" * 100_000, b"null"], ids=len)
def test_junk_at_the_end_is_damage(junk):
    assert decode(encode(OWNER, [EVENT]) + junk, "") == Log(OWNER, [EVENT], "line 3 cannot be read")


def test_a_newer_version_is_refused_whatever_else_it_holds():
    with pytest.raises(TutorError, match=r"^theirs: a newer tutor .* format 3.*; upgrade"):
        decode(b'{"format": "erm-tutor progress", "version": 3}\nanything', "theirs")


def test_version_2_keeps_its_meaning():
    log = decode(VERSION_2, "sample")
    progress = Progress.in_memory()
    progress.merge(log.events)
    assert (log.owner, log.damage) == (Owner("sample", "Zoë", student=False, can_run_code=False), "")
    assert progress.standings() == {
        "risk/loss/pick": Standing("solved", 2, 1, "The training risk", True),
        "risk/loss/floor": Standing("revealed"),
    }
    assert (progress.place, progress.preference("theme")) == ("risk/loss", "light")
    assert progress.drafts("risk/loss/why") == ["Noise adds σ²", "Because"]
    assert list(progress.looks("more/data").items()) == [(3, "degree=4"), (0, "degree=2")]
    assert encode_events(log.events) == VERSION_2.partition(b"\n")[2]


@pytest.mark.parametrize(("spelling", "count"), [(b"3", 1), (b"-1", 0), (b"1.5", 0), (b'"3"', 0), (b"true", 0)])
def test_an_event_keeps_its_round_and_one_with_a_bad_round_is_damage(spelling, count):
    event = Event(1, "a", "2027-01-02T09:30:00Z", "answer", "a/b/c", round=3, variant="seed=2", committed=True)
    data = encode(Owner("c", "ann", False, True), [event]).replace(b'"round": 3', b'"round": ' + spelling)
    log = decode(data, "file")
    assert (log.events, bool(log.damage)) == ([event][:count], not count)
