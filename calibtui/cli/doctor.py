"""calibtui doctor: what would stop a run, and how to fix it."""

import argparse
import asyncio
from dataclasses import asdict

from rich.table import Column, Table
from rich.text import Text

from calibtui.accounts.checkup import Check, Status, run_checks
from calibtui.cli.output import print_json, stdout
from calibtui.plaintext import one_line

_MARKS = {
    Status.OK: ("✓", "green"),
    Status.NOTE: ("·", "dim"),
    Status.WARNING: ("!", "yellow"),
    Status.BROKEN: ("✗", "bold red"),
}


def run(args: argparse.Namespace) -> int:
    checks = asyncio.run(run_checks(offline=args.offline))
    broken = [check.name for check in checks if check.status is Status.BROKEN]
    if args.json:
        print_json({"ok": not broken, "checks": [asdict(check) for check in checks]})
    else:
        _show(checks, broken)
    return 1 if broken else 0


def _show(checks: list[Check], broken: list[str]) -> None:
    console = stdout()
    table = Table.grid(
        Column(no_wrap=True), Column(style="bold"), Column(overflow="fold"), padding=(0, 2)
    )
    for check in checks:
        symbol, style = _MARKS[check.status]
        status = check.status.value if console.options.ascii_only else f"{symbol} {check.status}"
        sentences = [one_line(text) for text in (check.detail, check.fix) if text]
        if console.is_terminal:
            table.add_row(Text(status, style), Text(check.name), Text("\n".join(sentences)))
        else:
            # One whole line each, so that a path or a command survives grep and a bug report.
            print(f"{check.status:<8} {check.name}: {' '.join(sentences)}")
    if console.is_terminal:
        console.print(table)
    print(f"\nBroken: {', '.join(dict.fromkeys(broken))}." if broken else "\nNothing is broken.")
