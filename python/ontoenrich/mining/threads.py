"""Work in parts, on several cores, with only a few results waiting in memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 8)
PARTS_AHEAD = 2 * THREADS


def in_order(pool: Executor, work: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
    ahead: deque[Future[Result]] = deque()
    for part in parts:
        ahead.append(pool.submit(work, part))
        if len(ahead) > PARTS_AHEAD:
            yield ahead.popleft().result()
    while ahead:
        yield ahead.popleft().result()
