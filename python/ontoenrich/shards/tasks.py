"""A function of one shard. Shard and result travel as bytes, so the result cannot tell where it was made."""

import functools
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from importlib.util import find_spec
from operator import methodcaller
from typing import Any, Generic, TypeVar, get_type_hints

import msgspec

from ontoenrich import cache
from ontoenrich.garbage import collector_paused
from ontoenrich.model.errors import OntoenrichError

Shard = TypeVar("Shard")
Result = TypeVar("Result")


@dataclass
class Task(Generic[Shard, Result]):
    """`function` is annotated with types that msgspec can encode, and reads nothing but its argument.

    It runs the code of our `packages` and of the `libraries`. Shards of `worth_spreading` bytes in all take
    longer than starting other processes does. A result that is not `lasting` is not cached.
    """

    function: Callable[[Shard], Result]
    packages: tuple[str, ...]
    libraries: tuple[str, ...]
    worth_spreading: int
    lasting: Callable[[Result], bool] | None = None

    @functools.cached_property
    def versions(self) -> dict[str, str]:
        """All but the shard that a result depends on. It travels with the task, for workers to check."""
        return self._installed()

    def key(self, shard: bytes) -> str:
        return cache.key(self.function.__module__, self.function.__name__, repr(self.versions), shard)

    def run(self, shard: bytes) -> bytes:
        with collector_paused():
            result = self.function(msgspec.msgpack.decode(shard, type=self._types[0]))
            return msgspec.msgpack.encode(result, enc_hook=methodcaller("item"))  # For NumPy's numbers.

    def run_as_worker(self, shard: bytes) -> bytes:
        installed = self._installed()
        for name, wanted in self.versions.items():
            if installed[name] != wanted:
                raise OntoenrichError(
                    f"a worker has another version of {name} ({installed[name]}, not {wanted}); "
                    "install the same one everywhere, and start the workers and this program again"
                )
        return self.run(shard)

    def decoded(self, result: bytes | memoryview) -> Result:
        value: Result = msgspec.msgpack.decode(result, type=self._types[1])
        return value

    @functools.cached_property
    def _types(self) -> tuple[Any, Any]:
        shard, result = get_type_hints(self.function).values()
        return shard, result

    def _installed(self) -> dict[str, str]:
        specs = (find_spec(f"ontoenrich.{package}") for package in (*self.packages, "shards"))
        code = cache.key(*(cache.source_stamp(str(spec and spec.origin)) for spec in specs))
        python = f"{sys.version_info.major}.{sys.version_info.minor}"  # Each has its own Unicode tables.
        return {"ontoenrich": code[:16], "Python": python} | {name: _version(name) for name in self.libraries}


_version = functools.cache(version)
