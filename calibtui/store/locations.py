"""Where calibtui keeps things. CALIBTUI_HOME puts all that is the user's own in one folder."""

import os
from pathlib import Path

from platformdirs import PlatformDirs


def settings_file() -> Path:
    return _folder("user_config_path") / "settings.toml"


def database_file() -> Path:
    return _folder("user_data_path") / "sessions.db"


def draft_file() -> Path:
    return _folder("user_data_path") / "draft.json"


def website_file() -> Path:
    return _folder("user_data_path") / "website.txt"


def themes_folder() -> Path:
    return _folder("user_config_path") / "themes"


def calibrations_folder() -> Path:
    return _folder("user_data_path") / "calibrations"


def models_folder() -> Path:
    """Downloads can be fetched again, so every home shares them."""
    if folder := os.environ.get("CALIBTUI_MODELS"):
        return Path(folder).expanduser()
    return _platform_folder("user_cache_path") / "models"


def _folder(platform_folder: str) -> Path:
    if home := os.environ.get("CALIBTUI_HOME"):
        return Path(home).expanduser()
    return _platform_folder(platform_folder)


def _platform_folder(name: str) -> Path:
    folder: Path = getattr(PlatformDirs("calibtui", appauthor=False), name)
    return folder
