"""A student with the stock `ssh` client."""

import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from tests.classroom import has_gone, wait_until
from tests.mouse import find, mouse_report
from tests.pty import PATIENCE, Terminal
from tutor.frontends.classroom.presence import read_visits

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's client is missing")

PLUGIN = """\
import numpy as np

from tutor.api import Dial, Model


class Flat(Model):
    name = "flat"
    summary = "Predict the mean"
    size = Dial("level", "unused", 1, (1, 2, 3))

    def fit(self, sample, size):
        return lambda x: np.full(len(x), sample.y.mean())
"""


def answer(student):
    student.wait_for("Only prose")
    student.send("]]\r0.25\r")
    student.wait_for("Right")


def test_a_student_types_the_password_works_is_cut_off_and_resumes(server):
    with Terminal(server.ssh_command("ann"), (80, 24)) as ann:
        ann.wait_for("password:")
        ann.send(server.logins()["ann"]["password"] + "\r")
        ann.wait_for("Only prose", "[\u2801-\u28ff]", r"\? help")
        ann.send("d")
        ann.wait_for_knob("degree", 4)
        row = next(number for number, line in enumerate(ann.lines()) if line.lstrip().startswith("n "))
        column = ann.lines()[row].index("●")
        ann.send(mouse_report("press", column, row) + mouse_report("drag", 79, row) + mouse_report("release", 79, row))
        ann.wait_for(r"n \S+ 100,?000 ")
        ann.send("0")
        ann.wait_for_knob("degree", 3)
        column, row = find(ann.lines(), "•", slice(None, 20), slice(3, 38))
        ann.send(mouse_report("press", column, row) + mouse_report("drag", column + 3, row))
        ann.send(mouse_report("release", column + 3, row))
        ann.wait_for("points 1 edited")
        ann.resize((120, 40))
        ann.wait_until(lambda: "? help" in ann.lines()[39], "the footer on the new last row")
        answer(ann)
        wait_until(lambda: [(visit.name, visit.via) for visit in read_visits(server.home)] == [("Ann", "ssh")])
        [tutor] = server.tutors()
        assert os.readlink(f"/proc/{tutor}/fd/0").startswith("/dev/pts/")  # noqa: PTH115
    wait_until(lambda: has_gone(tutor) and not read_visits(server.home))

    with server.ssh("ann") as ann, server.ssh("bob") as bob:
        ann.wait_for("step 3/", "✓ Question")
        bob.wait_for("Only prose")
        ann.send("q")
        assert ann.wait_for_exit() == 0


def test_the_words_after_the_host(server):
    with server.ssh("cy", "-t", "ascii") as cy:
        cy.wait_for(r"\? help")
        assert cy.raw.isascii()
    with server.ssh("cy", "-t", "plain") as cy:
        cy.wait_for("Type help")
        cy.send("quit\r")
        assert cy.wait_for_exit() == 0
        assert b"\x1b" not in cy.raw
    piped = server.run_ssh("cy", "plain", typed="go 1.3\nanswer 0.25\nnonsense\n")
    assert (piped.returncode, "Right" in piped.stdout, "nonsense" in piped.stderr) == (0, True, True)
    assert "0.25" in server.run_ssh("cy", "notes").stdout
    bare = server.run_ssh("cy")
    assert (bare.returncode, "add -t" in bare.stderr) == (2, True)


@pytest.mark.parametrize("sent", ["touch {}", "plain; touch {}", "notes > {}", "--student bob export {}", "sh"])
def test_no_command_is_run(server, tmp_path, sent):
    refused = server.run_ssh("gus", "--", sent.format(tmp_path / "made"))
    assert (refused.returncode, refused.stdout) == (2, "")
    assert refused.stderr.startswith("This login gives only the tutor.")
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("client", [["scp"], ["scp", "-O"]], ids=["sftp", "scp"])
def test_no_file_is_transferred(server, tmp_path, client):
    password = server.logins()["gus"]["password"]
    (tmp_path / "mine").write_text("mine")
    for source, target in (("gus@127.0.0.1:", ""), ("", "gus@127.0.0.1:")):
        places = [f"{source}{tmp_path}/mine", f"{target}{tmp_path}/copy"]
        refused = server.run([*client, *server.ssh_options(), *places], password)
        assert refused.returncode != 0
        assert "Permission denied" not in refused.stderr
        assert not (tmp_path / "copy").exists()


