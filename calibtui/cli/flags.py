"""The flags that several commands share."""

import argparse
from collections.abc import Callable

AddCommand = Callable[[str, str], argparse.ArgumentParser]
"""Takes a command's name and summary, and gives its parser."""


def add_models(command: argparse.ArgumentParser, purpose: str) -> None:
    command.add_argument("--model", action="append", metavar="PROVIDER:MODEL", help=purpose)
    add_base_url(command)


def add_base_url(command: argparse.ArgumentParser) -> None:
    command.add_argument("--base-url", metavar="URL", help="replaces the provider's base URL")


def add_max_cost(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--max-cost", metavar="USD", help="stop at this cost, and keep what has arrived"
    )


def add_id(command: argparse.ArgumentParser) -> None:
    command.add_argument("id", metavar="ID", help="a session, as listed by history")


def add_json(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON, for scripts")


def add_max_tokens(command: argparse.ArgumentParser) -> None:
    command.add_argument("--max-tokens", metavar="N", help="the longest reply, reasoning included")
