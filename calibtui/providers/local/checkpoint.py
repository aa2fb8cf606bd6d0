"""Reads what a model folder in the Hugging Face layout says of itself. It never writes there."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from calibtui.errors import InputError

_REQUIRED = ("config.json", "tokenizer.json", "*.safetensors")
_DESCRIPTIONS = ("tokenizer_config.json", "generation_config.json", "chat_template.jinja")
_LONGEST_CONTEXT = 2048
"""More than a prompt and a reply can fill. The converted model has a table this long."""


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    weight_files: tuple[Path, ...]
    fingerprint: str
    config: dict[str, Any]
    rope: dict[str, Any]
    """The rotary settings, which moved between versions of the config format."""

    @property
    def context(self) -> int:
        """The most tokens that a prompt and its reply may have together."""
        return min(int(self.config.get("max_position_embeddings", 2048)), _LONGEST_CONTEXT)


def read_checkpoint(folder: Path) -> Checkpoint:
    try:
        if missing := [pattern for pattern in _REQUIRED if not _files(folder, pattern)]:
            raise unusable(folder, f"it has no {' and no '.join(missing)}")
        config = read_settings(folder, "config.json")
        stamps = [
            (path.name, path.stat().st_size, path.stat().st_mtime_ns)
            for pattern in _REQUIRED + _DESCRIPTIONS
            for path in _files(folder, pattern)
        ]
    except OSError as error:
        raise unusable(folder, f"it cannot be read ({error.strerror})") from error
    stated = config.get("rope_parameters") or config.get("rope_scaling")
    rope = {"rope_theta": config.get("rope_theta", 10_000)}
    rope |= stated if isinstance(stated, dict) else {}
    rope.setdefault("rope_type", rope.get("type", "default"))
    if obstacle := _obstacle(config, rope["rope_type"]):
        raise unusable(folder, obstacle)
    fingerprint = hashlib.sha256(repr(stamps).encode()).hexdigest()
    return Checkpoint(folder, _files(folder, "*.safetensors"), fingerprint, config, rope)


def read_settings(folder: Path, name: str) -> dict[str, Any]:
    """The JSON object in a file, or an empty one where there is no such file."""
    try:
        settings = json.loads((folder / name).read_bytes())
    except FileNotFoundError:
        return {}
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise unusable(folder, f"its {name} is not a JSON object")
    return settings


def unusable(folder: Path, reason: str) -> InputError:
    return InputError(
        f"The model in {folder} cannot be used: {reason}. The folder must hold an unquantised "
        "Llama model: config.json, tokenizer.json and weights in safetensors. "
        "Other models can be served by Ollama or llama.cpp.",
        field="model",
    )


def _files(folder: Path, pattern: str) -> tuple[Path, ...]:
    # macOS leaves hidden "._" companions beside files on foreign disks.
    return tuple(sorted(p for p in folder.glob(pattern) if p.is_file() and p.name[0] != "."))


def _obstacle(config: dict[str, Any], rope_type: object) -> str | None:
    if config.get("model_type") != "llama":
        return f"its architecture is {config.get('model_type', 'not stated')!r}, not 'llama'"
    if config.get("quantization_config"):
        return "it is already quantised"
    if config.get("hidden_act", "silu") != "silu":
        return f"its activation {config['hidden_act']!r} is not supported"
    if rope_type not in ("default", "llama3"):
        return f"its rotary scaling {rope_type!r} is not supported"
    return None
