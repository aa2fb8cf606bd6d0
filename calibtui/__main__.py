"""The `calibtui` command: the app with no arguments, and otherwise one of the commands."""

import sys
from collections.abc import Sequence

from calibtui import collector, exiting
from calibtui.cli.dispatch import dispatch


def main(arguments: Sequence[str] | None = None) -> int:
    """Without `arguments` it is the whole process, and starts and ends as quickly as it can."""
    if arguments is not None:
        return dispatch(arguments, _open_app)
    collector.pause()
    # Where click is installed, httpx would load its own command line, and much of Rich with it.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    return exiting.quickly_after(lambda: dispatch(sys.argv[1:], _open_app))


def _open_app() -> int:
    from calibtui.tui.launch import launch

    return launch()


if __name__ == "__main__":
    sys.exit(main())
