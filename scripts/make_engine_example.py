"""Regenerates the bundled engine games with Debian's engines. Moves go by the clock, so no two runs are the same."""

import gzip
import tempfile
from pathlib import Path

from core import examples
from core.cli import main

ENGINES = ("stockfish", "fairy-stockfish", "ethereal-chess", "glaurung", "toga2")

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        games = Path(folder, "engines.pgn")
        if status := main(["match", *ENGINES, "--games", "6", "--seconds", "0.05", "--out", str(games)]):
            raise SystemExit(status)
        examples.path("engines", ".pgn.gz").write_bytes(gzip.compress(games.read_bytes(), mtime=0))
