"""Starting work that goes on between keys."""

from collections.abc import Awaitable, Callable

from textual.dom import DOMNode


def start_worker(owner: DOMNode, work: Callable[[], Awaitable[None]], name: str = "", sole_in: str = "") -> None:
    """Run an async function, or a partial of one, until its owner goes. It cancels any other in the group `sole_in`.

    It takes the function because a coroutine that is cancelled before it starts, as by a quick quit, prints a warning.
    """
    owner.run_worker(work, name, group=sole_in or "default", exclusive=bool(sole_in))
