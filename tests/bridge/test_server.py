"""The backend as a process: who may call it, and when it ends."""

import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from ontoenrich import OntoenrichError
from ontoenrich.model.errors import Cancelled
from ontoenrich_bridge import PROTOCOL
from ontoenrich_bridge.client import Backend

ROOT = Path(__file__).parents[2]
WATER = str(ROOT / "examples" / "water.owl")


@pytest.fixture(scope="module")
def backend():
    with Backend() as started:
        yield started


def test_both_ends_name_the_same_versions(backend):
    java = (ROOT / "bridge/java/src/main/java/org/ontoenrich/bridge/Backend.java").read_text()
    pom = (ROOT / "protege-plugin/pom.xml").read_text(encoding="utf-8")
    assert backend.greeting["protocol"] == PROTOCOL == int(re.search(r"PROTOCOL = (\d+)", java)[1])
    assert f'RELEASE = "{backend.greeting["release"]}"' in java
    assert re.search(r"<version>(.*)</version>", pom)[1] == backend.greeting["release"]


@pytest.mark.parametrize("opening", ["", "A\nwrong\ne\n", "A\n\ne\n"])
def test_a_caller_without_the_token_is_cut_off(backend, tmp_path, opening):
    target, source = tmp_path / "run.json", (ROOT / "tests/project/run-format-1.json").as_posix()
    call = f'c\nt\ncall\nsopen\ns{{"file": "{source}", "run": "{target.as_posix()}"}}\ne\n'
    with socket.create_connection(("127.0.0.1", backend.greeting["port"])) as stranger:
        stranger.sendall((opening + call).encode())
        try:
            answer = stranger.makefile("rb").read()
        except ConnectionResetError:
            answer = b""
    assert answer in (b"", b"!x\n")
    assert not target.exists()
    backend.call("open", file=source, run=target)
    assert target.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_it_listens_on_loopback_alone(backend):
    port = f":{backend.greeting['port']:04X}"
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    assert [local for _, local, _, state, *_ in sockets if local.endswith(port) and state == "0A"] == [
        "0100007F" + port
    ]


def test_it_will_not_start_without_a_token():
    command = [sys.executable, "-m", "ontoenrich", "protege", "serve"]
    ended = subprocess.run(command, input="\n", capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert "token" in ended.stderr


@pytest.mark.parametrize(
    ("operation", "arguments", "message"),
    [
        ("dance", {}, "no operation 'dance'"),
        ("neighbors", {"run": 3}, "do not fit the protocol"),
        ("open", {"run": "unused", "file": WATER}, "water.owl: not a run file"),
        ("open", {"run": "unused", "file": 'é "\\n\n𝄞'}, r'é "\\n 𝄞: cannot be read'),
    ],
)
def test_mistakes_are_answered_in_words(backend, operation, arguments, message):
    with pytest.raises(OntoenrichError, match=message):
        backend.call(operation, **arguments)


def test_cancel_ends_the_job_and_closing_ends_the_process(tmp_path):
    steps = []

    def watch(report):
        steps.append(report["step"])
        backend.cancel()

    with Backend(watch) as backend:
        with pytest.raises(Cancelled):
            documents = [ROOT / "examples" / "docs"]
            arguments = {"method": "enrich", "options": {"model": "none"}, "run": tmp_path / "run.json"}
            backend.call("enrich", editor={"source": WATER}, documents=documents, **arguments)
        assert steps[0] == "Reading the ontology"
        assert backend.call("methods")["methods"]
    assert backend.process.returncode == 0
