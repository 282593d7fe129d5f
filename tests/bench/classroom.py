"""Thirty learners at once, a slow link, and a long sitting."""

import contextlib
import random
import select

from tests.bench.harness import KNOB_KEYS, PANEL, baseline, fresh, p95, print_ratios
from tests.pty import TUTOR, now


def crowd_wait_ms(command, users=30):
    with contextlib.ExitStack() as stack:
        return key_wait_ms([stack.enter_context(fresh(command)) for _ in range(users)])


def key_wait_ms(crowd, seconds=5):
    """p95 of the wait from a key to the next output, with everyone pressing two keys a second."""
    terminals = {terminal.fd: terminal for terminal in crowd}
    for terminal in terminals.values():
        terminal.start(quiet=0.05)
    waiting, waits = {fd: [] for fd in terminals}, []

    def listen(until):
        while now() < until:
            for fd in select.select(list(terminals), [], [], max(0, until - now()))[0]:
                terminals[fd].read(0)
                waits.extend(now() - sent for sent in waiting[fd])
                waiting[fd].clear()

    listen(now() + 1.5)
    starts = {fd: now() + random.uniform(0, 0.5) for fd in terminals}
    for when, fd, key in sorted((starts[fd] + i / 2, fd, KNOB_KEYS[i]) for fd in terminals for i in range(2 * seconds)):
        listen(when)
        waiting[fd].append(terminals[fd].send(key))
    listen(now() + 2)
    return 1e3 * p95(waits + [now() - sent for unanswered in waiting.values() for sent in unanswered])


def slow_link_lag_ms(command, bytes_per_second=32_000):
    """The lag after two seconds of held keys at 256 kbit/s, behind a deep buffer such as sshd's."""
    with fresh(command) as terminal:
        terminal.start()
        keys, in_transit = list("ssssssSSSSSS" * 5), b""
        next_key = last_key = last_byte = link_free = now()
        while keys or in_transit or now() - last_byte < 0.7:
            if keys and now() >= next_key:
                last_key, next_key = terminal.send(keys.pop(0)), next_key + 1 / 30
            in_transit += terminal.receive(0.001)
            if in_transit and now() >= link_free:
                packet, in_transit = in_transit[:512], in_transit[512:]
                terminal.display(packet)
                last_byte = now()
                link_free = last_byte + len(packet) / bytes_per_second
        return max(0, last_byte - last_key) * 1e3


def long_sitting(name, command, step_every, keys=10_000):
    """Random knob keys, going on through the course and then back."""
    with fresh(command) as terminal:
        terminal.start()
        readings = [terminal.memory_mb()]
        for count in range(1, keys + 1):
            onward = "]" if count <= keys / 2 else "["
            terminal.send(onward if count % step_every == 0 else random.choice("nNsSdDr"))
            terminal.settle(quiet=0.001, patience=0.03, limit=0.05)
            if count % 50 == 0:
                readings.append(terminal.memory_mb())
        every_2000 = (f"{reading:.0f}" for reading in readings[::40])
        print(f"{name}, MB every 2,000 keys:", *every_2000, f"(highest {max(readings):.0f})")


def main():
    measures = {"30 users, p95 wait ms": crowd_wait_ms, "256 kbit/s, lag ms": slow_link_lag_ms}
    print_ratios({name: (measure(PANEL), measure(baseline())) for name, measure in measures.items()})
    long_sitting("in the lab", PANEL, step_every=10**6)
    long_sitting("from n = 100,000", [*PANEL, "--set", "n=100000"], step_every=10**6)
    long_sitting("through the course", TUTOR, step_every=35)
