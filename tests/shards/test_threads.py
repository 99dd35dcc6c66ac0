import threading
from contextlib import suppress

import pytest

from ontoenrich.model.errors import Cancelled
from ontoenrich.model.progress import still_working, watching
from ontoenrich.shards.threads import begun, blocks, side_by_side


@pytest.mark.parametrize("cores", ["1", "2", "5"])
def test_nested_work_ends_with_its_results_in_order(cores, monkeypatch):
    monkeypatch.setenv("ONTOENRICH_CORES", cores)
    sums = side_by_side(lambda n: sum(side_by_side(abs, range(-n, 0))), range(30))
    assert sums == [n * (n + 1) // 2 for n in range(30)]


def test_work_that_was_begun_runs_before_it_is_asked_for(monkeypatch):
    monkeypatch.setenv("ONTOENRICH_CORES", "2")
    done = threading.Event()
    with begun(threading.Event.set, [done]):
        assert done.wait(10)


def test_cancelling_leaves_the_rest_undone(monkeypatch):
    monkeypatch.setenv("ONTOENRICH_CORES", "2")
    done = []

    def cancel(*_):
        raise Cancelled

    def work(part):
        done.append(threading.Event().wait(0.01))

    with watching(cancel), pytest.raises(Cancelled):
        side_by_side(work, range(500), "Working")
    assert len(done) < 250


def test_a_long_part_learns_that_it_is_no_longer_wanted(monkeypatch):
    monkeypatch.setenv("ONTOENRICH_CORES", "2")
    started, stopped = threading.Event(), threading.Event()

    def work(_):
        started.set()
        with suppress(Cancelled):
            while not stopped.wait(0.01):
                still_working()
        stopped.set()

    with begun(work, [None]):
        assert started.wait(10)
    assert stopped.wait(10)


def test_blocks_cover_everything_once():
    assert [list(range(7))[rows] for rows in blocks(7, 3)] == [[0, 1, 2], [3, 4, 5], [6]]
