"""Runs the scenarios, prints their counts, and exits 1 on any violation."""

import argparse
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.faults import crowds, damage, disks, downloads, endings, flaky, kills
from benchmarks.faults.trial import Trial, ViolationError

SCENARIOS = {
    scenario.name: scenario
    for module in (kills, flaky, endings, crowds, disks, damage, downloads)
    for scenario in module.SCENARIOS
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    option = parser.add_argument
    option("--quick", action="store_true", help="a few cases of each scenario")
    option("--seed", type=int, default=0, metavar="N")
    option("--only", action="append", choices=SCENARIOS, help="one scenario; may be repeated")
    option("--case", type=int, metavar="N", help="one case of it, as a violation names it")
    option("--jobs", type=int, default=4, metavar="N", help="cases at a time (default 4)")
    args = parser.parse_args()
    began = time.monotonic()
    pool = ThreadPoolExecutor(args.jobs)
    try:
        started = {
            name: [pool.submit(_try, name, *case, args) for case in _cases(name, args)]
            for name in args.only or SCENARIOS
        }
        if not any(started.values()):
            parser.error("There is no such case.")
        violations = sum(_report(name, futures) for name, futures in started.items())
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"Seed {args.seed}: {violations} violations, in {time.monotonic() - began:.0f} s")
    return 1 if violations else 0


def _cases(name, args):
    cases = SCENARIOS[name].quick if args.quick else SCENARIOS[name].cases
    return [(number, case) for number, case in enumerate(cases) if args.case in (None, number)]


def _try(name, number, case, args):
    """Whatever stops a case is a violation: a hang, or a database that will not open, too."""
    with tempfile.TemporaryDirectory(prefix="calibtui-faults-") as folder:
        trial = Trial(number, Path(folder), random.Random(f"{args.seed} {name} {number}"))
        try:
            case(trial)
        except Exception as error:
            cause = error if isinstance(error, ViolationError) else traceback.format_exc()
            again = f"{'--quick ' * args.quick}--seed {args.seed} --only {name} --case {number}"
            print(f"VIOLATION ({again})\n{cause}\n", file=sys.stderr, flush=True)
            trial.counts["violations"] += 1
    return trial.counts


def _report(name, futures):
    counts = sum((future.result() for future in futures), Counter())
    violations = counts.pop("violations", 0)
    print(f"{name}: {len(futures)} cases, {violations} violations")
    for what, count in sorted(counts.items()):
        print(f"  {count:6,}  {what}")
    sys.stdout.flush()
    return violations


if __name__ == "__main__":
    sys.exit(main())
