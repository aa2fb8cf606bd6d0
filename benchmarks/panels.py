"""How the default's chance holds for one, two and three vendors, on questions that it has not seen.

python -m benchmarks.panels DATA
"""

import argparse
import re
import zlib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from benchmarks.calibration import FOLDS, of_basis, table
from calibtui.method.calibration import predict
from calibtui.method.kinds import Basis, Kind
from calibtui.method.signals import FEWEST_ANSWERS, consensus_of
from calibtui.study import metrics
from calibtui.study.excerpts import smaller_panels
from calibtui.study.fitting import fit
from calibtui.study.recordings import NOT_FITTED, cases_of, read_panels, read_recordings

SHAPES = {"Two vendors": (3, 3), "Three vendors, one call each": (1, 1, 1)}
SURE = 0.975
FIELD = re.compile(r"MMLU-Pro \d+ \((.+)\)")
COLUMNS = ["File", "Run", "Runs", "Calibration error", "All agree", "Chance", "Right"]


def fold_of(question):
    return zlib.crc32(question.encode()) % FOLDS


def runs_of(row):
    """The runs that a user might buy. Of a choice, one model's single answer stands for its run."""
    for case in row.cases():
        if not case.run.sort.panel:
            if len(case.run.answers) >= (1 if row.kind is Kind.CHOICE else FEWEST_ANSWERS):
                yield "One model", case
            continue
        for name, shape in SHAPES.items():
            for run in smaller_panels(case.run, shape, most=3):
                if len(run.answers) >= FEWEST_ANSWERS:
                    yield name, replace(case, run=run)


def held_out(data):
    """By file and shape of run: each chance, whether it was right, and whether all agreed."""
    files = read_panels(data)
    # Of the samples, only the recalled ones share a sort of run with the panels.
    cases = cases_of(of_basis(read_recordings(data), Basis.RECALLED))
    cases += [c for name in files if name not in NOT_FITTED for r in files[name] for c in r.cases()]
    results = defaultdict(list)
    for fold in range(FOLDS):
        known = (case for case in cases if fold_of(case.question) != fold)
        calibration = fit(known, name="default", rests_on="")
        for name, rows in files.items():
            for row in (row for row in rows if fold_of(row.question) == fold):
                for shape, case in runs_of(row):
                    chance = predict(calibration, case.run).chance
                    agreed = consensus_of(case.run).agreement == 1
                    results[name, shape].append((chance, case.right, agreed))
                    if (field := FIELD.fullmatch(row.question)) and shape.startswith("Three"):
                        results[f"{name}, {field[1]}", shape].append(results[name, shape][-1])
    return results


def record(results):
    chances, right, _ = zip(*results, strict=True)
    agreed = [(chance, is_right) for chance, is_right, all_agree in results if all_agree]
    means = [sum(each) / len(agreed) for each in zip(*agreed, strict=True)] or [None, None]
    return [len(results), metrics.expected_calibration_error(chances, right), len(agreed), *means]


def wrong_though_sure(results):
    sure = [is_right for chance, is_right, _ in results if chance >= SURE]
    return f"{sure.count(False)} of {len(sure)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, metavar="DATA", help="the public recordings' folder")
    results = held_out(parser.parse_args().data)
    rows = [[*key, *record(each), wrong_though_sure(each)] for key, each in sorted(results.items())]
    table(f"{FOLDS} folds by question", [*COLUMNS, f"Wrong at {SURE} or more"], rows)


if __name__ == "__main__":
    main()
