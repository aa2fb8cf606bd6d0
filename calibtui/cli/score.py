"""`calibtui score` and `calibtui read`, which take replies from a file and call no model."""

import argparse
from functools import lru_cache

from calibtui.cli.output import print_json
from calibtui.cli.results import exit_code, print_session
from calibtui.engine import workflows
from calibtui.engine.assess.long_replies import read_within_limit
from calibtui.engine.plan.given_replies import located
from calibtui.engine.plan.planning import parse_require
from calibtui.loading import load_rows
from calibtui.loading.rows import Need
from calibtui.method.assessment import first_that_applies
from calibtui.store.calibrations import calibration_for
from calibtui.views.documents.session_json import reading_document


def run(args: argparse.Namespace) -> int:
    calibrations = lru_cache(maxsize=64)(calibration_for)
    require = None if args.require is None else parse_require(args.require)
    verdicts = set()
    for row in load_rows(args.file, Need.REPEATS, question=args.question):
        with located(row):
            session = workflows.score(row, calibrations, require)
        print_session(session, as_json=args.json)
        verdicts.add(session.results[-1].assessment.verdict)
    return exit_code(first_that_applies(verdicts) if verdicts else None)


def run_read(args: argparse.Namespace) -> int:
    for row in load_rows(args.file, Need.REPLY, question=args.question):
        print_json(reading_document(read_within_limit(row.question, row.reply or "")))
    return 0
