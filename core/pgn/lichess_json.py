"""Lichess's JSON export, rewritten as the PGN records that it stands for."""

import datetime
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from .records import Record

_RESULTS = {"white": "1-0", "black": "0-1"}
_ENDINGS = {
    "outoftime": "Time forfeit",
    "timeout": "Abandoned",
    "aborted": "Abandoned",
    "noStart": "Abandoned",
    "cheat": "Rules infraction",
}
_UNFINISHED = ("created", "started", "aborted", "noStart", "unknownFinish")


def is_json(head: str) -> bool:
    return re.match(r'\s*(\[\s*)?\{\s*"\w+"\s*:', head) is not None


def json_records(chunks: Iterable[str], source: str, notices: list[str]) -> Iterator[Record]:
    for number, game in enumerate(_objects(chunks), 1):
        try:
            yield _record(number, game)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError, OSError):
            notices.append(
                f"{source}, game {number} is not a game in Lichess's JSON, with its moves, and was left out."
            )


def _objects(chunks: Iterable[str]) -> Iterator[Any]:
    """A game a line, one indented game, or an array of them. None stands for one that is damaged."""
    decoder, text, between = json.JSONDecoder(), "", re.compile(r"[\s,\[\]]*")
    for chunk in chain(chunks, [None]):
        text, at = text + (chunk or ""), 0
        while (at := between.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            try:
                game, at = decoder.raw_decode(text, at)
            except (ValueError, RecursionError):
                following = text.find("\n{", at)
                if following < 0 and chunk is not None:
                    break
                game, at = None, following if following >= 0 else len(text)
            yield game
        text = text[at:]


def _record(number: int, game: dict[str, Any]) -> Record:
    status = game.get("status")
    tags = {
        "Event": f"Lichess {game.get('speed', '')} game",
        "Site": f"https://lichess.org/{game.get('id', '')}",
        "Date": f"{datetime.datetime.fromtimestamp(game['createdAt'] / 1000, datetime.UTC):%Y.%m.%d}"
        if "createdAt" in game
        else "",
        "Result": _RESULTS.get(game.get("winner", ""), "*" if status in _UNFINISHED else "1/2-1/2"),
        "Variant": "" if game.get("variant") in ("standard", "fromPosition") else game.get("variant", ""),
        "FEN": game.get("initialFen", ""),
        "TimeControl": "{initial}+{increment}".format(**game["clock"]) if "clock" in game else "",
        "Termination": _ENDINGS.get(status or "", "Normal"),
    }
    for side in ("White", "Black"):
        player = game.get("players", {}).get(side.lower(), {})
        tags[side] = player.get("user", {}).get("name") or (
            f"Stockfish level {player['aiLevel']}" if "aiLevel" in player else "Anonymous"
        )
        tags[f"{side}Elo"] = player.get("rating", "")
    analysis, clocks, words = game.get("analysis", []), game.get("clocks", []), []
    for ply, san in enumerate(game["moves"].split()):
        said = analysis[ply] if ply < len(analysis) else {}
        score = (
            f"[%eval #{said['mate']:d}]"
            if "mate" in said
            else f"[%eval {said['eval'] / 100:.2f}]"
            if "eval" in said
            else ""
        )
        clock = (
            f" [%clk {clocks[ply] // 360000}:{clocks[ply] // 6000 % 60:02}:{clocks[ply] % 6000 / 100:05.2f}]"
            if ply < len(clocks)
            else ""
        )
        better = f" {{{said['variation'].split()[0]} was best.}} ({said['variation']})" if said.get("variation") else ""
        words.append(f"{san} {{{score}{clock}}}{better}")
    record = Record(number, "[]", " ".join(words))
    record.tags = {name: str(value).encode(errors="replace").decode() for name, value in tags.items() if value}
    return record
