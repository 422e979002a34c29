import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of real matches. Tests that use it are skipped where there is none."""
    if not os.environ.get("XT_REAL_DATA"):
        pytest.skip("XT_REAL_DATA is not set")
    return Path(os.environ["XT_REAL_DATA"])
