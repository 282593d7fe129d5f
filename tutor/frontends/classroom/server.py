"""Hosting a class: starting the parts in order, saying where they are, and stopping them so that nothing is lost."""

import asyncio
import logging
import resource
import signal
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.core.text import counted
from tutor.frontends.classroom import addresses
from tutor.frontends.classroom.class_list import ClassList
from tutor.frontends.classroom.logins import logins_path
from tutor.frontends.classroom.presence import VisitRecord
from tutor.frontends.classroom.roster import read_roster
from tutor.frontends.classroom.sessions import Sessions
from tutor.frontends.classroom.ssh import SshService, host_key
from tutor.frontends.classroom.tutors import WarmProcess
from tutor.frontends.classroom.web import WebService

DESCRIPTORS = 4096  # each tutor takes four
_ONLY_LOOPBACK = (
    "The page listens on this machine only (loopback), because without a certificate the links' secrets would cross "
    "the network in the clear. For other machines, give --cert and --key, or --url behind a proxy."
)


@dataclass(frozen=True, kw_only=True)
class ServerOptions:
    roster: Path
    course_id: str
    host: str  # "" for every address
    port: int
    web_port: int
    cert_and_key: tuple[Path, Path] | None
    url: str | None


async def host_class(options: ServerOptions, warm_up: Callable[[], WarmProcess], say: Callable[[str], None]) -> None:
    """Serve until a signal comes."""
    _silence_libraries()
    _allow_descriptors()
    logins_path(options.roster)
    read_roster(options.roster)  # a faulty one is refused before anything is opened or written
    certificate = addresses.load_certificate(*options.cert_and_key) if options.cert_and_key else None
    with ExitStack() as held:
        web_host = options.host if certificate else addresses.LOOPBACK
        ssh_listener = held.enter_context(addresses.listen(options.host, options.port, "--port"))
        web_listener = held.enter_context(addresses.listen(web_host, options.web_port, "--web-port"))
        port = ssh_listener.getsockname()[1]
        web_port = web_listener.getsockname()[1]
        site = addresses.find_site(options.host, web_port, certificate, options.url)
        key = host_key()
        stopping = _stop_on_signals()
        warm = held.enter_context(closing(warm_up()))
        if not await warm.wait_until_ready():
            raise TutorError("the tutor did not start", "see that it runs by itself, with the same options")
        people = held.enter_context(closing(ClassList(options.roster, site.page, say)))
        sessions = Sessions(warm, held.enter_context(closing(VisitRecord())), options.course_id)
        ssh = SshService(ssh_listener, key, people, sessions)
        page = WebService(web_listener, site, people, sessions)
        services = (ssh.run(), page.run(certificate.context if certificate else None), _follow(people, sessions))
        tasks = [asyncio.create_task(one) for one in (*services, warm.wait_until_gone(), stopping.wait())]

        say(f"Logins for {counted(len(people.logins), 'student')} are in {people.logins_path}; give each their row.")
        say(f"By SSH:       ssh -p {port} USER@{addresses.machine_name(options.host)}")
        say(f"Host key:     {key.get_fingerprint()}")
        say(f"In a browser: each student's link, at {site.page}")
        if not certificate:
            say(f"The proxy is to pass it to http://{web_host}:{web_port}/." if options.url else _ONLY_LOOPBACK)
        say("Serving. Press ctrl+c to stop.")

        finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        await sessions.stop()
        await asyncio.sleep(0.2)  # for each student's last line to go out
        ssh.door.cut_off_all()
        page.door.cut_off_all()
        for task in finished:
            task.result()
        if not stopping.is_set():
            raise TutorError("the process that starts tutors was killed", "check the machine's memory, and serve again")


async def _follow(people: ClassList, sessions: Sessions) -> None:
    """Take in changes to the roster and the logins."""
    while True:
        await asyncio.sleep(0.5)
        await people.refresh()
        sessions.withdraw(people.is_current)


def _stop_on_signals() -> asyncio.Event:
    stopping = asyncio.Event()
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as it is under nohup
        numbers.append(signal.SIGHUP)
    for number in numbers:
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    return stopping


def _silence_libraries() -> None:
    """Turn off their logs, which quote what a client sent: that may be a password typed in the wrong place."""
    for name in ("asyncssh", "aiohttp"):
        logger = logging.getLogger(name)
        logger.addHandler(logging.NullHandler())
        logger.propagate = False


def _allow_descriptors() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = DESCRIPTORS if hard == resource.RLIM_INFINITY else min(DESCRIPTORS, hard)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
