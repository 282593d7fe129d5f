"""Logging in with stock `ssh` and a password. A login gives one tutor, and nothing else."""

import asyncio
import re
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

import asyncssh

from tutor.core.errors import TutorError
from tutor.core.folders import make_private_folder
from tutor.frontends.classroom.class_list import ClassList
from tutor.frontends.classroom.door import FIRST_DELAY, Door, WrongGuesses
from tutor.frontends.classroom.folder import classroom_folder
from tutor.frontends.classroom.logins import Login
from tutor.frontends.classroom.sessions import WITHDRAWN, SessionEnd, Sessions
from tutor.frontends.classroom.tutors import TutorRequest
from tutor.progress import disk

LOGIN_SECONDS = 120  # long enough to check the host key and type a password
MOST_GUESSES = 3  # on one connection
# What a client sends as its command is looked up here, and is never run.
WORDS = {
    "": [],
    "plain": ["--plain"],
    "ascii": ["--ascii"],
    "blocks": ["--blocks"],
    "practice": ["practice"],
    "progress": ["progress"],
    "notes": ["notes"],
}
_NEED_A_TERMINAL = ("", "ascii", "blocks", "practice")
_CLIENT_VARIABLES = ("LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR")
_PLAIN_VALUE = re.compile(r"[A-Za-z0-9_.@+-]{1,64}")
_ONLY_THE_TUTOR = f"This login gives only the tutor. After the host's name you may put: {', '.join(WORDS)[2:]}."
_NO_TERMINAL = "The tutor needs a terminal: add -t to ssh, or put plain after the host's name."


def host_key() -> asyncssh.SSHKey:
    """Give the server's key. It is made once, so that clients don't take a restart for an impostor."""
    path = classroom_folder() / "ssh_host_ed25519_key"
    if not path.exists():
        make_private_folder(path.parent)
        disk.write_whole(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.import_private_key(disk.read_whole(path))
    except asyncssh.KeyImportError:
        remedy = "delete it to have a new one made, of which students' ssh will warn"
        raise TutorError("the host key is damaged", remedy, str(path)) from None


class SshService:
    def __init__(self, listener: socket.socket, key: asyncssh.SSHKey, people: ClassList, sessions: Sessions) -> None:
        self.door = Door(listener, LOGIN_SECONDS)
        self.people = people
        self.sessions = sessions
        self.guesses = WrongGuesses()
        # Forwarding of ports, sockets and tunnels is refused by SSHServer itself, and no SFTP or scp is set up.
        self._options = asyncssh.SSHServerConnectionOptions(
            server_factory=partial(_Connection, self),
            server_host_keys=[key],
            process_factory=_serve_process,
            public_key_auth=False,
            host_based_auth=False,
            kbdint_auth=False,
            gss_host=None,
            agent_forwarding=False,
            x11_forwarding=False,
            x509_trusted_certs=None,
            accept_env=_CLIENT_VARIABLES,
            max_sessions=1,
            compression_algs=["none"],
            encoding=None,
            line_editor=False,
            window=1 << 16,
            login_timeout=LOGIN_SECONDS,
            keepalive_interval=15,  # an idle tutor sends nothing, so this is how a vanished laptop is noticed
            keepalive_count_max=3,
        )

    async def run(self) -> None:
        """Take connections, until cancelled."""
        await self.door.run(lambda connection: asyncssh.run_server(connection, options=self._options))


class _Connection(asyncssh.SSHServer):
    def __init__(self, service: SshService) -> None:
        self._service = service
        self._guesses = 0
        self._login: Login | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self._descriptor: int = conn.get_extra_info("socket").fileno()
        self._address: str = (conn.get_extra_info("peername") or [""])[0]

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        self._guesses += 1
        if self._guesses > MOST_GUESSES:
            self._ssh.abort()
            return False
        service = self._service
        guesser = (self._address, username.lower()[:64])  # so that one student's typing slows no classmate
        # The delay comes before a right guess too, or a guesser need not wait to hear "no".
        await asyncio.sleep(service.guesses.delay(guesser))
        await service.people.refresh()
        self._login = service.people.with_password(username, password)
        if self._login:
            service.guesses.forget(guesser)
            return True
        service.guesses.add(guesser)
        await asyncio.sleep(FIRST_DELAY)
        return False

    async def serve(self, process: asyncssh.SSHServerProcess[bytes]) -> SessionEnd:
        """Run the tutor that a session asks for, or say why not."""
        service = self._service
        word = (process.command or "").strip()
        if not self._login or not service.people.is_current(self._login):
            return SessionEnd(2, WITHDRAWN)
        if process.subsystem is not None or word not in WORDS:
            return SessionEnd(2, _ONLY_THE_TUTOR)
        if process.term_type is None and word in _NEED_A_TERMINAL:
            return SessionEnd(2, _NO_TERMINAL)
        size = None if process.term_type is None else process.term_size[:2]
        request = TutorRequest(WORDS[word], _environment(process), size)
        service.door.admit(self._descriptor)
        try:
            return await service.sessions.run(self._login, request, _SshLink(process))
        finally:
            service.door.readmit(self._descriptor)


async def _serve_process(process: asyncssh.SSHServerProcess[bytes]) -> None:
    connection = process.get_extra_info("connection").get_owner()
    if connection is None:  # it has closed already
        return
    code, reason = await connection.serve(process)
    with suppress(OSError):
        if reason:
            process.stderr.write(reason.encode() + (b"\n" if process.term_type is None else b"\r\n"))
        process.exit(code)


def _environment(process: asyncssh.SSHServerProcess[bytes]) -> dict[str, str]:
    """Give what the client says of its terminal, as far as it is plain words."""
    sent = {"TERM": process.term_type or "dumb"}
    with suppress(UnicodeError, asyncssh.Error):
        sent |= process.env
    return {name: value for name, value in sent.items() if _PLAIN_VALUE.fullmatch(value)}


class _SshLink:
    via = "ssh"

    def __init__(self, process: asyncssh.SSHServerProcess[bytes]) -> None:
        self._process = process

    async def events(self) -> AsyncIterator[bytes | tuple[int, int]]:
        while True:
            try:
                data = await self._process.stdin.read(1 << 14)
            except asyncssh.TerminalSizeChanged as change:
                yield change.width, change.height
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                continue
            except asyncssh.Error:
                return
            else:
                yield data
                if not data:
                    await self._process.wait_closed()
                    return

    async def send(self, data: bytes) -> None:
        await self._write(self._process.stdout, data)

    async def send_error(self, data: bytes) -> None:
        await self._write(self._process.stderr, data)

    async def _write(self, stream: asyncssh.SSHWriter[bytes], data: bytes) -> None:
        try:
            stream.write(data)
            await stream.drain()
        except asyncssh.Error as error:
            raise ConnectionError(error.reason) from None
