"""Sparing the garbage collector work that finds nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

MANY = 50_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """For code that makes many small objects, and no cycles."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def collect_if_due() -> None:
    """For the end of a pause that made many lasting objects. Otherwise the collector would walk them once
    for each generation, in the middle of later, quick calls.
    """
    if gc.get_count()[0] > max(gc.get_threshold()[0], MANY):
        gc.collect()
