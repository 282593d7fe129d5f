"""What the server refuses, tried with clients that a test can steer."""

import asyncio
import socket
from contextlib import AsyncExitStack, ExitStack, suppress

import aiohttp
import asyncssh
import pytest

from tests.classroom import wait_until
from tests.pty import PATIENCE
from tutor.frontends.classroom import door, ssh, web


@pytest.fixture
async def client():
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE)) as session:
        yield session


def page_of(server):
    return f"http://127.0.0.1:{server.web_port}"


def token_of(server, user="flo"):
    return server.logins()[user]["link"].partition("#")[2]


async def log_in(client, server, token, size="width=80&height=24"):
    websocket = await client.ws_connect(f"{page_of(server)}/socket?{size}", origin=page_of(server))
    await websocket.send_json(["login", token])
    return websocket


async def read_until(websocket, words):
    seen = b""
    while words not in seen:
        seen += await websocket.receive_bytes(timeout=PATIENCE)


async def closing_code(websocket):
    async with asyncio.timeout(PATIENCE):
        async for _ in websocket:
            pass
    return websocket.close_code


def is_closed_by_server(connection):
    connection.settimeout(PATIENCE)
    with suppress(ConnectionError):
        while connection.recv(1 << 16):
            pass
    return True


def ssh_connect(server, user, password):
    options = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None, "gss_host": None}
    return asyncssh.connect("127.0.0.1", server.port, username=user, password=password, **options)


async def test_the_page_has_a_strict_policy_and_serves_nothing_else(server, client):
    async with client.get(page_of(server)) as response:
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy
        assert not any(word in policy for word in ("unsafe", "*", "http", "data:"))
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert "//" not in await response.text()
    for path in ("/logins.csv", "/index.html", "/page.js/%2e%2e/web.py", "/static/js/textual.js"):
        async with client.get(page_of(server) + path) as response:
            assert response.status == 404


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.other.example", "other.example@127.0.0.1"])
async def test_another_host_is_refused(server, client, host):
    for path in ("/", "/socket"):
        async with client.get(page_of(server) + path, headers={"Host": host, "Origin": f"http://{host}"}) as response:
            assert response.status == 403


@pytest.mark.parametrize("origin", [None, "null", "https://other.example", "http://127.0.0.1:1"])
async def test_another_origin_is_refused(server, client, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await client.ws_connect(f"{page_of(server)}/socket", origin=origin)


async def test_wrong_links_start_nothing_and_shut_no_one_out(server, client):
    token = token_of(server)
    wrong = [await log_in(client, server, guess) for guess in ("", token[:-1], "é\ud800", [token])]
    right = await log_in(client, server, token)
    await read_until(right, b"Only prose")
    assert len(server.tutors()) == 1
    assert await asyncio.gather(*map(closing_code, wrong)) == [web.REFUSED] * 4


async def test_odd_messages_are_passed_over_and_a_huge_one_ends_the_session(server, client):
    websocket = await log_in(client, server, token_of(server), size="width=-5&height=99999999999")
    for text in ("", "[" * 5000, '["stdin", 1]', '["resize", {"width": 1e999, "height": null}]', '["exec", "ls"]'):
        await websocket.send_str(text)
    await websocket.send_json(["resize", {"width": 80, "height": 24}])
    await read_until(websocket, b"Only prose")
    with suppress(ConnectionError):
        await websocket.send_json(["stdin", "x" * web.LONGEST_MESSAGE])
    assert await closing_code(websocket) in (1009, 1006)  # too long, unless the close overtook that word
    wait_until(lambda: not server.tutors())


async def test_an_answer_sent_just_before_the_tab_closes_is_saved(server, client):
    websocket = await log_in(client, server, token_of(server, "ivy"))
    await read_until(websocket, b"Only prose")
    await websocket.send_json(["stdin", "]]\r0.25"])
    await read_until(websocket, b"0.25")
    await websocket.send_json(["stdin", "\r"])
    await websocket.close()
    wait_until(lambda: not server.tutors())
    assert any(b'"answer"' in log.read_bytes() for log in server.home.glob("progress/*/ivy-*/*.jsonl"))


def test_a_huge_ssh_packet_ends_the_connection(server):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"SSH-2.0-test\r\n" + (10**8).to_bytes(4) + bytes(12))
        assert is_closed_by_server(connection)


