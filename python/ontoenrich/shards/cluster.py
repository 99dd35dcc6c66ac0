"""The workers of a Dask cluster. Dask places the work, and repeats what a lost worker took with it."""

import logging
import warnings
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol, TypeAlias, cast

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.progress import progress

SECONDS_TO_CONNECT = 10


class Client(Protocol):
    def nthreads(self) -> dict[str, int]: ...


Scheduler: TypeAlias = str | Client | None


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._futures: weakref.WeakSet[Any] = weakref.WeakSet()

    @property
    def size(self) -> int:
        with self._naming_failures():
            return sum(self._client.nthreads().values())

    def submit(self, function: Callable[[bytes], bytes], shard: bytes) -> Any:
        # The shard is part of the task. Were it scattered, it would be lost with the worker that held it.
        with self._naming_failures(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            future = self._client.submit(function, shard, pure=False)
        self._futures.add(future)
        return future

    def result(self, future: Any, seconds: float) -> bytes:
        with self._naming_failures():
            with suppress(TimeoutError):
                future.exception(seconds)  # Only waits.
            if future.done():
                return cast(bytes, future.result())
            if not self.size:
                progress("Waiting for the cluster to have a worker")
        raise TimeoutError

    def close(self) -> None:
        """Dask forgets the shards and their results."""
        for future in list(self._futures):
            future.release()

    @contextmanager
    def _naming_failures(self) -> Iterator[None]:
        try:
            yield
        except OntoenrichError:
            raise
        except Exception as error:  # Dask's own, its transport's, and any that a worker met.
            said = " ".join(str(error).split())[:300] or type(error).__name__
            if "deserializ" in said or "No module" in said:
                said = "its scheduler and all its workers need ontoenrich installed"
            raise OntoenrichError(f"the Dask cluster failed: {said}") from error


@contextmanager
def connected(scheduler: str | Client) -> Iterator[Cluster]:
    """A client that the caller made stays open."""
    try:
        import distributed
    except ImportError as error:
        raise OntoenrichError('a scheduler needs Dask: pip install "ontoenrich[dask]"') from error
    if isinstance(scheduler, distributed.Client):
        yield Cluster(scheduler)
        return
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise OntoenrichError("scheduler: give an address such as tcp://host:8786, or a Dask client")
    try:
        client = distributed.Client(scheduler, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as error:
        raise OntoenrichError(f"{scheduler}: no Dask scheduler can be reached there: {error}") from error
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True  # It would print a traceback beside our message.
    try:
        with client:
            yield Cluster(client)
    finally:
        log.disabled = was_disabled
