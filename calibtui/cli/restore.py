"""`calibtui import`"""

import argparse

from calibtui.cli.output import notice, print_json
from calibtui.engine.revise.restoring import restore_file
from calibtui.plaintext import one_line
from calibtui.store.sessions import SessionStore
from calibtui.views.expiry import overdue_notices


def run(args: argparse.Namespace) -> int:
    with SessionStore() as store:
        restored = restore_file(store, args.file)
    session = restored.session
    if args.json:
        print_json({"id": session.id, "exported_id": restored.exported_id, "new": restored.is_new})
    else:
        print(session.id, flush=True)
    notice(restored.message)
    if session.study is not None:
        notice(f"It belongs to the study {one_line(session.study, 60)}, so history leaves it out.")
    for sentence in overdue_notices(session):
        notice(sentence)
    notice(f"To see it: calibtui show {session.id}")
    return 0
