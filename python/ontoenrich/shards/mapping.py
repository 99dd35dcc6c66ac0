"""A task's result for each shard, in the shards' order, from wherever it is cheapest."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic

import msgspec

from ontoenrich import cache
from ontoenrich.cores import cores
from ontoenrich.model.progress import still_working
from ontoenrich.shards.cluster import Cluster, Scheduler, connected
from ontoenrich.shards.processes import Processes, can_start_processes
from ontoenrich.shards.tasks import Result, Shard, Task

# Shards in hand, so that workers stay busy and memory stays bounded.
AHEAD_PER_WORKER, BYTES_AHEAD = 12, 100_000_000
SECONDS_BETWEEN_REPORTS = 0.1

_cluster: ContextVar[Cluster | None] = ContextVar("cluster", default=None)
_chores: ContextVar[Iterator[Callable[[], object]] | None] = ContextVar("chores", default=None)


@contextmanager
def computing_on(scheduler: Scheduler) -> Iterator[None]:
    """Send the shards to this Dask cluster. Without one, they never leave the machine."""
    if scheduler is None:
        yield
        return
    with connected(scheduler) as cluster:
        token = _cluster.set(cluster)
        try:
            yield
        finally:
            _cluster.reset(token)


@contextmanager
def while_waiting(*chores: Callable[[], object]) -> Iterator[None]:
    """Do these, one at a time, if there are workers to wait for. Each loads what will be needed later."""
    token = _chores.set(iter(chores))
    try:
        yield
    finally:
        _chores.reset(token)


def results(task: Task[Shard, Result], shards: Iterable[Shard]) -> Generator[Result, None, None]:
    """Close it, as `contextlib.closing` does, to stop the workers at once after an error."""
    with closing(_Jobs(task)) as jobs:
        for shard in shards:
            jobs.add(msgspec.msgpack.encode(shard))
            while jobs.are_many():
                yield jobs.take()
        while jobs.waiting:
            yield jobs.take()


@dataclass
class _Job:
    key: str
    shard: bytes
    stored: memoryview | None
    future: Any = None


class _Jobs(Generic[Shard, Result]):
    def __init__(self, task: Task[Shard, Result]) -> None:
        self._task = task
        self.waiting: deque[_Job] = deque()
        self._workers: Cluster | Processes | None = _cluster.get()
        self._size = max(self._workers.size if self._workers else cores(), 2)
        self._uncached_bytes = 0

    def add(self, shard: bytes) -> None:
        key = self._task.key(shard)
        stored = cache.fetch(key)
        self.waiting.append(_Job(key, shard if stored is None else b"", stored))
        if stored is not None:
            return
        self._uncached_bytes += len(shard)
        unsent = [job for job in self.waiting if job.stored is None and job.future is None]
        is_much = len(unsent) > 1 and self._uncached_bytes >= self._task.worth_spreading
        if not self._workers and is_much and cores() > 1 and can_start_processes():
            self._workers = Processes(cores())
        if self._workers:
            for job in unsent:
                job.future = self._workers.submit(self._task.run_as_worker, job.shard)

    def are_many(self) -> bool:
        if len(self.waiting) <= self._size + 1:
            return False
        held = sum(len(job.stored or job.shard) for job in self.waiting)
        return held > BYTES_AHEAD or len(self.waiting) > AHEAD_PER_WORKER * self._size

    def take(self) -> Result:
        job, task = self.waiting.popleft(), self._task
        if job.stored is not None:
            return task.decoded(job.stored)
        made = self._made(job)
        result = task.decoded(made)
        if not task.lasting or task.lasting(result):
            cache.store(job.key, made)
        return result

    def close(self) -> None:
        if self._workers:
            self._workers.close()

    def _made(self, job: _Job) -> bytes:
        while True:
            still_working()
            if not self._workers:
                return self._task.run(job.shard)
            with suppress(TimeoutError):
                return self._workers.result(job.future, SECONDS_BETWEEN_REPORTS)
            if chore := next(_chores.get() or iter(()), None):
                chore()
