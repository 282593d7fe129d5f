"""The shared account of docs/openssh.md, through an sshd of the test's own with throwaway keys."""

import csv
import os
import pwd
import re
import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path
from textwrap import dedent

import pytest

from tests.pty import PATIENCE, TUTOR

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
REPOSITORY = Path(__file__).parents[4]
MANUAL = (REPOSITORY / "docs" / "openssh.md").read_text(encoding="utf-8")

pytestmark = pytest.mark.skipif(not (SSHD and shutil.which("ssh")), reason="OpenSSH's server or client is missing")


def from_manual(words, prefix):
    """The block that has these words, for an installation elsewhere."""
    [block] = [block for block in re.findall(r"```\w+\n(.*?) *```", MANUAL, re.DOTALL) if words in block]
    return dedent(block).replace("/opt/erm-tutor", str(prefix))


def new_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path.with_suffix(".pub").read_text().strip()


def install(prefix, course):
    (prefix / "bin").mkdir()
    tutor = f'#!/bin/sh\necho $$ > {prefix}/pid\nexec {shlex.join([*TUTOR, "--lessons", str(course)])} "$@"\n'
    for name, script in {"erm-tutor": tutor, "classroom": from_manual("#!/bin/sh", prefix)}.items():
        (prefix / "bin" / name).write_text(script)
        (prefix / "bin" / name).chmod(0o755)
    line = from_manual("restrict,pty", prefix)
    keys = {name: new_key(prefix / name) for name in ("ann", "bob")}
    lines = (
        line.replace("--student ann", f"--student {name}").replace("ssh-ed25519 AAAA...", keys[name]) for name in keys
    )
    (prefix / "authorized_keys").write_text("".join(lines))


@pytest.fixture
def ssh(tmp_path, sample_folder, home):
    """Gives the client's command line for a student."""
    install(tmp_path, sample_folder)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (tmp_path / "known_hosts").write_text(f"[127.0.0.1]:{port} {new_key(tmp_path / 'host')}\n")
    config, log = tmp_path / "sshd_config", tmp_path / "sshd.log"
    settings = f"""
        ListenAddress 127.0.0.1:{port}
        HostKey {tmp_path}/host
        AuthorizedKeysFile {tmp_path}/authorized_keys
        AuthenticationMethods publickey
        PermitRootLogin forced-commands-only
        StrictModes no
        PidFile none
        SetEnv TUTOR_HOME={home} HOME={tmp_path} LANG=C.UTF-8 PYTHONPATH={REPOSITORY}
    """
    config.write_text(from_manual("ClientAliveInterval", tmp_path) + dedent(settings))
    checked = subprocess.run([SSHD, "-t", "-f", config], capture_output=True, text=True, check=False)
    if "rivilege separation" in checked.stderr:
        pytest.skip(f"sshd can't start: {checked.stderr.strip()}")
    assert checked.returncode == 0, checked.stderr

    def command(student, *words):
        options = [
            f"UserKnownHostsFile={tmp_path}/known_hosts",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
            "BatchMode=yes",
        ]
        login = ["-i", tmp_path / student, "-p", str(port), "-l", pwd.getpwuid(os.getuid()).pw_name, "127.0.0.1"]
        return ["ssh", "-F", "none", *(f"-o{option}" for option in options), *login, *words]

    log.touch()
    with subprocess.Popen([SSHD, "-D", "-f", config, "-E", log]) as server:
        try:
            wait_until(lambda: "listening" in log.read_text() or server.poll() is not None)
            assert server.poll() is None, log.read_text()
            yield command
        finally:
            server.terminate()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_gone(pid):
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


def test_a_student_answers_is_cut_off_and_resumes(ssh, terminal, tmp_path, tutor_says, sample_folder, home):
    ann = terminal(ssh("ann"))
    ann.wait_for("Only prose")
    ann.send("d")
    ann.wait_for_knob("degree", 4)
    ann.send("]]\r0.25\r")
    ann.wait_for("Right")
    pid = int((tmp_path / "pid").read_text())
    ann.process.kill()
    wait_until(lambda: has_gone(pid))

    ann, bob = terminal(ssh("ann")), terminal(ssh("bob"))
    ann.wait_for("step 3/", "✓ Question: With noise")
    bob.wait_for("Only prose")
    bob.send("]]\r0.5\r")
    bob.wait_for("Not quite")
    for student in (ann, bob):
        student.send("\x03")
        assert student.wait_for_exit() == 0

    _, gradebook, _ = tutor_says("--lessons", sample_folder, "report", home)
    rows = csv.DictReader(gradebook.lstrip("\ufeff").splitlines())
    marks = {row["student"]: (row["answered"], row["right first time"]) for row in rows}
    assert marks == {"ann": ("1", "1"), "bob": ("1", "0")}


@pytest.mark.parametrize("sent", ["touch {}", "plain; touch {}", "--student bob export {}"])
def test_a_command_from_the_client_is_not_run(ssh, terminal, tmp_path, saved, sent):
    ann = terminal(ssh("ann", "-t", "--", sent.format(tmp_path / "made")))
    ann.wait_for("Only prose", r"\? help")
    ann.send("q")
    assert ann.wait_for_exit() == 0
    assert not (tmp_path / "made").exists()
    assert (saved("ann").place, saved("bob").place) == ("sample/plain", None)


def test_a_student_can_ask_for_ascii_plain_and_notes(ssh, terminal):
    ann = terminal(ssh("ann", "-t", "ascii"))
    ann.wait_for(r"\? help")
    assert ann.raw.isascii()
    ann.send("q")
    assert ann.wait_for_exit() == 0
    ann = terminal(ssh("ann", "-t", "plain"))
    ann.wait_for("Type help")
    ann.send("go 1.3\ranswer 0.25\rquit\r")
    assert ann.wait_for_exit() == 0
    assert b"\x1b" not in ann.raw
    notes = subprocess.run(ssh("ann", "notes"), stdin=subprocess.DEVNULL, capture_output=True, check=True)
    assert b"0.25" in notes.stdout
