"""How many cores this program may use."""

import os


def cores() -> int:
    given = os.environ.get("ONTOENRICH_CORES", "")
    if given.isdecimal() and int(given):
        return int(given)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
