"""The other cores, for work that mostly runs outside the interpreter: matrix products and compiled loops.

The caller does whatever no other thread has begun. So no core idles or is shared, and work may be nested.
"""

import functools
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from ontoenrich.cores import cores
from ontoenrich.model.progress import progress, still_working

Part = TypeVar("Part")
Result = TypeVar("Result")
MOST_THREADS = 6  # Each holds a part's temporary arrays.
LONGEST_WAIT = 0.0003  # Seconds, for the interpreter, after each call that ran outside it.


def side_by_side(work: Callable[[Part], Result], parts: Iterable[Part], step: str = "") -> list[Result]:
    with begun(work, parts) as results:
        return results(step)


@contextmanager
def begun(work: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Callable[[str], list[Result]]]:
    """Start on the parts while the caller does something else. Gives the function that finishes them."""
    threads, waiting = min(cores(), MOST_THREADS) - 1, list(parts)
    futures = [_pool(threads).submit(work, part) if threads else Future[Result]() for part in waiting]

    def results(step: str) -> list[Result]:
        own = {}
        for at, future in enumerate(futures):
            if future.cancel():
                own[at] = work(waiting[at])
                progress(step, at + 1, len(futures)) if step else still_working()
        return [own[at] if at in own else future.result() for at, future in enumerate(futures)]

    usual = sys.getswitchinterval()
    sys.setswitchinterval(LONGEST_WAIT)
    try:
        yield results
    finally:
        sys.setswitchinterval(usual)
        for future in futures:
            future.cancel()


@functools.cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads)


def blocks(count: int, size: int) -> list[slice]:
    """The same on every machine, since a sum depends on how it is split."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
