"""Logging in with a private link. The page is a terminal, and a websocket carries its keys and its screen.

The terminal is the script that textual-serve ships, and the messages are that script's: a JSON list such as
["stdin", "d"] from the page, and raw bytes to it. Our own script sends ["login", TOKEN] first.
"""

import asyncio
import json
import secrets
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

from aiohttp import WSMessage, WSMsgType, web

from tutor.frontends.classroom.addresses import Site
from tutor.frontends.classroom.class_list import ClassList
from tutor.frontends.classroom.door import Door, WrongGuesses
from tutor.frontends.classroom.logins import Login
from tutor.frontends.classroom.sessions import Sessions
from tutor.frontends.classroom.tutors import TutorRequest

LOGIN_SECONDS = 30
LONGEST_MESSAGE = 1 << 17
ENDED = 4000  # the codes with which a websocket closes; page.js knows them
REFUSED = 4001

_PAGE = Path(__file__).with_name("page")
_TERMINAL = Path(str(files("textual_serve"))) / "static"
_FILES = {
    "/page.js": _PAGE / "page.js",
    "/page.css": _PAGE / "page.css",
    "/terminal.js": _TERMINAL / "js" / "textual.js",
    "/terminal.css": _TERMINAL / "css" / "xterm.css",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; connect-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
_BEHIND_A_PROXY = "Behind a proxy, start the server with --url."

_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class WebService:
    def __init__(self, listener: socket.socket, site: Site, people: ClassList, sessions: Sessions) -> None:
        self.door = Door(listener, LOGIN_SECONDS)
        self._site = site
        self._people = people
        self._sessions = sessions
        self._guesses = WrongGuesses()
        self._html = (_PAGE / "index.html").read_text(encoding="utf-8")

    async def run(self, tls: ssl.SSLContext | None) -> None:
        """Take connections, until cancelled."""
        app = web.Application(middlewares=[self._check_host], client_max_size=1024)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/", self._page)
        app.router.add_get("/socket", self._socket)
        app.router.add_get("/favicon.ico", _no_icon)
        for path in _FILES:
            app.router.add_get(path, _file)
        runner = web.AppRunner(app, access_log=None, keepalive_timeout=5, auto_decompress=False)
        await runner.setup()
        server = runner.server
        assert server is not None
        loop = asyncio.get_running_loop()
        await self.door.run(lambda connection: loop.connect_accepted_socket(server, connection, ssl=tls))

    @web.middleware
    async def _check_host(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        if not self._site.allows_host(request.headers.get("Host", "")):
            raise web.HTTPForbidden(text=f"This server does not go by that name. {_BEHIND_A_PROXY}")
        return await handler(request)

    async def _page(self, _: web.Request) -> web.Response:
        nonce = secrets.token_hex(16)
        headers = {"Content-Security-Policy": _POLICY.format(nonce=nonce), "Cache-Control": "no-store"}
        return web.Response(text=self._html.replace("{nonce}", nonce), content_type="text/html", headers=headers)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if not self._site.allows_origin(request.headers.get("Origin", ""), request.host):
            raise web.HTTPForbidden(text=f"Only this server's own page may connect. {_BEHIND_A_PROXY}")
        connection = request.get_extra_info("socket")
        if connection is None:  # it has closed already
            raise web.HTTPBadRequest
        descriptor = connection.fileno()
        websocket = web.WebSocketResponse(heartbeat=30, max_msg_size=LONGEST_MESSAGE, compress=False, timeout=2)
        await websocket.prepare(request)
        login = await self._log_in(websocket, request.remote)
        if login is None:
            await websocket.close(code=REFUSED, message=b"This link does not work. Ask your instructor for yours.")
            return websocket
        size = _size(request.query.get("width"), request.query.get("height")) or (80, 24)
        if connection.fileno() != descriptor:
            return websocket
        self.door.admit(descriptor)
        try:
            end = await self._sessions.run(login, TutorRequest([], _ENVIRONMENT, size), _WebLink(websocket))
        finally:
            self.door.readmit(descriptor)
        await websocket.close(code=ENDED, message=end.reason.encode())
        return websocket

    async def _log_in(self, websocket: web.WebSocketResponse, address: str | None) -> Login | None:
        """Check the first message. A right link is never delayed: behind a proxy, everyone has one address."""
        match _fields(await websocket.receive()):
            case ["login", str(token)]:
                await self._people.refresh()
                if login := self._people.with_token(token[:100]):
                    return login
        if not websocket.closed:
            self._guesses.add(address)
            await asyncio.sleep(self._guesses.delay(address))
        return None


async def _file(request: web.Request) -> web.FileResponse:
    path = _FILES[request.path]
    kind = "text/css" if path.suffix == ".css" else "text/javascript"
    return web.FileResponse(path, headers={"Content-Type": f"{kind}; charset=utf-8"})


async def _no_icon(_: web.Request) -> web.Response:
    return web.Response(status=204)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["Server"] = "erm-tutor"


def _fields(message: WSMessage) -> Any:
    if message.type is WSMsgType.TEXT:
        with suppress(ValueError, RecursionError):
            return json.loads(message.data)
    return None


def _size(columns: Any, rows: Any) -> tuple[int, int] | None:
    try:
        return int(columns), int(rows)
    except (TypeError, ValueError, OverflowError):
        return None


class _WebLink:
    via = "web"

    def __init__(self, websocket: web.WebSocketResponse) -> None:
        self._websocket = websocket

    async def events(self) -> AsyncIterator[bytes | tuple[int, int]]:
        async for message in self._websocket:
            match _fields(message):
                case ["stdin", str(typed)] if typed:
                    yield typed.encode(errors="replace")
                case ["resize", {"width": columns, "height": rows}] if size := _size(columns, rows):
                    yield size

    async def send(self, data: bytes) -> None:
        await self._websocket.send_bytes(data)

    send_error = send
