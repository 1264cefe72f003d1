"""Runs a command on so many cores, and prints its time and memory to standard error.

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
    seconds, used = perf_counter() - start, getrusage(RUSAGE_CHILDREN)
    print(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
    sys.exit(status)
