from dataclasses import replace

import pytest

from calibtui.errors import InputError
from calibtui.loading import Need, load_rows


@pytest.fixture
def saved(tmp_path):
    """Saves text or bytes under a name that says nothing of the format."""

    def save(content):
        path = tmp_path / "runs"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return save


@pytest.fixture
def load(saved):
    """The rows without their places, so that two files can be compared."""

    def rows(content, need=Need.REPEATS, **options):
        return [replace(row, where="") for row in load_rows(saved(content), need, **options)]

    return rows


@pytest.fixture
def refusal(load):
    def message(*arguments, **options):
        with pytest.raises(InputError) as caught:
            load(*arguments, **options)
        return str(caught.value)

    return message
