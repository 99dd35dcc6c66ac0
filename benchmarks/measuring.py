"""A command's wall time and peak memory. Linux only."""

import os
import resource
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil

CLI = [sys.executable, "-m", "ontoenrich"]


def seconds(function, *arguments, **keywords):
    start = time.perf_counter()
    function(*arguments, **keywords)
    return time.perf_counter() - start


def row(*cells):
    print(
        "|",
        " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def measured(*command, check=True, keys=""):
    """Seconds, peak megabytes with those of its workers, and standard error.

    A child's peak starts from its parent's, so a small process stands between this one and the command.
    """
    done = subprocess.run(
        [sys.executable, __file__, *map(str, command)], input=keys, capture_output=True, text=True
    )
    if check and done.returncode:
        raise SystemExit(f"failed: {command}\n{done.stderr}")
    seconds, megabytes = map(float, done.stdout.split())
    return seconds, megabytes, done.stderr


def watch(process, samples):
    """Kilobytes of a process and all below it. A child that is just starting shows its parent's."""
    while True:
        with suppress(psutil.Error):
            started = [one for one in process.children(True) if one.cmdline() != process.cmdline()]
            samples.append(sum(one.memory_info().rss for one in [process, *started]) / 1024)
        time.sleep(0.25)


if __name__ == "__main__":
    start, samples = time.perf_counter(), []
    process = psutil.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
    threading.Thread(target=watch, args=(process, samples), daemon=True).start()
    code = os.waitstatus_to_exitcode(os.waitpid(process.pid, 0)[1])
    peak = max([*samples, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss])
    print(time.perf_counter() - start, peak / 1024)
    sys.exit(code)
