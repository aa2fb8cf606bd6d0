"""`calibtui history`"""

import argparse
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from calibtui.cli.output import notice, print_json, stdout
from calibtui.errors import InputError
from calibtui.plaintext import one_line
from calibtui.store.history import Entry, Query
from calibtui.store.sessions import SessionStore
from calibtui.views.documents.session_json import entry_document
from calibtui.views.expiry import overdue_notice

_PAGE = 30


def run(args: argparse.Namespace) -> int:
    if args.limit is not None and not 1 <= args.limit <= 10**9:
        raise InputError("--limit must be a whole number from 1 up.")
    is_paged = args.limit is None and not args.json
    query = Query(
        text=args.text,
        verdict=args.verdict,
        model=args.model,
        since=_midnight(args.since, "--since"),
        until=_midnight(args.until, "--until", days_later=1),
        limit=_PAGE + 1 if is_paged else args.limit,
    )
    with SessionStore() as store:
        entries, overdue = store.find(query), overdue_notice(store.overdue_counts())
    if args.json:
        print_json([entry_document(entry) for entry in entries])
    elif entries:
        _print_table(entries[:_PAGE] if is_paged else entries)
    elif query == Query(limit=query.limit):
        notice('No sessions yet. Start one with: calibtui ask "QUESTION"')
    else:
        notice("No session matches. Try fewer words or filters.")
    if is_paged and len(entries) > _PAGE:
        notice(f"These are the newest {_PAGE}. For more, give --limit N or words to search for.")
    if overdue:
        notice(overdue)
    return 0


def _midnight(typed: str | None, flag: str, days_later: int = 0) -> datetime | None:
    if typed is None:
        return None
    try:
        day = date.fromisoformat(typed) + timedelta(days=days_later)
        return datetime.combine(day, time.min).astimezone()
    except (ValueError, OverflowError, OSError):
        raise InputError(f"{flag} takes a day written as 2026-01-31.") from None


def _print_table(entries: Sequence[Entry]) -> None:
    from rich.table import Table
    from rich.text import Text

    from calibtui.views.figures import time_words
    from calibtui.views.palette import Palette, verdict_mark
    from calibtui.views.terminal.tables import marked

    palette = Palette()
    table = Table(box=None, pad_edge=False, header_style=palette.muted, expand=True)
    for title in ("Id", "When", "Verdict"):
        table.add_column(title, no_wrap=True)
    table.add_column("Question", ratio=1, overflow="fold")
    for entry in entries:
        answer = f" {one_line(entry.answer, 40)}" if entry.answer else ""
        verdict = marked(verdict_mark(entry.verdict), palette)
        if entry.corrected:
            verdict.append("\n✎ corrected", palette.warn)
        table.add_row(
            Text(entry.id),
            time_words(entry.created_at),
            verdict,
            Text.assemble(one_line(entry.question, 120), (answer, palette.accent)),
        )
    stdout().print(table)
