"""The other cores, for work that mostly runs outside the interpreter: matrix products and compiled loops.

The caller does whatever no other thread has begun. So no core idles or is shared, and work may be nested.
"""

import functools
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from ontoenrich.cores import cores
from ontoenrich.model.errors import Cancelled
from ontoenrich.model.progress import progress, still_working, watching

Part = TypeVar("Part")
Result = TypeVar("Result")
MOST_THREADS = 6  # Each holds a part's temporary arrays.
SECONDS_BETWEEN_REPORTS = 0.1
LONGEST_WAIT = 0.0003  # Seconds, for the interpreter, after each call that ran outside it.


def side_by_side(work: Callable[[Part], Result], parts: Iterable[Part], step: str = "") -> list[Result]:
    with begun(work, parts) as results:
        return results(step)


@contextmanager
def begun(work: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Callable[[str], list[Result]]]:
    """Start on the parts while the caller does something else. Gives the function that finishes them."""
    threads, waiting, is_over = min(cores(), MOST_THREADS) - 1, list(parts), threading.Event()

    def stop_if_over(*_: object) -> None:
        if is_over.is_set():
            raise Cancelled

    def elsewhere(part: Part) -> Result:
        with watching(stop_if_over):
            return work(part)

    futures = [_pool(threads).submit(elsewhere, part) if threads else Future[Result]() for part in waiting]

    def results(step: str) -> list[Result]:
        own = {}
        for at, future in enumerate(futures):
            progress(step, at, len(futures)) if step else still_working()
            if future.cancel():
                own[at] = work(waiting[at])
        while wait([one for one in futures if not one.done()], SECONDS_BETWEEN_REPORTS).not_done:
            still_working()
        return [own[at] if at in own else future.result() for at, future in enumerate(futures)]

    usual = sys.getswitchinterval()
    sys.setswitchinterval(LONGEST_WAIT)
    try:
        yield results
    finally:
        sys.setswitchinterval(usual)
        is_over.set()
        for future in futures:
            future.cancel()


@functools.cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads)


def blocks(count: int, size: int) -> list[slice]:
    """The same on every machine, since a sum depends on how it is split."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
