"""`calibtui prune`"""

import argparse

from calibtui.cli.confirming import DECLINED, confirmed
from calibtui.cli.output import notice
from calibtui.store.sessions import SessionStore
from calibtui.views.expiry import WHAT_STAYS, overdue_line, removed_words


def run(args: argparse.Namespace) -> int:
    with SessionStore() as store:
        sessions = store.with_overdue()
        if not sessions:
            notice("No reply is past the date until which it may be kept.")
            return 0
        print("\n".join(map(overdue_line, sessions)), flush=True)
        if args.list:
            return 0
        if not (args.yes or confirmed(f"{WHAT_STAYS} Remove these replies for good?")):
            notice("Nothing was removed.")
            return DECLINED
        store.remove_overdue([session.id for session in sessions])
    notice(removed_words(sessions))
    return 0
