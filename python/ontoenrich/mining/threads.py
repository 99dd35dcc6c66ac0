"""Work in parts, on several cores, with only a few results waiting in memory."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

import numpy as np

from ontoenrich.cores import cores
from ontoenrich.mining.sequences import Ints

Part = TypeVar("Part")
Result = TypeVar("Result")

THREADS = min(cores(), 8)
PARTS_AHEAD = 2 * THREADS


def in_order(pool: Executor, work: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
    ahead: deque[Future[Result]] = deque()
    for part in parts:
        ahead.append(pool.submit(work, part))
        if len(ahead) > PARTS_AHEAD:
            yield ahead.popleft().result()
    while ahead:
        yield ahead.popleft().result()


class Scratch(threading.local):
    """Memory that each thread uses again from part to part, because the system clears what is fresh."""

    def __init__(self) -> None:
        self._space = np.empty((0, 0), np.int32)

    def rows(self, count: int, size: int) -> list[Ints]:
        if count != len(self._space) or size > self._space.shape[1]:
            self._space = np.empty((count, size + size // 4), np.int32)
        return list(self._space[:, :size])
