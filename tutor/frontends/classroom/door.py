"""Connections that have no tutor yet: how many may wait, for how long, and what wrong guesses cost them.

A whole class may be behind one address. So no address is ever refused, and a newcomer always gets a place.
"""

import asyncio
import socket
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

MOST_WAITING = 200
FIRST_DELAY = 0.5  # seconds; it doubles with each wrong guess
LONGEST_DELAY = 4.0
FORGET_SECONDS = 600
_MOST_GUESSERS = 10_000


@dataclass(frozen=True)
class _Waiting:
    connection: socket.socket
    address: str
    deadline: asyncio.TimerHandle


class Door:
    """Accepts one port's connections, and cuts off those that wait too long or are too many."""

    def __init__(self, listener: socket.socket, patience: float) -> None:
        self._listener = listener
        self._patience = patience  # in seconds
        self._waiting: dict[int, _Waiting] = {}  # by descriptor, oldest first
        self._admitted: dict[int, _Waiting] = {}
        self._greetings: set[asyncio.Task[None]] = set()

    async def run(self, greet: Callable[[socket.socket], Awaitable[object]]) -> None:
        """Hand each connection to `greet`, until cancelled."""
        self._listener.setblocking(False)
        while True:
            try:
                connection, peer = await asyncio.get_running_loop().sock_accept(self._listener)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            except OSError:  # it has gone already, or descriptors have run out
                await asyncio.sleep(0.05)
                continue
            self._keep_waiting(connection, peer[0])
            greeting = asyncio.create_task(_quietly(greet(connection), connection))
            self._greetings.add(greeting)
            greeting.add_done_callback(self._greetings.discard)
            await asyncio.sleep(0)  # a flood must not keep the class's keys waiting

    def admit(self, descriptor: int) -> None:
        """Let a connection stay, since it now has a tutor."""
        if waiting := self._waiting.pop(descriptor, None):
            waiting.deadline.cancel()
            self._admitted[descriptor] = waiting

    def readmit(self, descriptor: int) -> None:
        """Count a connection as waiting again, since its tutor has ended."""
        if admitted := self._admitted.pop(descriptor, None):
            self._keep_waiting(admitted.connection, admitted.address)

    def cut_off_all(self) -> None:
        """End every connection."""
        for waiting in (*self._waiting.values(), *self._admitted.values()):
            _cut_off(waiting.connection)

    def _keep_waiting(self, connection: socket.socket, address: str) -> None:
        for descriptor in [one for one, waiting in self._waiting.items() if waiting.connection.fileno() < 0]:
            self._waiting.pop(descriptor).deadline.cancel()
        if connection.fileno() < 0:
            return
        if len(self._waiting) >= MOST_WAITING:
            self._make_room()
        deadline = asyncio.get_running_loop().call_later(self._patience, _cut_off, connection)
        self._waiting[connection.fileno()] = _Waiting(connection, address, deadline)

    def _make_room(self) -> None:
        """Cut off the oldest connection of the address that has the most."""
        [(busiest, _)] = Counter(waiting.address for waiting in self._waiting.values()).most_common(1)
        descriptor = next(one for one, waiting in self._waiting.items() if waiting.address == busiest)
        oldest = self._waiting.pop(descriptor)
        oldest.deadline.cancel()
        _cut_off(oldest.connection)


async def _quietly(greeting: Awaitable[object], connection: socket.socket) -> None:
    """Wait for a handshake. Anyone can make one fail, in many ways, and none of them is the instructor's concern."""
    try:
        await greeting
    except Exception:
        _cut_off(connection)


def _cut_off(connection: socket.socket) -> None:
    """End a connection. Its transport then finds it ended, and closes it."""
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class WrongGuesses:
    """The delay that each guesser has earned."""

    def __init__(self) -> None:
        self._delays: dict[Hashable, tuple[float, float]] = {}  # with the time of the last guess, oldest first

    def delay(self, guesser: Hashable) -> float:
        """Give a guesser's delay in seconds, which is 0 if they have made no wrong guess lately."""
        seconds, last = self._delays.get(guesser, (0.0, 0.0))
        return seconds if monotonic() - last < FORGET_SECONDS else 0.0

    def add(self, guesser: Hashable) -> None:
        """Note a wrong guess."""
        seconds = min(2 * self.delay(guesser) or FIRST_DELAY, LONGEST_DELAY)
        self.forget(guesser)
        self._delays[guesser] = (seconds, monotonic())
        if len(self._delays) > _MOST_GUESSERS:
            self.forget(next(iter(self._delays)))

    def forget(self, guesser: Hashable) -> None:
        """Clear a guesser's delay."""
        self._delays.pop(guesser, None)
