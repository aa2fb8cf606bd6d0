"""`calibtui export`"""

import argparse
import io
import sys

from calibtui.cli.output import notice
from calibtui.store.sessions import SessionStore
from calibtui.store.writing import write_output
from calibtui.views.documents.export import export, format_of, sharing_notices
from calibtui.views.expiry import overdue_notices


def run(args: argparse.Namespace) -> int:
    with SessionStore() as store:
        session = store.load(args.id)
    text = export(session, args.format or format_of(args.output or ""))
    if args.output in (None, "-"):
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A redirected export must be the very file that --output writes.
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        sys.stdout.write(text)
    else:
        notice(f"Wrote {write_output(args.output, text, force=args.force)}")
    for sentence in (*sharing_notices(session), *overdue_notices(session)):
        notice(sentence)
    return 0
