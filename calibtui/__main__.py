"""The `calibtui` command: the app with no arguments, and otherwise one of the commands."""

import gc
import sys
from collections.abc import Sequence

from calibtui.cli.dispatch import dispatch

# At the usual 700, the collector runs hundreds of times during the imports, and finds nothing.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Without `arguments` it is the whole process, and sets the garbage collector to suit."""
    if arguments is not None:
        return dispatch(arguments, _open_app)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        return dispatch(sys.argv[1:], _open_app)
    finally:
        # Python would otherwise search every loaded module for garbage, only to exit.
        gc.freeze()


def _open_app() -> int:
    from calibtui.tui.launch import launch

    return launch()


if __name__ == "__main__":
    sys.exit(main())
