"""How the default calibration holds on cases that it was not fitted on.

python -m benchmarks.calibration DATA [--only questions|models|sources|refit]
"""

import argparse
import random
import statistics
import zlib
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from calibtui.errors import CalibtuiError
from calibtui.method.calibration import predict
from calibtui.method.consensus import find_consensus
from calibtui.method.kinds import Basis, Kind
from calibtui.method.prediction import Prediction
from calibtui.method.tolerance import Tolerance
from calibtui.study import metrics
from calibtui.study.cases import Case
from calibtui.study.fitting import fit
from calibtui.study.recordings import cases_of, read_recordings

FOLDS = 5
DRAWS = 20
BANDS = {"<50%": (0, 0.5), "50-70%": (0.5, 0.7), "70-90%": (0.7, 0.9), "≥90%": (0.9, 2)}
RECORD_COLUMNS = ["Cases", "ECE", "AUROC", "AUROC of stability", "AUROC of agreement", "Floor held"]


@dataclass(frozen=True)
class Checked:
    case: Case
    prediction: Prediction
    stability: float
    agreement: float
    part: int


def fold_of(recording):
    return zlib.crc32(recording.question.encode()) % FOLDS


def fitted_on(recordings):
    return fit(cases_of(recordings), name="default", rests_on="")


def held_out(recordings, part_of):
    """Each part of the recordings, with a calibration fitted on the other parts."""
    return [
        (
            fitted_on([each for each in recordings if part_of(each) != part]),
            [each for each in recordings if part_of(each) == part],
        )
        for part in sorted({part_of(each) for each in recordings})
    ]


def check(parts, repeats=None, tolerance=None):
    checked = []
    for part, (calibration, recordings) in enumerate(parts):
        for case in cases_of(recordings, repeats):
            run = replace(case.run, tolerance=tolerance or case.run.tolerance)
            consensus = find_consensus(run.answers, run.kind, run.tolerance)
            stability = -1e9 if consensus.stability is None else consensus.stability
            prediction = predict(calibration, run)
            checked.append(
                Checked(replace(case, run=run), prediction, stability, consensus.agreement, part)
            )
    return checked


def calibration_error(checked):
    chances = [each.prediction.chance for each in checked]
    return metrics.expected_calibration_error(chances, [each.case.right for each in checked])


def aurocs(checked):
    """Of the chance, of stability and of agreement, over the pairs within each part.

    A pair from two parts has two calibrations, whose small differences break ties the wrong
    way: the part with more misses was scored by a fit that saw fewer.
    """
    figures, pairs = [], []
    for part in {each.part for each in checked}:
        inside = [each for each in checked if each.part == part]
        right = [each.case.right for each in inside]
        if count := right.count(True) * right.count(False):
            signals = [(c.prediction.chance, c.stability, c.agreement) for c in inside]
            figures.append([metrics.auroc(signal, right) for signal in zip(*signals, strict=True)])
            pairs.append(count)
    return [statistics.fmean(each, pairs) for each in zip(*figures, strict=True)] or [None] * 3


def with_floor(checked, band=(0, 2)):
    low, high = band
    return [c for c in checked if c.prediction.floor is not None and low <= c.agreement < high]


def coverage(checked):
    floors = [each.prediction.floor for each in checked]
    return metrics.floor_coverage(floors, [each.case.accuracy or 0.0 for each in checked])


def record(checked):
    return [
        len(checked),
        calibration_error(checked),
        *aurocs(checked),
        coverage(with_floor(checked)),
    ]


def floors_by_band(checked):
    # A floor of 0 cannot fail, so the last column shows the others alone.
    above_zero = [each for each in checked if each.prediction.floor]
    for inside in [*(with_floor(checked, band) for band in BANDS.values()), above_zero]:
        floor = statistics.fmean(each.prediction.floor for each in inside) if inside else None
        yield f"{floor:.2f}, {coverage(inside):.0%} of {len(inside)}" if inside else None


def table(title, columns, rows):
    def cell(value):
        return "-" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)

    print(f"\n{title}\n")
    for row in [columns, ["---"] * len(columns), *rows]:
        print("| " + " | ".join(cell(value) for value in row) + " |", flush=True)


def of_basis(recordings, basis):
    return [each for each in recordings if each.basis is basis]


