"""The `calibtui` command: the app with no arguments, and otherwise one of the commands."""

import sys
from collections.abc import Sequence

from calibtui.cli.dispatch import dispatch


def main(arguments: Sequence[str] | None = None) -> int:
    return dispatch(sys.argv[1:] if arguments is None else arguments, _open_app)


def _open_app() -> int:
    from calibtui.tui.app import launch

    return launch()


if __name__ == "__main__":
    sys.exit(main())
