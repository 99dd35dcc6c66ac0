"""The other cores of this machine.

`multiprocessing` would run the user's script again in each worker, or fork a process that has threads.
These workers import only what they are sent, and end when their input does, however the program ends.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, cast

from ontoenrich.model.errors import OntoenrichError


def can_start_processes() -> bool:
    """Not so where Python is part of another program."""
    return "python" in os.path.basename(sys.executable or "").lower()  # noqa: PTH119


class Processes:
    """Each thread of the pool waits for one process. They are started as the work needs them."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size)
        self._started: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()

    def submit(self, function: Callable[[bytes], bytes], shard: bytes) -> Future[bytes]:
        if len(self._started) < self.size:
            self._started.append(_start())
            self._idle.put(self._started[-1])
        return self._threads.submit(self._call, function, shard)

    def result(self, future: Future[bytes], seconds: float) -> bytes:
        return future.result(seconds)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._started:
            process.kill()
        self._threads.shutdown()
        for process in self._started:
            with suppress(OSError), process:  # Closes its pipes, and waits for it.
                pass

    def _call(self, function: Callable[[bytes], bytes], shard: bytes) -> bytes:
        process = self._idle.get()
        try:
            _send((function, shard), cast(IO[bytes], process.stdin))
            answer = pickle.load(cast(IO[bytes], process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise OntoenrichError(
                "a worker process ended early, perhaps for lack of memory; ONTOENRICH_CORES=1 needs none"
            ) from error
        finally:
            self._idle.put(process)
        if isinstance(answer, Exception):
            raise answer
        return cast(bytes, answer)


def _start() -> subprocess.Popen[bytes]:
    """Away from the terminal, so that Ctrl-C is this program's alone to answer."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not end up among the answers.
    while True:
        function, shard = pickle.load(sys.stdin.buffer)
        try:
            answer = function(shard)
        except Exception as error:
            answer = error
        _send(answer, answers)
