"""Where one model lives in the models folder, and whether what is there can be trusted."""

import hashlib
import json
import os
from pathlib import Path

from calibtui.providers.local.known_models import Origin

_MANIFEST = "manifest.json"
_FORMAT = 2
"""Raise it when conversion changes, so that earlier conversions are made again."""


class Cache:
    def __init__(self, models: Path, origin: Origin) -> None:
        name = origin.name
        if not origin.downloads:
            name = f"folder-{hashlib.sha256(os.fsencode(name)).hexdigest()[:16]}"
        self._origin = origin
        self.ready = models / name
        self.raw = models / f"{name}.download"
        self.draft = models / f"{name}.draft"
        self.lock = models / f"{name}.lock"

    def looks_ready(self) -> bool:
        """A quick check, by the files' sizes."""
        files = self._manifest()
        return bool(files) and all(
            size_of(self.ready / name) == size for name, (size, _) in files.items()
        )

    def is_intact(self) -> bool:
        """A full check, by the files' contents. Damaged weights would load, and talk nonsense."""
        try:
            return self.looks_ready() and all(
                sha256_of(self.ready / name) == digest
                for name, (_, digest) in self._manifest().items()
            )
        except OSError:
            return False

    def bytes_to_download(self) -> int:
        if self.looks_ready():
            return 0
        held = {file: size_of(self.raw / file.name) for file in self._origin.downloads}
        return sum(file.size - (size if size <= file.size else 0) for file, size in held.items())

    def publish_draft(self) -> None:
        """Record the draft's contents, and make it the ready model in one step."""
        files = {path.name: (size_of(path), sha256_of(path)) for path in self.draft.iterdir()}
        manifest = {"format": _FORMAT, "fingerprint": self._origin.fingerprint, "files": files}
        (self.draft / _MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
        self.draft.rename(self.ready)

    def _manifest(self) -> dict[str, tuple[int, str]]:
        try:
            manifest = json.loads((self.ready / _MANIFEST).read_bytes())
            if (manifest["format"], manifest["fingerprint"]) != (_FORMAT, self._origin.fingerprint):
                return {}
            return {name: (size, digest) for name, (size, digest) in manifest["files"].items()}
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return {}


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
