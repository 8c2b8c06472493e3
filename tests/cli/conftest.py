import json

import pytest

from core.cli import main


@pytest.fixture
def kibitz(capsys):
    """Runs a command both ways, and returns its JSON with the readable form under `text`."""

    def run(*words):
        assert main([*map(str, words)]) == 0
        text = capsys.readouterr().out
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out) | {"text": text}

    return run


@pytest.fixture
def refusal(capsys):
    def run(*words):
        assert main([*map(str, words)]) == 2
        return capsys.readouterr().err

    return run
