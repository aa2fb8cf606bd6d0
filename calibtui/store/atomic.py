"""Replaces a file in one step, so that a crash or a full disk leaves the old one whole."""

import os
from pathlib import Path


def replace_privately(path: Path, content: bytes) -> None:
    """The new file is readable by its owner alone. Raises `OSError`."""
    import tempfile

    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
