import sys

import pytest

from tests.privacy.planted import KEY
from tests.process import Home


@pytest.fixture
def user(tmp_path):
    """A home for the real process, with the key planted."""
    if sys.platform == "win32":
        pytest.skip("Needs POSIX terminals and permissions.")
    return Home(tmp_path / "user", KEY)
