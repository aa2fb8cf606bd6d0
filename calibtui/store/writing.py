"""Writes a file whole or not at all, and one that the user asked for never over another unasked."""

import errno
import os
import secrets
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from calibtui.errors import InputError, UnwritableError
from calibtui.plaintext import encodable, one_line


def replace_privately(path: Path, content: bytes) -> None:
    """The new file is readable by its owner alone. Raises `OSError`."""

    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


class OutputExistsError(InputError):
    """The app may ask, and then write again with `force`."""


def write_output(path: str | Path, text: str, *, force: bool = False) -> Path:
    """The path written, with `~` expanded. The text is UTF-8, with its line ends as they are."""
    if not str(path).strip() or "\0" in str(path):
        raise InputError("Name the file to write, such as report.html.", "output")
    target = Path(os.path.expanduser(path))  # noqa: PTH111 - Path's raises on an unknown user
    name = one_line(str(target), 200)
    try:
        if str(path).endswith(("/", os.sep)) or target.is_dir():
            raise InputError(f"{name} names a folder. Add a file's name.", "output")
        _write(target, encodable(text).encode(), force)
    except FileExistsError:
        raise OutputExistsError(
            f"{name} exists already. Choose another name, or replace it with --force.", "output"
        ) from None
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(
            f"Cannot write {name}: there is no such folder. Make it, or choose another.", "output"
        ) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UnwritableError(
            f"Cannot write {name}: {error.strerror}. Choose another place."
        ) from None
    return target


def _write(target: Path, content: bytes, force: bool) -> None:
    if target.is_char_device() or target.is_fifo():
        # Such as /dev/stdout, which must be written to, and never replaced.
        target.write_bytes(content)
        return
    if force:
        target = Path(os.path.realpath(target))
    draft = target.with_name(f".calibtui-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if force:
            draft.replace(target)
        else:
            _add(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _add(draft: Path, target: Path) -> None:
    try:
        # Unlike a rename, a link fails where another program has just taken the name.
        target.hardlink_to(draft)
    except OSError:
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, "File exists") from None
        # Memory sticks and some network drives have no links.
        draft.rename(target)
