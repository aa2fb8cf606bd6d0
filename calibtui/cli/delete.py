"""`calibtui delete`"""

import argparse

from calibtui.cli.confirming import DECLINED, confirmed
from calibtui.cli.output import notice
from calibtui.plaintext import one_line
from calibtui.store.sessions import SessionStore


def run(args: argparse.Namespace) -> int:
    with SessionStore() as store:
        session = store.load(args.id)
        question = one_line(session.plan.question, 60)
        if not (args.yes or confirmed(f"{session.id}: {question}\nDelete it for good?")):
            notice("Nothing was deleted.")
            return DECLINED
        store.delete(session.id)
    notice(f"Deleted {session.id}: {question}")
    return 0
