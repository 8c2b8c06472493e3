"""What `scripts/fuzz.py` has found."""

from pathlib import Path

import pytest

from core.errors import InputError
from tests.helpers import read

REFUSALS = {"wrong_offset.zip": "damaged or cut off"}


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("fuzzed").iterdir()), ids=lambda path: path.name)
def test_it_is_refused_with_its_cause(path):
    with pytest.raises(InputError, match=REFUSALS[path.name]):
        read(path.read_bytes())
