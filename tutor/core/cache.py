"""Keeping what a knob leaves alone. A panel owns a Cache, so all that it kept goes when the learner moves on."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# glibc keeps freed pages unless it is asked, which adds up over a class of thirty.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


class Cache:
    """The results of `cached` functions, for calls made while it is in use."""

    def __init__(self, samples: int = 1) -> None:
        self.samples = samples  # how many are worked on in turn, and are small enough to be kept together
        self._functions: dict[object, Callable[..., Any]] = {}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    def version_of(self, function: Callable[..., Any], calls: int) -> Callable[..., Any]:
        """Give the function as one that keeps its last so many results here."""
        if function not in self._functions:
            self._functions[function] = lru_cache(maxsize=calls)(function)
        return self._functions[function]

    def __del__(self) -> None:
        self._functions.clear()
        if _trim:
            _trim(0)


_in_use: ContextVar[Cache] = ContextVar("cache")
_UNOWNED = Cache()  # for an experiment that is run with no panel


def cached(calls: int = 1, *, for_each_sample: bool = False) -> Callable[[Function], Function]:
    """Keep a function's results for its last so many different arguments, in the cache that is in use.

    With `for_each_sample`, it keeps that many for each of the cache's samples.
    """

    def decorate(function: Function) -> Function:
        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            cache = _in_use.get(_UNOWNED)
            kept = calls * cache.samples if for_each_sample else calls
            return cache.version_of(function, kept)(*arguments, **keywords)

        return cast(Function, call)

    return decorate
