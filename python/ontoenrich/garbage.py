"""Sparing the garbage collector and the allocator work that gains nothing."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

MANY = 50_000
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # Of mallopt(3).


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


def return_freed_memory() -> None:
    """glibc keeps the gaps that large arrays leave, and Python's small objects cannot use them."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def keep_freed_memory() -> None:
    """For the rest of the process. glibc would give arrays back to the system, only to have them cleared."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_TRIM_THRESHOLD, 512 << 20)
        mallopt(M_MMAP_THRESHOLD, 32 << 20)
