"""Experiments remember what a knob leaves alone, and forget it when the learner moves on, so memory stays flat."""

import ctypes
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_FORGETTERS: list[Callable[[], None]] = []


def cached(calls: int = 1) -> Callable[[Function], Function]:
    """Keep the results of the last so many calls."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(maxsize=calls)(function)
        _FORGETTERS.append(cached.cache_clear)
        return cast(Function, cached)

    return decorate


@lru_cache(maxsize=1)
def switch_to(experiment: str) -> None:
    """Forget everything, unless this was the last experiment too."""
    for forget in _FORGETTERS:
        forget()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)  # glibc would keep the freed pages, which adds up over a class of thirty
