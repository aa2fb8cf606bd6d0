"""`calibtui completion`"""

import argparse
from collections.abc import Iterator

import shtab

from calibtui.cli.parser import build_parser
from calibtui.providers.catalog import PROVIDERS


def run(args: argparse.Namespace) -> int:
    parser = build_parser()
    for action in _actions(parser):
        if action.metavar == "FILE":
            vars(action)["complete"] = shtab.FILE
        elif action.metavar == "PROVIDER":
            action.choices = [name for name, info in PROVIDERS.items() if info.is_hosted]
        elif isinstance(action.metavar, str):
            # zsh would run what follows a colon as a command.
            action.metavar = action.metavar.replace(":", "_")
    # As written, the zsh script takes `eval` but not `source`.
    script = shtab.complete(parser, args.shell)
    print(script.replace("[-1] == eval ]]", "[-1] == (eval|file) ]]"))
    return 0


def _actions(parser: argparse.ArgumentParser) -> Iterator[argparse.Action]:
    # argparse has no public way to list them.
    for action in parser._actions:
        yield action
        for command in action.choices.values() if isinstance(action.choices, dict) else ():
            yield from _actions(command)
