"""A listener's own view of a followed event: their what-ifs, their settings and the round that they look back to."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import fields, replace

from ..odds import Settings
from ..odds.scenario import Scenario, board_fixture, open_boards
from ..tournament import Result, Tournament
from .content import within_limits

PARAMETERS = ("after", "what_if")
_LETTERS = {Result.WHITE_WINS: "w", Result.DRAW: "d", Result.BLACK_WINS: "b"}
_KEY_BYTES = 5  # Among a few thousand games, two are most unlikely to share a key.


def carried(own: Scenario, previous: Scenario, latest: Scenario) -> Scenario:
    """`latest`, with only what the listener changed in `previous`. All else is the host's to change."""
    settings = _merged(own.settings, previous.settings, latest.settings)
    has_own_round = own.as_of != previous.as_of
    has_own_what_ifs = not _same_what_ifs(own, previous) and own.as_of == latest.as_of
    view = own.of(latest.tournament) if has_own_round or has_own_what_ifs else latest
    return view if view.settings == settings else within_limits(replace(view, settings=settings))


def _same_what_ifs(one: Scenario, other: Scenario) -> bool:
    return one.what_ifs == other.what_ifs and one.board_what_ifs == other.board_what_ifs


def _merged(own: Settings, previous: Settings, latest: Settings) -> Settings:
    names = [setting.name for setting in fields(Settings)]
    changed = {name: getattr(own, name) for name in names if getattr(own, name) != getattr(previous, name)}
    return replace(latest, **changed)


def spelt(own: Scenario, followed: Scenario) -> dict[str, str]:
    """The address's parameters for the listener's round and what-ifs."""
    if own.as_of == followed.as_of and _same_what_ifs(own, followed):
        return {}
    parameters = {}
    if own.as_of is not None:
        parameters["after"] = str(own.as_of)
    if own.has_what_ifs:
        keys = _game_keys(own.actual)
        fixed = [(keys[place], result) for place, result in own.what_ifs]
        fixed += [(_board_key(own.actual, match, board), result) for match, board, result in own.board_what_ifs]
        parameters["what_if"] = ".".join(key + _LETTERS[result] for key, result in fixed)
    return parameters


def read(parameters: Mapping[str, str], followed: Scenario) -> Scenario:
    """The inverse of `spelt`. A round that the event lacks, or a what-if that fits no open game, is left out."""
    if not parameters:
        return followed
    tournament = followed.tournament
    rounds = {str(round): round for round in range(tournament.earliest_round, tournament.rounds + 1)}
    view = followed.after_round(rounds.get(parameters.get("after", "")))
    asked = set(parameters.get("what_if", "").split("."))
    for place, key in enumerate(_game_keys(view.actual)):
        for result, letter in _LETTERS.items():
            if key + letter in asked and view.actual.games[place].pending:
                view = view.suppose(place, result)
    for match, board in open_boards(view.actual):
        key = _board_key(view.actual, match, board)
        for result, letter in _LETTERS.items():
            if key + letter in asked:
                view = view.suppose_board(match, board, result)
    return view


def _board_key(tournament: Tournament, match: int, board: int) -> str:
    round, white, black = board_fixture(tournament, match, board)
    return _key(f"{round}|board|{white}|{black}")


def _key(identity: str) -> str:
    return hashlib.blake2s(identity.encode(errors="replace"), digest_size=_KEY_BYTES).hexdigest()


def _game_keys(tournament: Tournament) -> list[str]:
    """By round and names, since games and players may have other places in the next version."""
    met: Counter[str] = Counter()
    keys = []
    for game in tournament.games:
        round = game.round if game.round_known else 0  # One that only holds a place moves with every result.
        meeting = f"{round}|{game.kind}|{tournament.players[game.white].name}|{tournament.players[game.black].name}"
        met[meeting] += 1
        keys.append(_key(f"{meeting}|{met[meeting]}"))
    return keys
