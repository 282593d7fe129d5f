import csv
import re
import stat

import pytest

from tutor.core.errors import TutorError
from tutor.frontends.classroom import class_list
from tutor.frontends.classroom.addresses import Certificate, find_site
from tutor.frontends.classroom.class_list import ClassList

PAGE = "https://example.edu/"


@pytest.fixture
def logins(tmp_path):
    """Starts on a roster as the server does, and gives the rows of logins.csv by user."""

    def start(roster="name,id\nAnn,007\nZoë,012\n=1+1,1-2\n", page=PAGE):
        (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
        ClassList(tmp_path / "roster.csv", page, print).close()
        with (tmp_path / "logins.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["user"]: row for row in csv.DictReader(file)}

    return start


def test_the_file_is_private_and_safe_in_a_spreadsheet(logins, tmp_path, home):
    rows = logins()
    assert [(row["name"], user) for user, row in rows.items()] == [
        ("Ann", "id007"),
        ("Zoë", "id012"),
        ("'=1+1", "id1-2"),
    ]
    assert (tmp_path / "logins.csv").read_bytes().startswith(b"\xef\xbb\xbfname,user,password,link\n")
    (tmp_path / "logins.csv").chmod(0o644)
    assert logins() == rows
    for path in (tmp_path / "logins.csv", *home.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_secrets_are_random(logins, tmp_path):
    rows = [*logins().values()]
    (tmp_path / "logins.csv").unlink()
    rows += logins().values()
    assert len({row["password"] for row in rows}) == len({row["link"] for row in rows}) == 6
    for row in rows:
        assert re.fullmatch("([a-z]{4}-){3}[a-z]{4}", row["password"])
        assert re.fullmatch(PAGE + "#[0-9a-f]{40}", row["link"])


def test_logins_outlast_a_changed_roster_and_a_new_address(logins):
    before = logins("Ann\nBob\n")
    after = logins("Cy\nAnn\n", page="https://example.edu/new/")
    assert list(after) == ["cy", "ann"]
    assert after["ann"]["link"] == before["ann"]["link"].replace("/#", "/new/#")
    assert logins("Ann\nBob\n") == before


def test_emptying_a_password_in_a_spreadsheet_replaces_that_login_alone(logins, tmp_path):
    before = logins()
    path = tmp_path / "logins.csv"
    text = path.read_text(encoding="utf-8-sig").replace(before["id007"]["password"], "")
    path.write_text(text.replace(",", ";"), encoding="cp1252", newline="\r\n")
    after = logins()
    assert [column for column in after["id007"] if after["id007"][column] != before["id007"][column]] == [
        "password",
        "link",
    ]
    assert after["id012"] == before["id012"]


@pytest.mark.parametrize("change", ["chosen", "copied", "emptied"])
def test_a_spoilt_file_is_refused_and_left_alone(logins, tmp_path, change):
    ann, zoe, _ = (row["password"] for row in logins().values())
    path = tmp_path / "logins.csv"
    text = path.read_text(encoding="utf-8")
    spoilt = {"chosen": text.replace(ann, "secret"), "copied": text.replace(ann, zoe), "emptied": ""}[change]
    path.write_text(spoilt, encoding="utf-8")
    with pytest.raises(TutorError, match=r"logins\.csv") as refusal:
        logins()
    assert zoe not in str(refusal.value)
    assert path.read_text(encoding="utf-8") == spoilt


def test_secrets_are_compared_in_constant_time_whoever_is_named(logins, tmp_path, monkeypatch):
    ann = logins()["id007"]
    compared = []
    monkeypatch.setattr(class_list, "compare_digest", lambda *pair: compared.append(pair) or pair[0] == pair[1])
    people = ClassList(tmp_path / "roster.csv", PAGE, print)
    assert people.with_password("ID007", ann["password"]).name == "Ann"
    assert people.with_password("no-one", "-" * 19) is None
    assert [len(secret) for _, secret in compared] == [19, 19]
    assert people.with_token(ann["link"][-40:]).name == "Ann"
    assert len(compared) == 2 + 3
    people.close()


@pytest.mark.parametrize(
    ("host", "names", "page"),
    [
        ("192.0.2.1", ["*.example.edu", "lab.example.edu"], "https://lab.example.edu:8022/"),
        ("ml.example.edu", ["example.edu", "*.example.edu"], "https://ml.example.edu:8022/"),
        ("2001:db8::1", ["2001:db8::1"], "https://[2001:db8::1]:8022/"),
    ],
)
def test_links_use_a_name_that_the_certificate_is_good_for(host, names, page):
    site = find_site(host, 8022, Certificate(None, names), url=None)
    assert site.page == page
    assert site.allows_host(page.split("/")[2])
    assert not site.allows_host("example.edu.other.example")
