"""Regenerates the stored opening names from a folder with `a.tsv` to `e.tsv` of lichess-org/chess-openings (CC0)."""

import argparse
import csv
import gzip
from collections.abc import Iterator
from pathlib import Path

import chess

from core.review.openings import OPENING_PLIES, STORED, position_key

_VOLUMES = "abcde"


def stored_form(folder: Path) -> bytes:
    by_key: dict[str, str] = {}
    for row in _rows(folder):
        key = position_key(_position(row["pgn"]))
        if key in by_key:
            raise SystemExit(f"{row['name']} names a position that has a name already.")
        by_key[key] = f"{key}\t{row['eco']}\t{row['name']}\n"
    return gzip.compress("".join(by_key.values()).encode(), mtime=0)


def _rows(folder: Path) -> Iterator[dict[str, str]]:
    for volume in _VOLUMES:
        with (folder / f"{volume}.tsv").open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def _position(movetext: str) -> chess.Board:
    board = chess.Board()
    for word in movetext.split():
        if not word.endswith("."):
            board.push_san(word)
    if board.ply() > OPENING_PLIES:
        raise SystemExit(f"{movetext} is longer than OPENING_PLIES, so no game would be given its name.")
    return board


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    STORED.write_bytes(stored_form(parser.parse_args().folder))


if __name__ == "__main__":
    main()
