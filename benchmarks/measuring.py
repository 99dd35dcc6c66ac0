"""A command's wall time and peak memory. Linux only."""

import resource
import subprocess
import sys
import time


def measured(*command, check=True):
    """Seconds, peak megabytes and standard error.

    A child's peak starts from its parent's, so a small process stands between this one and the command.
    """
    done = subprocess.run([sys.executable, __file__, *map(str, command)], capture_output=True, text=True)
    if check and done.returncode:
        raise SystemExit(f"failed: {command}\n{done.stderr}")
    seconds, megabytes = map(float, done.stdout.split())
    return seconds, megabytes, done.stderr


if __name__ == "__main__":
    start = time.perf_counter()
    code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
    print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
    sys.exit(code)
