"""Ends the process without freeing each loaded module first, which takes long and saves nothing."""

import atexit
import os
import sys
from collections.abc import Callable
from contextlib import suppress


def quickly_after(work: Callable[[], int]) -> int:
    """Gives the work's exit code. Threads still end, and later exit handlers still run."""
    code: int | None = None

    def leave() -> None:
        if code is not None:
            for stream in (sys.stdout, sys.stderr):
                with suppress(OSError, ValueError):
                    stream.flush()
            os._exit(code)

    # Handlers run in reverse order, so this one follows all that the work adds.
    atexit.register(leave)
    code = work()
    return code
