"""`calibtui read`"""

import argparse

from calibtui.cli.output import print_json
from calibtui.engine.assess.long_replies import read_within_limit
from calibtui.loading import load_rows
from calibtui.loading.rows import Need
from calibtui.views.documents.session_json import reading_document


def run(args: argparse.Namespace) -> int:
    for row in load_rows(args.file, Need.REPLY, question=args.question):
        print_json(reading_document(read_within_limit(row.question, row.reply or "")))
    return 0
