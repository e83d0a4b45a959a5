"""Time a whole process, and read its peak memory."""

import subprocess
import sys
from typing import NamedTuple

# A child starts with its parent's peak memory, so a small go-between does the measuring.
GO_BETWEEN = """
import resource, subprocess, sys, time
started = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, done.returncode)
"""


class Usage(NamedTuple):
    seconds: float
    gigabytes: float


def python(*arguments, repeats=1):
    """The quickest of some runs of Python with these arguments."""
    line = [sys.executable, "-c", GO_BETWEEN, sys.executable, *map(str, arguments)]
    runs = [[float(figure) for figure in subprocess.check_output(line).split()] for _ in range(repeats)]
    assert all(status in (0, 1) for _, _, status in runs), "The command failed."
    seconds, peak, _ = min(runs)
    return Usage(seconds, peak / (1e9 if sys.platform == "darwin" else 1e9 / 1024))