def by_question(recordings):
    runs, loose = {}, []
    for basis in (Basis.WORKED, Basis.RECALLED, Basis.ESTIMATED):
        parts = held_out(of_basis(recordings, basis), fold_of)
        longest = max(len(each.answers) for each in of_basis(recordings, basis))
        for repeats in sorted({3, 5, longest}):
            runs[basis, repeats] = checked = check(parts, repeats)
            kinds = {each.case.run.kind for each in checked}
            for kind in Kind if len(kinds) > 1 and repeats == 5 else ():
                if kind in kinds:
                    runs[f"{basis}, {kind}", 5] = [c for c in checked if c.case.run.kind is kind]
        for share in (0.0, 0.1, 0.25, 0.5):
            tolerance = Tolerance(share)
            loose.append([basis, tolerance, *record(check(parts, 5, tolerance))[1:-1]])
    heading = ["Basis", "Repeats"]
    rows = [[*key, *record(checked)] for key, checked in runs.items()]
    table(f"{FOLDS} folds by question", [*heading, *RECORD_COLUMNS], rows)
    rows = [[*key, *floors_by_band(checked)] for key, checked in runs.items()]
    table(
        "Mean floor, and how often it held, by agreement",
        [*heading, *BANDS, "Floors above 0"],
        rows,
    )
    table("Other tolerances, five repeats", ["Basis", "Tolerance", *RECORD_COLUMNS[1:-1]], loose)


def by_model(recordings):
    rows = []
    for basis in (Basis.WORKED, Basis.RECALLED, Basis.ESTIMATED):
        # One model at three temperatures is still one model.
        parts = held_out(of_basis(recordings, basis), lambda each: each.model.split("@")[0])
        worst = max(calibration_error(check([part], 5)) for part in parts)
        rows.append([basis, *record(check(parts, 5)), worst])
    table("Each model left out, five repeats", ["Basis", *RECORD_COLUMNS, "Worst ECE"], rows)


def by_source(recordings):
    rows, floors = [], []
    for basis in (Basis.WORKED, Basis.RECALLED, Basis.ESTIMATED):
        for part in held_out(of_basis(recordings, basis), lambda each: each.subset or each.source):
            checked, first = check([part], 5), part[1][0]
            rows.append([first.subset or first.source, *record(checked)])
            floors.append([first.subset or first.source, *floors_by_band(checked)])
    table("Each source left out, five repeats", ["Left out", *RECORD_COLUMNS], rows)
    table("Their floors by agreement", ["Left out", *BANDS, "Floors above 0"], floors)


def refit_record(prior, recordings, count, seed):
    """Refits on `count` cases from half of the questions, and checks on the other half."""
    chooser = random.Random(seed)
    questions = sorted({each.question for each in recordings})
    known = set(chooser.sample(questions, len(questions) // 2))
    cases = cases_of([each for each in recordings if each.question in known], 5)
    if count:
        own = chooser.sample(cases, min(count, len(cases)))
        prior = fit(own, name="own", rests_on="", prior=prior)
    return check([(prior, [each for each in recordings if each.question not in known])], 5)


def left_out(recordings, model, basis):
    """A calibration fitted on the other models, and this one's recordings given that basis."""
    prior = fitted_on([each for each in of_basis(recordings, basis) if each.model != model])
    own = [each for each in recordings if each.model == model]
    return prior, [msgspec.structs.replace(each, basis=basis) for each in own]


def by_refit(recordings):
    def trial(name, model, basis):
        prior, own = left_out(recordings, model, basis)
        for count in (0, 3, 10, 30, 140):
            figures = defaultdict(list)
            for seed in range(DRAWS):
                checked = refit_record(prior, own, count, seed)
                agreed = [each for each in checked if each.agreement == 1]
                figures["error"].append(calibration_error(checked))
                figures["chance"] += [each.prediction.chance for each in agreed]
                figures["right"] += [each.case.right for each in agreed]
                figures["held"].append(coverage(with_floor(checked)))
            yield [name, count, *(statistics.fmean(values) for values in figures.values())]

    rows = [
        *trial("Qwen3-14B, worked", "Qwen3-14B", Basis.WORKED),
        *trial("Llama-2-7B, recalled", "Llama-2-7b-chat-hf", Basis.RECALLED),
        # No weak model's worked problems are recorded, so its recalled facts play that part.
        *trial("Llama-2-7B, as if worked", "Llama-2-7b-chat-hf", Basis.WORKED),
    ]
    columns = ["Model", "Own cases", "ECE", "Chance if all agree", "Right if all agree"]
    table(f"Refits for a model left out, mean of {DRAWS} draws", [*columns, "Floor held"], rows)


def main():
    parts = {"questions": by_question, "models": by_model, "sources": by_source, "refit": by_refit}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, metavar="DATA", help="the public recordings' folder")
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    try:
        recordings = read_recordings(options.data)
    except CalibtuiError as error:
        parser.error(str(error))
    for name in [options.only] if options.only else parts:
        parts[name](recordings)


if __name__ == "__main__":
    main()
