"""`calibtui study`"""

import argparse
from pathlib import PurePath

from calibtui.cli.studying import Options, run_study
from calibtui.loading import Need, load_rows
from calibtui.study.planning import SAVED_STUDY, STUDY, first_questions, whole_number


def run(args: argparse.Namespace) -> int:
    rows = load_rows(args.file, Need.TRUTH)
    if args.limit is not None:
        rows = first_questions(rows, whole_number(args.limit, "limit", 10**9))
    name = "standard input" if args.file == "-" else PurePath(args.file).name
    saved_as = SAVED_STUDY if args.save_calibration else None
    return run_study(rows, Options(name, STUDY, saved_as), args)
