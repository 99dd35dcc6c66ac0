"""A small Python client of the bridge, for tests and benchmarks."""

import json
import secrets
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any, Self, cast

from py4j.protocol import escape_new_line, unescape_new_line

from ontoenrich.model.errors import Cancelled, OntoenrichError


class Backend:
    """Starts a backend and calls it as the plugin does. `watcher` is given each report of progress."""

    def __init__(self, watcher: Callable[[dict[str, Any]], object] = lambda report: None) -> None:
        command = [sys.executable, "-P", "-m", "ontoenrich", "protege", "serve"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.pid = self.process.pid
        self._orders, reports = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)
        token = secrets.token_urlsafe(32)
        self._orders.write(f"{token}\n".encode())
        self.greeting = json.loads(reports.readline())
        threading.Thread(target=lambda: [watcher(json.loads(line)) for line in reports], daemon=True).start()
        self._socket = socket.create_connection(("127.0.0.1", self.greeting["port"]))
        self._answers = self._socket.makefile("rb")
        self._command("A", token)

    def call(self, operation: str, **arguments: object) -> Any:
        text = escape_new_line(json.dumps(arguments, default=str))
        answer = self._command("c", "t", "call", f"s{operation}", f"s{text}")
        reply = json.loads(unescape_new_line(answer.removeprefix("!ys")))
        if reply.get("cancelled"):
            raise Cancelled("Cancelled.")
        if "error" in reply:
            raise OntoenrichError(reply["error"])
        return reply["result"]

    def cancel(self) -> None:
        self._orders.write(b"cancel\n")

    def _command(self, *lines: str) -> str:
        """One exchange in Py4J's wire format. Its own Python client speaks only to Java."""
        self._socket.sendall("\n".join([*lines, "e\n"]).encode())
        return self._answers.readline().decode()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._answers.close()
        self._socket.close()
        self._orders.close()
        self.process.wait()
