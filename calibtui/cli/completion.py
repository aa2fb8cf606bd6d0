"""`calibtui completion`"""

import argparse
from collections.abc import Iterator

from calibtui.cli.parser import build_parser


def run(args: argparse.Namespace) -> int:
    import shtab

    parser = build_parser()
    for action in _actions(parser):
        if action.metavar == "FILE":
            vars(action)["complete"] = shtab.FILE
    print(shtab.complete(parser, args.shell))
    return 0


def _actions(parser: argparse.ArgumentParser) -> Iterator[argparse.Action]:
    # argparse has no public way to list them.
    for action in parser._actions:
        yield action
        for command in action.choices.values() if isinstance(action.choices, dict) else ():
            yield from _actions(command)
