"""The backend process: a Py4J server on loopback that lives as long as its standard input."""

import gc
import logging
import os
import sys
import threading
import time
import traceback
from importlib.metadata import version
from typing import BinaryIO

import msgspec
from py4j.clientserver import ClientServer, JavaParameters, PythonParameters

from ontoenrich.model.errors import Cancelled, KeyRefused, OntoenrichError, naming_missing_runtime
from ontoenrich.model.progress import watching
from ontoenrich_bridge import PROTOCOL
from ontoenrich_bridge.operations import LONG, QUICK

SHORTEST_TOKEN = 32
SECONDS_BETWEEN_REPORTS = 0.1
OBJECTS_BETWEEN_COLLECTIONS = 50_000  # With the default, every other click waits for a walk of the ontology.


class EntryPoint:
    """All that a caller with the token can reach."""

    def __init__(self, reports: BinaryIO, cancelled: threading.Event) -> None:
        self._reports = reports
        self._cancelled = cancelled
        self._one_at_a_time = threading.Lock()
        self._last_step, self._last_time = "", 0.0

    def call(self, operation: str, arguments: str) -> str:
        try:
            with naming_missing_runtime():
                return _json(result=self._carry_out(operation, arguments))
        except Cancelled:
            return _json(cancelled=True)
        except OntoenrichError as error:
            return _json(error=" ".join(str(error).split()), key_refused=isinstance(error, KeyRefused))
        except Exception as error:
            traceback.print_exc()
            return _json(error=f"The backend failed; Protégé's log has the details. {error!r}")

    def _carry_out(self, name: str, arguments: str) -> object:
        if name in QUICK:
            return QUICK[name](arguments)
        if name not in LONG:
            raise OntoenrichError(f"protocol {PROTOCOL} has no operation {name!r}")
        with self._one_at_a_time, watching(self._report):
            self._cancelled.clear()
            return LONG[name](arguments)

    def _report(self, step: str, done: int, total: int) -> None:
        if self._cancelled.is_set():
            raise Cancelled("Cancelled.")
        if step != self._last_step or time.monotonic() > self._last_time + SECONDS_BETWEEN_REPORTS:
            self._last_step, self._last_time = step, time.monotonic()
            _send(self._reports, step=step, done=int(done), total=int(total))


def serve() -> None:
    orders, reports = _private_pipes()
    token = orders.readline().decode(errors="replace").strip()
    if len(token) < SHORTEST_TOKEN:
        raise OntoenrichError(
            f"standard input must start with a token of {SHORTEST_TOKEN} characters or more"
        )
    # Py4J would log what a caller sent in place of the token.
    logging.getLogger("py4j").setLevel(logging.CRITICAL)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    cancelled = threading.Event()
    gateway = ClientServer(
        JavaParameters(enable_memory_management=False),
        PythonParameters(address="127.0.0.1", port=0, auth_token=token, daemonize=True),
        EntryPoint(reports, cancelled),
    )
    server = gateway.get_callback_server()
    server.server_socket.listen()  # Py4J does so on another thread, which the caller may outrun.
    port = server.get_listening_port()
    _send(reports, protocol=PROTOCOL, release=version("ontoenrich"), port=port)
    for _ in orders:
        cancelled.set()
    os._exit(0)  # The editor is gone. Work in progress is not waited for; every write is atomic.


def _private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Take standard input and output away from libraries, which could read, print or, on Windows, hang."""
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(sys.stderr.fileno(), 1)
    return orders, reports


def _json(**fields: object) -> str:
    return msgspec.json.encode(fields).decode()


def _send(stream: BinaryIO, **fields: object) -> None:
    stream.write(f"{_json(**fields)}\n".encode())
    stream.flush()
