"""`calibtui show`"""

import argparse

from calibtui.cli.output import notice
from calibtui.cli.results import print_session
from calibtui.store.sessions import SessionStore
from calibtui.views.expiry import overdue_notices


def run(args: argparse.Namespace) -> int:
    with SessionStore() as store:
        session = store.load(args.id)
    code = print_session(session, as_json=args.json, with_replies=args.replies)
    if not session.finished:
        notice(f"To finish it: calibtui resume {session.id}")
    for sentence in overdue_notices(session):
        notice(sentence)
    return code
