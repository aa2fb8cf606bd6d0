"""Keeps the garbage collector away from start-up, where it takes long and finds nothing."""

import gc

# At the usual 700, it runs hundreds of times during the imports that come later.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def pause() -> None:
    gc.disable()


def resume() -> None:
    """After a `pause`, collects again, but never searches what has been loaded so far."""
    if not gc.isenabled():
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
