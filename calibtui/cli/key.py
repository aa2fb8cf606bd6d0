"""calibtui key: saves, lists and removes keys. It never shows one, or takes one as an argument."""

import argparse
import getpass
import sys

from calibtui.accounts.credentials import KeyStatus, key_statuses, remove_key, slot_of, store_key
from calibtui.cli.output import notice, print_json
from calibtui.errors import CalibtuiError, InputError
from calibtui.plaintext import one_line
from calibtui.providers.keys import MAX_KEY_LENGTH
from calibtui.store.settings import Settings, load_settings


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    if args.action == "list":
        _list(args, settings)
        return 0
    if not args.endpoint:
        raise InputError(f"Name the provider, as in: calibtui key {args.action} openai")
    change = _set if args.action == "set" else remove_key
    message = change(args.endpoint, settings)
    if args.json:
        print_json({"endpoint": args.endpoint, "message": message})
    else:
        print(one_line(message))
    return 0


def _set(endpoint: str, settings: Settings) -> str:
    slot = slot_of(endpoint, settings)
    saved = store_key(endpoint, _read_key(slot.entry), settings)
    if saved.obstacle:
        # This process ends now, so a key that works until exit is of no use.
        raise CalibtuiError(
            f"The key was not saved: {saved.obstacle}. "
            f"Set the {slot.variables[-1]} variable instead."
        )
    return saved.message


def _read_key(entry: str) -> str:
    if sys.stdin is None:
        return ""
    try:
        if sys.stdin.isatty():
            return getpass.getpass(f"Key for {entry} (it will not show): ")
        return sys.stdin.read(2 * MAX_KEY_LENGTH)
    except EOFError:
        notice("")
        return ""
    except UnicodeDecodeError:
        raise InputError("The key is not plain text. Copy it again.", field="key") from None


def _list(args: argparse.Namespace, settings: Settings) -> None:
    statuses = key_statuses(settings, args.endpoint)
    if args.json:
        print_json([status._asdict() for status in statuses])
        return
    width = max(len(status.endpoint) for status in statuses)
    for status in statuses:
        print(f"{status.endpoint:<{width}}  {one_line(_described(status))}")


def _described(status: KeyStatus) -> str:
    if status.problem:
        return f"cannot tell: {status.problem}"
    if status.origin:
        return f"from {status.origin}"
    return f"not set ({'' if status.required else 'optional: '}{' or '.join(status.variables)})"
