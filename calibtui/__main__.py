"""The `calibtui` command: the app with no arguments, and otherwise one of the commands."""

import sys
from collections.abc import Sequence

from calibtui import collector
from calibtui.cli.dispatch import dispatch


def main(arguments: Sequence[str] | None = None) -> int:
    """Without `arguments` it is the whole process, and sets the garbage collector to suit."""
    if arguments is not None:
        return dispatch(arguments, _open_app)
    collector.pause()
    try:
        return dispatch(sys.argv[1:], _open_app)
    finally:
        collector.before_exit()


def _open_app() -> int:
    from calibtui.tui.launch import launch

    return launch()


if __name__ == "__main__":
    sys.exit(main())