def test_nothing_is_forwarded(server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as target:
        address = f"127.0.0.1:{target.getsockname()[1]}"
        assert "forwarding failed" in server.run_ssh("gus", "-W", address).stderr
        for listener in ("127.0.0.1:0", tmp_path / "socket"):
            refused = server.run_ssh("gus", "-N", "-oExitOnForwardFailure=yes", "-R", f"{listener}:{address}")
            assert "forwarding failed" in refused.stderr
        target.setblocking(False)
        with pytest.raises(BlockingIOError):
            target.accept()


def test_wrong_passwords_are_refused_and_logged_nowhere_and_shut_no_one_out(server):
    logins = server.logins()
    once = "-oNumberOfPasswordPrompts=1"
    for user, password in (("di", logins["bob"]["password"]), (logins["di"]["password"], "di")):
        assert "Permission denied" in server.run_ssh(user, once, "progress", password=password).stderr
    assert server.run_ssh("di", "progress").returncode == 0
    kept = server.said().encode() + b"".join(path.read_bytes() for path in server.home.rglob("*") if path.is_file())
    for login in logins.values():
        assert login["password"].encode() not in kept
        assert login["link"].partition("#")[2].encode() not in kept


def test_the_client_sets_only_its_terminal_and_locale(server, tmp_path):
    sent = f"-oSetEnv=LC_ALL=C TUTOR_HOME={tmp_path}/chosen"
    with server.ssh("gus", sent) as gus:
        gus.wait_for(r"\? help")
        assert gus.raw.isascii()
    assert not (tmp_path / "chosen").exists()


def test_a_students_oldest_tutor_gives_way_to_a_fourth(server):
    def logged_in():
        terminal = server.ssh("gus")
        terminal.wait_for(r"\? help")
        return terminal

    with logged_in() as first, logged_in(), logged_in(), logged_in():
        assert len(server.tutors()) == 3
        first.wait_for("newer tutors")
        assert first.wait_for_exit() != 0


def test_a_tutor_that_will_not_leave_is_killed(server):
    with server.ssh("gus") as gus:
        gus.wait_for(r"\? help")
        [tutor] = server.tutors()
        os.kill(tutor, signal.SIGSTOP)
    wait_until(lambda: has_gone(tutor))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=["stopped", "killed"])
def test_a_server_that_ends_loses_no_answer_and_leaves_no_process(own_server, number):
    first = own_server()
    logins = first.logins()
    with first.ssh("ann") as ann, first.ssh("bob", "-t", "plain") as bob:
        answer(ann)
        bob.wait_for("Type help")
        processes = [first.warm, *first.tutors()]
        assert len(processes) == 3
        first.process.send_signal(number)
        code = first.process.wait(PATIENCE)
        if number == signal.SIGINT:
            assert code == 0
            assert all(map(has_gone, processes))
            ann.wait_for("The server has stopped")
        wait_until(lambda: all(map(has_gone, processes)))
    assert read_visits(first.home) == []
    assert "Traceback" not in first.said()

    again = own_server("--port", first.port, "--web-port", first.web_port)
    assert again.logins() == logins
    with again.ssh("ann") as ann:  # which also checks that the host key is the same
        ann.wait_for("step 3/", "✓ Question")


def test_changes_take_effect_in_a_running_class(own_server, tmp_path, tutor_says):
    server = own_server()
    before = server.logins()
    with server.ssh("ann") as ann, server.ssh("bob") as bob, server.ssh("cy") as cy:
        answer(ann)
        bob.wait_for("Only prose")
        cy.wait_for("Only prose")
        assert tutor_says("serve", tmp_path / "roster.csv", "--renew", "ann")[0] == 0
        ann.wait_for("withdrawn")
        (tmp_path / "roster.csv").write_text("Hal\nCy\nAnn\n")
        bob.wait_for("withdrawn")
        (tmp_path / "roster.csv").write_text("x,y\n1,2\n")
        wait_until(lambda: "roster.csv:1: no heading" in server.said())
        renewed = server.logins()
        (tmp_path / "logins.csv").rename(tmp_path / "handed-out.csv")
        (tmp_path / "roster.csv").write_text("Hal\nCy\nAnn\n")
        wait_until((tmp_path / "logins.csv").exists)
        assert server.logins() == renewed
        cy.send("d")
        cy.wait_for_knob("degree", 4)
    for user in ("ann", "bob"):
        old = server.run_ssh(user, "-oNumberOfPasswordPrompts=1", "notes", password=before[user]["password"])
        assert "Permission denied" in old.stderr
    assert "0.25" in server.run_ssh("ann", "notes").stdout
    lesson = tmp_path / "course" / "01-sample.md"
    lesson.write_text(lesson.read_text().replace("Only prose", "Mended prose"))
    assert "Mended prose" in server.run_ssh("hal", "plain").stdout


def test_options_carry_through_and_a_full_server_says_so(own_server, tmp_path):
    plugin = tmp_path / "mine.py"
    plugin.write_text(PLUGIN)
    server = own_server(
        *("--ascii", "--plugin", plugin),
        prelude="import tutor.frontends.classroom.sessions as sessions; sessions.MOST_TUTORS = 1",
        env={"OPENBLAS_NUM_THREADS": "4"},
    )
    assert len(list(Path(f"/proc/{server.warm}/task").iterdir())) == 1  # no BLAS threads, whatever the instructor set
    assert f"--plugin {plugin}" in server.run_ssh("ann", "plain", typed="share\n").stdout
    with server.ssh("ann") as ann:
        ann.wait_for(r"\? help")
        assert ann.raw.isascii()
        assert "The server is full" in server.run_ssh("bob", "notes").stderr
        [tutor] = server.tutors()
        os.kill(server.warm, signal.SIGKILL)
        assert server.process.wait(PATIENCE) == 2
        wait_until(lambda: has_gone(tutor))
    assert "the process that starts tutors was killed" in server.said()


def test_the_host_key_that_is_printed_is_the_one_that_ssh_sees(server):
    server.run_ssh("gus", "progress")
    listed = subprocess.run(["ssh-keygen", "-lf", server.folder / "known_hosts"], capture_output=True, check=True)
    assert listed.stdout.decode().split()[1] in server.said()
