"""A class's server on loopback, and the stock `ssh` client, for tests and benchmarks. They need Linux's /proc."""

import csv
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.pty import PATIENCE, TUTOR, Terminal

REPOSITORY = Path(__file__).parents[1]


def wait_until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"gave up on {what}"
        time.sleep(0.02)


def children_of(pid):
    with suppress(OSError):
        return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    return []


def has_gone(pid):
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


class ClassServer:
    """`erm-tutor serve` for a folder's roster.csv, on spare ports. `prelude` is Python to run in it beforehand."""

    def __init__(self, folder, *words, host="127.0.0.1", prelude=None, env=None):
        self.folder = folder
        self.home = folder / "home"
        self.host = host
        self._log = folder / "server.log"
        self._askpass = folder / "askpass"
        self._askpass.write_text('#!/bin/sh\necho "$TEST_PASSWORD"\n')
        self._askpass.chmod(0o700)
        patched = (sys.executable, "-c", f"{prelude}\nfrom tutor.cli.main import run\nrun()")
        options = ["--host", host, "--port", "0", "--web-port", "0", *words]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*(patched if prelude else TUTOR), "serve", folder / "roster.csv", *map(str, options)],
                env=os.environ | {"TUTOR_HOME": str(self.home)} | (env or {}),
                cwd=REPOSITORY,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(lambda: "Serving." in self.said() or self.process.poll() is not None, "the server")
            assert self.process.poll() is None, self.said()
        except BaseException:
            self.stop()
            raise
        self.port = int(re.search(r"ssh -p (\d+)", self.said())[1])
        self.web_port = int(re.findall(r"://[\w.]+:(\d+)/", self.said())[-1])
        [self.warm] = children_of(self.process.pid)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def said(self):
        return self._log.read_text(encoding="utf-8")

    def logins(self):
        with (self.folder / "logins.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["user"]: row for row in csv.DictReader(file)}

    def tutors(self):
        """The process ids of the open tutors."""
        return children_of(self.warm)

    def ssh_options(self):
        """Options for ssh, scp and sftp that leave the user's own settings, keys and agent out of it."""
        options = [
            f"Port={self.port}",
            f"UserKnownHostsFile={self.folder}/known_hosts",
            "HostKeyAlias=class",
            "StrictHostKeyChecking=accept-new",
            "PubkeyAuthentication=no",
            "IdentityAgent=none",
            "LogLevel=ERROR",
        ]
        return ["-F", "none", *(f"-o{option}" for option in options)]

    def ssh_command(self, user, *words):
        return ["ssh", *self.ssh_options(), f"{user}@{self.host}", *map(str, words)]

    def password_variables(self, password):
        """What makes ssh give a password without asking."""
        return {"SSH_ASKPASS": str(self._askpass), "SSH_ASKPASS_REQUIRE": "force", "TEST_PASSWORD": password}

    def ssh(self, user, *words, size=(80, 24), env=None):
        """Log in from a terminal."""
        variables = self.password_variables(self.logins()[user]["password"]) | (env or {})
        return Terminal(self.ssh_command(user, *words), size, variables)

    def run(self, command, password, typed=""):
        """Run one of OpenSSH's clients with no terminal."""
        variables = {"PATH": os.environ["PATH"]} | self.password_variables(password)
        return subprocess.run(
            command, env=variables, input=typed, capture_output=True, encoding="utf-8", timeout=PATIENCE, check=False
        )

    def run_ssh(self, user, *words, password=None, typed=""):
        return self.run(self.ssh_command(user, *words), password or self.logins()[user]["password"], typed)
