"""Runs a command, and writes its seconds and peak memory: python stopwatch.py FILE COMMAND...

It is a process of its own, since a child's peak memory starts at that of its parent.
"""

import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
seconds = time.perf_counter() - start
with open(sys.argv[1], "w") as report:  # noqa: PTH123 - pathlib would add to this one's memory
    print(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), file=report)
sys.exit(os.waitstatus_to_exitcode(status))
