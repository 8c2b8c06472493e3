import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from core.review import engines
from scripts.corpus import CORPUS
from tests.helpers import missing

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp()
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    if not (CORPUS / "data").is_dir():
        pytest.skip("the real files are absent: set KIBITZ_CORPUS")
    return CORPUS


@pytest.fixture(scope="session")
def engine():
    return engines.find() or missing("Stockfish")