async def test_a_connection_has_one_session(server):
    async with ssh_connect(server, "flo", server.logins()["flo"]["password"]) as connection:
        await connection.create_process(term_type="xterm")
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.create_process(term_type="xterm")


@pytest.mark.parametrize("port", ["port", "web_port"])
async def test_idle_connections_are_capped_and_a_student_still_gets_in(server, client, port):
    working = await log_in(client, server, token_of(server))
    await read_until(working, b"Only prose")
    with ExitStack() as stack:
        address = ("127.0.0.1", getattr(server, port))
        idle = [stack.enter_context(socket.create_connection(address)) for _ in range(door.MOST_WAITING + 1)]
        idle[0].settimeout(web.LOGIN_SECONDS / 2)  # so it is the cap that ends it, and not the time
        while idle[0].recv(1 << 16):
            pass
        await read_until(await log_in(client, server, token_of(server)), b"Only prose")
        async with ssh_connect(server, "flo", server.logins()["flo"]["password"]) as connection:
            assert (await connection.run("progress")).exit_status == 0
    await working.send_json(["stdin", "?"])
    await read_until(working, b"quit")


async def test_a_connection_that_gets_no_tutor_is_cut_off_in_time():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        entrance = door.Door(listener, patience=0.2)
        accepted = []

        async def admit_the_first(connection):
            accepted.append(connection)
            entrance.admit(accepted[0].fileno())

        running = asyncio.create_task(entrance.run(admit_the_first))
        async with asyncio.timeout(PATIENCE):
            first, first_writer = await asyncio.open_connection(*listener.getsockname())
            second, second_writer = await asyncio.open_connection(*listener.getsockname())
            assert await second.read() == b""
            accepted[0].send(b"still here")
            entrance.readmit(accepted[0].fileno())
            assert await first.read() == b"still here"
        running.cancel()
        for one in (first_writer, second_writer, *accepted):
            one.close()


class Guesser(asyncssh.SSHClient):
    """Goes on guessing for as long as it is asked."""

    guesses = 0

    def password_auth_requested(self):
        self.guesses += 1
        return "wrong"


class NoOne:
    """A class list in which only `right` is a password."""

    async def refresh(self):
        pass

    def with_password(self, user, password):
        return password == "right" or None


async def test_wrong_guesses_slow_that_user_alone_and_end_the_connection(monkeypatch):
    waits = []

    class Clock:
        """Stands in for asyncio in the module, and notes each wait."""

        async def sleep(self, seconds):
            waits.append(seconds)

    monkeypatch.setattr(ssh, "asyncio", Clock())
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        service = ssh.SshService(listener, ssh.host_key(), NoOne(), sessions=None)
        stack.callback(asyncio.create_task(service.run()).cancel)
        options = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None, "gss_host": None}
        for _ in range(2):
            guesser = Guesser()
            with pytest.raises((asyncssh.Error, ConnectionError)):
                await asyncssh.connect(
                    *listener.getsockname(), username="ann", client_factory=lambda one=guesser: one, **options
                )
            assert guesser.guesses <= ssh.MOST_GUESSES + 1
        assert waits[::2] == [0, 0.5, 1, 2, 4, 4]
        waits.clear()
        for user in ("bob", "ann", "ann"):
            async with asyncssh.connect(*listener.getsockname(), username=user, password="right", **options):
                pass
        assert waits == [0, 4, 0]


def test_without_a_certificate_the_page_ignores_the_host_and_says_why(own_server):
    server = own_server(host="127.0.0.2")
    socket.create_connection(("127.0.0.2", server.port)).close()
    socket.create_connection(("127.0.0.1", server.web_port)).close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", server.web_port))
    assert "because without a certificate" in server.said()
