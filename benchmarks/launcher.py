"""Runs a command on so many cores, and prints its seconds and peak kilobytes to standard error.

A child's peak memory starts at its parent's size, so the parent must be as small as this one.
"""

import os
import subprocess
import sys
from resource import RUSAGE_CHILDREN, getrusage
from time import perf_counter

if __name__ == "__main__":
    _, cores, *command = sys.argv
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(cores)])
    start = perf_counter()
    status = subprocess.call(command, stderr=subprocess.DEVNULL)
    print(perf_counter() - start, getrusage(RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
    sys.exit(status)
