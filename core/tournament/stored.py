"""The one serialised form of a tournament: cache key, link, stored event and download.

Stored data outlives the code. Never rename a key or change what a default means: add a version and migrate.
"""

import datetime
import json
from dataclasses import astuple, fields, replace
from typing import Any

from ..errors import InputError
from .model import Bye, Format, Game, Kind, Player, Result, Tournament
from .rules import Scoring, Speed, preset

VERSION = 1
_PLAYER_DEFAULTS = {field.name: field.default for field in fields(Player)}
_GAME_DEFAULTS = {field.name: field.default for field in fields(Game)[4:]}
_TYPES: dict[str, type] = {
    **dict.fromkeys(("name", "fide_id", "title", "kind"), str),
    **dict.fromkeys(
        ("rating", "rapid", "blitz", "born", "k", "earlier_games", "official_rating", "evaluation", "ply"), int
    ),
    **dict.fromkeys(("withdrawn", "colours_known", "inferred", "rated"), bool),
    "earlier_points": float,
}


def dumps(tournament: Tournament) -> str:
    """Canonical JSON: equal tournaments give equal text."""
    return json.dumps(to_data(tournament), ensure_ascii=False, separators=(",", ":"))


def loads(text: str) -> Tournament:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _damaged(error) from error
    return from_data(data)


def to_data(tournament: Tournament) -> dict[str, Any]:
    return {
        "kibitz": VERSION,
        "name": tournament.name,
        "date": tournament.date and tournament.date.isoformat(),
        "format": tournament.format,
        "speed": tournament.speed,
        "rounds": tournament.rounds,
        "rules": tournament.rules.name,
        "scoring": [float(points) for points in astuple(tournament.rules.scoring)],
        "players": [_unusual(player, _PLAYER_DEFAULTS) for player in tournament.players],
        "games": [_game_data(game) for game in tournament.games],
        "byes": [[bye.round, bye.player, float(bye.share), *[True] * bye.ahead] for bye in tournament.byes],
        **({"bracket": tournament.bracket} if tournament.bracket else {}),
    }


def from_data(data: Any) -> Tournament:
    """The inverse of `to_data`. Raises `InputError` for anything else."""
    try:
        if _exactly(int, data["kibitz"]) > VERSION:
            raise InputError("This tournament was saved by a newer Kibitz. Upgrade Kibitz to open it.")
        return Tournament(
            name=_exactly(str, data["name"]),
            players=tuple(Player(**_typed(player)) for player in data["players"]),
            games=tuple(_game(*game) for game in data["games"]),
            rounds=_exactly(int, data["rounds"]),
            format=Format(data["format"]),
            rules=replace(preset(data["rules"]), scoring=Scoring(*map(float, data["scoring"]))),
            byes=tuple(
                Bye(_exactly(int, r), _exactly(int, who), float(share), any(ahead))
                for r, who, share, *ahead in data["byes"]
            ),
            bracket=tuple(_exactly(int, player, signed=True) for player in data.get("bracket", ())),
            speed=Speed(data["speed"]),
            date=datetime.date.fromisoformat(data["date"]) if data["date"] else None,
        )
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise _damaged(error) from error


def _damaged(error: Exception) -> InputError:
    return InputError(f"This is not a whole Kibitz tournament ({str(error)[:80]}). Download or share it again.")


def _unusual(value: Player | Game, defaults: dict[str, Any]) -> dict[str, Any]:
    return {name: field for name, default in defaults.items() if (field := getattr(value, name)) != default}


def _game_data(game: Game) -> list[Any]:
    unusual = _unusual(game, _GAME_DEFAULTS)
    return [game.round, game.white, game.black, game.result, *([unusual] if unusual else [])]


def _game(round: Any, white: Any, black: Any, result: Any, unusual: Any = None) -> Game:
    extras = _typed(unusual or {})
    kind = Kind(extras.pop("kind", Kind.REGULAR))
    return Game(_exactly(int, round), _exactly(int, white), _exactly(int, black), Result(result), kind, **extras)


def _typed(values: dict[str, Any]) -> dict[str, Any]:
    return {name: _exactly(_TYPES[name], value, signed=name == "evaluation") for name, value in values.items()}


def _exactly(kind: type, value: Any, signed: bool = False) -> Any:
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise TypeError(f"expected {kind.__name__}")
    if isinstance(value, str):
        value.encode()  # JSON can spell half a character, which nothing can print.
    elif not -(10**6) * signed <= value < 10**6:  # type: ignore[operator]
        raise ValueError("a number is out of range")
    return value
