"""The embedded model: no key, no server, no PyTorch. It is tiny, and cannot search."""

from importlib.util import find_spec
from pathlib import Path

from calibtui.errors import InputError
from calibtui.providers.interface import Provider
from calibtui.providers.local.cache import Cache
from calibtui.providers.local.checkpoint import read_checkpoint
from calibtui.providers.local.known_models import DEFAULT_NAME, NAMES, Origin, find_release
from calibtui.providers.local.provider import MOST_REPLY_TOKENS, REPLY_TOKENS, LocalProvider
from calibtui.session.model import Model

__all__ = ["DEFAULT_NAME", "NAMES", "canonical_name", "download_size", "open_local"]

_EXTRA_PACKAGES = ("onnxruntime", "onnx", "tokenizers", "jinja2", "filelock")


def canonical_name(name: str) -> str:
    """One of `NAMES`, or the absolute path of a folder that holds a usable model."""
    origin = _origin(name)
    _require_extra()
    return origin.name


def download_size(name: str, models: Path) -> int | None:
    """The bytes still to be downloaded into `models`, or None. It makes no network call."""
    release = find_release(name)
    return Cache(models, release).bytes_to_download() or None if release else None


def open_local(model: Model, models: Path) -> Provider:
    """Nothing is downloaded or loaded until `prepare`."""
    origin = _origin(model.name)
    _require_extra()
    reply_tokens = min(model.max_tokens or REPLY_TOKENS, MOST_REPLY_TOKENS)
    return LocalProvider(origin, models, model.temperature, reply_tokens)


def _origin(name: str) -> Origin:
    if release := find_release(name):
        return release
    try:
        folder = Path(name.strip()).expanduser().resolve()
        is_folder = bool(name.strip()) and folder.is_dir()
    except (OSError, RuntimeError, ValueError):
        is_folder = False
    if not is_folder:
        choices = ", ".join(f"local:{choice}" for choice in NAMES)
        raise InputError(
            f"There is no embedded model or folder named {name!r}. Use {choices}, "
            "or local:FOLDER for a folder with a Llama model in safetensors.",
            field="model",
        )
    return Origin(str(folder), read_checkpoint(folder).fingerprint)


def _require_extra() -> None:
    if any(find_spec(package) is None for package in _EXTRA_PACKAGES):
        raise InputError(
            "The embedded model needs the 'local' extra, which is not installed. In your clone "
            'of calibtui, run: pip install ".[local]" (or: uv tool install --force ".[local]"). '
            "If that cannot be installed on this system, set up another model: run `calibtui`, "
            "or `calibtui key set PROVIDER`.",
            field="model",
        )
