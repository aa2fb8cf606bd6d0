"""`calibtui delete`"""

import argparse

from calibtui.cli.output import notice
from calibtui.plaintext import one_line
from calibtui.store.sessions import SessionStore


def run(args: argparse.Namespace) -> int:
    with SessionStore() as store:
        session = store.load(args.id)
        with store.lock(session.id):
            store.delete(session.id)
    notice(f"Deleted {session.id}: {one_line(session.plan.question, 60)}")
    return 0
