import sys

import pytest

from tests.process import Home

MEMORY = 600 * 2**20
PROCESSOR_SECONDS = 15


@pytest.fixture
def capped(tmp_path):
    """A home whose process the system ends if it swells or spins."""
    if sys.platform != "linux":
        pytest.skip("Only Linux enforces a cap on memory.")
    home = Home(tmp_path / "capped")
    # Each thread would otherwise reserve address space that it never uses.
    home.variables |= {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"}
    home.limit("AS", MEMORY)
    home.limit("CPU", PROCESSOR_SECONDS)
    return home
