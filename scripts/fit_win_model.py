"""Regenerates the stored win model from the Lichess games, with filters wide enough for every level."""

import json
from dataclasses import asdict

from core.review.dumps import scan
from core.review.sampling import WIDE
from core.review.win_model import STORED, fit
from core.sources import Source

from .corpus import corpus_path


def main() -> None:
    # The JSON export repeats the games of the PGN one.
    sources = [Source.from_path(path) for path in sorted(corpus_path("data/lichess").glob("*.pgn"))]
    *_, (sample,) = scan(sources, [WIDE], [])
    rounded = json.loads(json.dumps(asdict(fit(sample))), parse_float=lambda text: float(f"{float(text):.6g}"))
    STORED.write_text(json.dumps(rounded) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
