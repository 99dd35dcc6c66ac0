"""Where shards are computed never shows in a run."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest
from distributed import Client

import ontoenrich
from ontoenrich import cache, shards
from ontoenrich.corpus import building, gathering
from ontoenrich.corpus.sources import read_corpora
from ontoenrich.model.errors import Cancelled, OntoenrichError
from ontoenrich.model.progress import watching
from ontoenrich.suggest.parsing.finding import FINDING
from ontoenrich.suggest.statements import stated

SPREAD = """
import os
from ontoenrich.corpus import gathering, sources
os.environ["ONTOENRICH_CORES"], gathering.READING.worth_spreading = "2", 0
"""
COMMAND = """
from ontoenrich import cli
from ontoenrich.corpus import building, columns
building.BATCH_CHARACTERS, columns.MOST_HELD = 8000, 800
cli.main()
"""


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setenv("ONTOENRICH_CORES", "2")
    monkeypatch.setattr(building, "BATCH_CHARACTERS", 8000)
    monkeypatch.setattr(stated, "WORTH_REMEMBERING", 1)
    for task in (gathering.READING, building.ANALYSIS, FINDING):
        monkeypatch.setattr(task, "worth_spreading", 0)


@pytest.fixture
def cluster(tmp_path):
    """A client, and two workers by their addresses. Each process has a folder and a cache of its own."""
    with ExitStack() as stack:

        def start(name, *words):
            (home := tmp_path / name).mkdir()
            loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *words, *loopback, "--scheduler-file", tmp_path / "dask.json"],
                cwd=home,
                env=os.environ | {"ONTOENRICH_CACHE": str(home), "DASK_TEMPORARY_DIRECTORY": str(home)},
                stderr=subprocess.DEVNULL,
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        start("scheduler", "scheduler", "--port", "0")
        workers = [start(name, "worker", "--no-nanny", "--nthreads", "1") for name in ("one", "two")]
        client = stack.enter_context(Client(scheduler_file=tmp_path / "dask.json", timeout=90))
        client.wait_for_workers(2, timeout=90)
        by_id = {worker.pid: worker for worker in workers}
        yield client, {address: by_id[pid] for address, pid in client.run(os.getpid).items()}


def workers_here():
    children = psutil.Process().children()
    return [child for child in children if "serve()" in " ".join(child.as_dict(["cmdline"])["cmdline"] or ())]


def test_a_run_is_the_same_on_one_core_on_all_and_on_a_cluster_that_loses_a_worker(
    ontology, docs, cluster, monkeypatch, tmp_path
):
    def run(**options):
        return ontoenrich.enrich(ontology, docs, model="none", **options).to_json()

    most = []
    with watching(lambda *_: most.append(len(workers_here()))):
        on_all_cores = run()
    assert (max(most), workers_here()) == (2, [])
    assert b"wetlands.pdf" in on_all_cores
    assert b"is damaged, or is not a PDF" in on_all_cores

    cache.clear()
    monkeypatch.setenv("ONTOENRICH_CORES", "1")
    assert run() == on_all_cores

    client, workers = cluster
    killed = []

    def kill_a_busy_worker(*_):
        busy = [] if killed else [address for address, tasks in client.processing().items() if tasks]
        if busy:
            killed.append(workers[busy[0]])
            killed[0].kill()

    cache.clear()
    with monkeypatch.context() as here, watching(kill_a_busy_worker):
        here.setattr(shards.Task, "run", lambda *_: pytest.fail("not computed on the cluster"))
        assert run(scheduler=client) == on_all_cores
    assert killed[0].wait() == -signal.SIGKILL

    # The command, with what is left of a cache that the cluster filled.
    for number, entry in enumerate(sorted(cache.folder().iterdir())):
        if number % 2 or b"resources" in entry.read_bytes()[:50]:
            entry.write_bytes(entry.read_bytes()[:-1])
    command = "enrich", ontology, docs, "--model", "none", "--scheduler", client.scheduler.address
    subprocess.run([sys.executable, "-c", COMMAND, *command], cwd=tmp_path, check=True)
    assert (tmp_path / "run.json").read_bytes() == on_all_cores

    cache.clear()
    monkeypatch.setitem(gathering.READING.versions, "pypdfium2", "0.1")
    with pytest.raises(OntoenrichError, match="a worker has another version of pypdfium2"):
        run(scheduler=client)


def test_a_scheduler_that_is_not_there_is_named(ontology, docs, monkeypatch):
    monkeypatch.setattr("ontoenrich.shards.cluster.SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(OntoenrichError, match=f"{address}: no Dask scheduler"):
            ontoenrich.enrich(ontology, docs, scheduler=address)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(OntoenrichError, match=r"ontoenrich\[dask\]"):
        ontoenrich.enrich(ontology, docs, scheduler=address)


def test_cancelling_ends_the_workers(docs):
    def cancel(*_):
        if workers_here():
            raise Cancelled

    with watching(cancel), pytest.raises(Cancelled):
        read_corpora(docs)
    assert workers_here() == []


def test_a_worker_that_dies_gives_an_error_and_no_result(docs):
    def kill(*_):
        for worker in workers_here():
            worker.kill()

    with watching(kill), pytest.raises(OntoenrichError, match="a worker process ended early"):
        read_corpora(docs)


def test_a_script_without_a_main_guard_runs_once(docs, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(f"{SPREAD}print(len(sources.read_documents({str(docs)!r}, 'en', ()).distinct))")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("11\n", "")


def test_workers_end_with_a_program_that_is_killed(docs):
    script = f"""{SPREAD}
import psutil
from ontoenrich.model.progress import watching
def die(*_):
    if workers := psutil.Process().children():
        print(workers[0].pid, flush=True)
        os._exit(0)
with watching(die):
    sources.read_corpora({str(docs)!r})
"""
    worker = int(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)
    with pytest.raises(psutil.NoSuchProcess):
        for _ in range(600):
            if psutil.Process(worker).status() == psutil.STATUS_ZOMBIE:
                raise psutil.NoSuchProcess(worker)
            time.sleep(0.1)
