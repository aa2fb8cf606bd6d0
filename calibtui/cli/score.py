"""`calibtui score`"""

import argparse
from functools import lru_cache

from calibtui.cli.results import exit_code, print_session
from calibtui.engine import workflows
from calibtui.engine.plan.given_replies import located
from calibtui.loading import load_rows
from calibtui.loading.rows import Need
from calibtui.method.assessment import first_that_applies
from calibtui.store.calibrations import calibration_for


def run(args: argparse.Namespace) -> int:
    calibrations = lru_cache(maxsize=64)(calibration_for)
    verdicts = set()
    for row in load_rows(args.file, Need.REPEATS, question=args.question):
        with located(row):
            session = workflows.score(row, calibrations)
        print_session(session, as_json=args.json)
        verdicts.add(session.results[-1].assessment.verdict)
    return exit_code(first_that_applies(verdicts) if verdicts else None)
