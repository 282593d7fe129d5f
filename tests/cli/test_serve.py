"""What `serve` says when it can't start. A running server is tested in frontends/classroom."""

import socket
import subprocess
import sys

import pytest

from tests.classroom import REPOSITORY
from tutor.frontends.classroom.class_list import ClassList

EXTRA = ("aiohttp", "asyncssh", "cryptography", "textual_serve")


@pytest.fixture
def refusal(tmp_path, tutor_says, sample_folder):
    """Runs `serve` where it must not start, and gives its one line."""
    (tmp_path / "roster.csv").write_text("Ann\n")

    def run(*words, roster="roster.csv"):
        spare = ["--host", "127.0.0.1", "--port", "0", "--web-port", "0", "--lessons", sample_folder]
        code, said, errors = tutor_says("serve", tmp_path / roster, *spare, *words)
        assert (code, said, errors.count("\n")) == (2, "", 1)
        return errors

    return run


@pytest.mark.parametrize("option", ["--port", "--web-port"])
def test_a_busy_port(refusal, tmp_path, option):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert refusal(option, port) == f"port {port} is in use; stop what has it, or choose another with {option}\n"
    assert not (tmp_path / "logins.csv").exists()


def test_a_bad_roster(refusal, tmp_path):
    assert "missing.csv: the roster can't be read" in refusal(roster="missing.csv")
    assert "kept under this name" in refusal(roster="logins.csv")
    (tmp_path / "roster.csv").write_text("x,y\n1,2\n")
    assert "roster.csv:1: no heading" in refusal()


def test_bad_options(refusal, tmp_path):
    assert "not a port" in refusal("--port", "70000")
    assert "go together" in refusal("--cert", tmp_path / "roster.csv")
    assert "not a certificate" in refusal("--cert", tmp_path / "roster.csv", "--key", tmp_path / "roster.csv")
    assert "no.pem" in refusal("--cert", tmp_path / "roster.csv", "--key", tmp_path / "no.pem")
    assert "in the clear" in refusal("--url", "http://example.edu/")
    assert "not an address" in refusal("--url", "example.edu")
    assert "unknown user 'bob'" in refusal("--renew", "bob")
    assert "--student rules out" in refusal("--student", "ann")


def test_a_second_server_in_the_same_folder(refusal, tmp_path):
    first = ClassList(tmp_path / "roster.csv", "http://127.0.0.1:8022/", print)
    assert "another server" in refusal()
    first.close()


def test_without_the_extra_only_serve_fails_and_it_says_how_to_install_it():
    script = f"""
import sys
sys.modules.update(dict.fromkeys({EXTRA}))
import tutor.frontends.classroom.presence, tutor.frontends.classroom.roster, tutor.frontends.tui.launch
from tutor.cli.main import main
assert main(["show", "lab"]) == 0
sys.exit(main(["serve", "roster.csv"]))
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=REPOSITORY, capture_output=True, text=True, check=False)
    assert ran.returncode == 2
    assert ran.stderr == "serve needs its extra libraries; in the project's folder, run: pip install '.[serve]'\n"
