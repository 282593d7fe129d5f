"""A class through `serve` and the stock ssh client: memory, the first frame, and the wait for a key."""

import contextlib
import re
import select
import tempfile
import time
from pathlib import Path

from tests.bench.classroom import key_wait_ms
from tests.bench.harness import PANEL, baseline, print_ratios
from tests.classroom import ClassServer
from tests.pty import TUTOR, Terminal, now

SIZE = (120, 40)
LONGEST_RUSH = 300  # seconds, after which a run is given up
FIRST_FRAME = b"knobs"  # in the footer, which is drawn last
# In place of the warm process, one that starts another program for each login, so that it has the same SSH hop.
LAUNCHER = (
    "import os, socket, sys; from tutor.frontends.classroom.forking import Forker; "
    "Forker(socket.socket(fileno=os.dup(0)), lambda words: os.execv(sys.argv[1], sys.argv[1:] + words)).run()"
)


def launching(command):
    """A prelude with which the server launches a command for each student."""
    words = [TUTOR[0], "-c", LAUNCHER, *command]
    return f"import tutor.cli.serve as serve; serve._warm_command = lambda _: {words!r}"


def opening(words):
    """A prelude with which every student opens the same step."""
    return f"import tutor.frontends.classroom.ssh as ssh; ssh.WORDS[''] = {words!r}"


@contextlib.contextmanager
def serving(students, prelude=None):
    """Start a server, and give it with a function that logs everyone in."""
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        Path(folder, "roster.csv").write_text("".join(f"Student {number}\n" for number in range(students)))
        server = stack.enter_context(ClassServer(Path(folder), prelude=prelude))
        logins = server.logins()
        server.run_ssh(next(iter(logins)), "nothing")  # so that the host key is known

        def log_in(user):
            variables = server.password_variables(logins[user]["password"])
            return stack.enter_context(Terminal(server.ssh_command(user), SIZE, variables))

        yield server, lambda: [log_in(user) for user in logins]


def rush(start_all):
    """Start everyone at once. Gives the terminals, and the seconds until the last of them has its first frame."""
    start = now()
    terminals = start_all()
    waiting = {terminal.fd: terminal for terminal in terminals}
    while waiting:
        if now() - start > LONGEST_RUSH:
            raise RuntimeError(f"{len(waiting)} students have no first frame after {LONGEST_RUSH} seconds")
        for fd in select.select(list(waiting), [], [], 1)[0]:
            if not waiting[fd].read(0):
                raise RuntimeError(f"a tutor ended:\n{waiting[fd].text().strip()}")
            if FIRST_FRAME in waiting[fd].raw:
                del waiting[fd]
    return terminals, now() - start


def memories(terminals, pids):
    """Megabytes at the first frame, and after each student has turned knobs and gone on two steps."""
    wait_until_idle(pids)  # a launched tutor imports Textual after its first frame
    at_first = pss_mb(pids)
    for key in "dns]]dr":
        for terminal in terminals:
            terminal.send(key)
        for terminal in terminals:
            terminal.settle(quiet=0.02, patience=1, limit=2)
    return at_first, pss_mb(pids)


def wait_until_idle(pids):
    """Wait for a second in which some processes use under a tenth of a core."""

    def cpu_seconds():
        return sum(int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) for pid in pids) / 1e9

    before = -1
    while (used := cpu_seconds()) - before > 0.1:
        before = used
        time.sleep(1)


def pss_mb(pids):
    """The memory of some processes, with shared pages counted once."""
    accounts = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(int(re.search(r"^Pss:\s+(\d+)", account, re.MULTILINE)[1]) for account in accounts) / 1024


def served(students, prelude=None):
    """Seconds and megabytes, counting the server and its warm process."""
    with serving(students, prelude) as (server, log_in_all):
        terminals, seconds = rush(log_in_all)
        return seconds, memories(terminals, [server.process.pid, server.warm, *server.tutors()])


def launched(students):
    """Seconds and megabytes of separate tutors on terminals of their own, with no SSH to pay for."""
    with tempfile.TemporaryDirectory() as home, contextlib.ExitStack() as stack:

        def launch(number):
            return stack.enter_context(Terminal([*TUTOR, "--student", f"s{number}"], SIZE, {"TUTOR_HOME": home}))

        terminals, seconds = rush(lambda: [launch(number) for number in range(students)])
        return seconds, memories(terminals, [terminal.process.pid for terminal in terminals])


def key_wait(students, prelude):
    with serving(students, prelude) as (_, log_in_all):
        return key_wait_ms(log_in_all())


def main(students=100, typists=30):
    seconds, memory = served(students)
    separate_seconds, separate_memory = launched(students)
    seconds_by_ssh, _ = served(students, launching([*TUTOR, "--student"]))
    print("Against as many separately launched tutors:")
    print_ratios(
        {
            f"{students} students, PSS MB": (memory[0], separate_memory[0]),
            "the same, after seven keys each": (memory[1], separate_memory[1]),
            "first frames, s; theirs with no SSH": (seconds, separate_seconds),
            "first frames, s; both through SSH": (seconds, seconds_by_ssh),
        }
    )
    print("Against the baseline, both through SSH:")
    ours = key_wait(typists, opening(PANEL[len(TUTOR) :]))
    print_ratios({f"{typists} students, p95 wait ms": (ours, key_wait(typists, launching(baseline())))})
