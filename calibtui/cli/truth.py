"""`calibtui truth`"""

import argparse

from calibtui.cli.output import print_json
from calibtui.engine import workflows
from calibtui.store.sessions import SessionStore
from calibtui.study.track_record import checks_of, record_truth, truth_words
from calibtui.views.documents.session_json import session_document


def run(args: argparse.Namespace) -> int:
    with SessionStore() as store:
        session = workflows.change(
            store.load(args.id), lambda it: record_truth(it, args.value), store
        )
    if args.json:
        checks = [
            {"model": check.model, "right": check.right, "error": check.error}
            for check in checks_of(session)
        ]
        print_json({**session_document(session), "checks": checks})
    elif words := truth_words(session):
        print(f"Recorded {words}.")
    else:
        print(f"Session {session.id} has no recorded truth now.")
    return 0
