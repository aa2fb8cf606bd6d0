"""Measures each speed target beside its baseline, and exits with 1 where one is missed."""

import argparse
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.speed import asking, embedded, history, recordings, repainting, starting, weight
from benchmarks.speed.figures import HEADER
from benchmarks.speed.installation import Installation

BENCHMARKS = {
    "ask": asking.measure,
    "help": starting.measure_help,
    "frame": starting.measure_first_frame,
    "keys": repainting.measure,
    "history": history.measure,
    "score": recordings.measure_score,
    "study": recordings.measure_study,
    "embedded": embedded.measure,
    "weight": weight.measure,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    option = parser.add_argument
    option("--only", action="append", choices=BENCHMARKS, help="may be repeated")
    option("--venv", type=Path, help="measure what is installed there, in place of a fresh wheel")
    options = parser.parse_args()
    start, load, figures = time.monotonic(), os.getloadavg()[0], []
    print(HEADER, flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        installation = Installation(Path(scratch), options.venv and options.venv.absolute())
        for name in options.only or BENCHMARKS:
            for figure in BENCHMARKS[name](installation):
                print(figure, flush=True)
                figures.append(figure)
    print(
        f"\n{_processor()}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}. The load average was {load:.1f} at the start, "
        f"and the run took {(time.monotonic() - start) / 60:.1f} minutes."
    )
    return 0 if all(figure.holds for figure in figures) else 1


def _processor():
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())


if __name__ == "__main__":
    sys.exit(main())
