"""A tournament's games in progress, with the engine's evaluations put on them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from .. import limits
from ..tournament import Tournament
from .live import Board, Evaluation


def boards_to_evaluate(tournament: Tournament, games: Sequence[int]) -> dict[int, Board]:
    """Of these games, in this order, those whose present position the file does not evaluate itself."""
    boards = {}
    for index in games:
        game = tournament.games[index]
        position = game.position
        if position is None or (game.live and game.ply == position.ply):
            continue
        names = (tournament.players[game.white].name, tournament.players[game.black].name)
        identity = position.address or (tournament.name, game.round, game.kind, names)
        boards[index] = Board(identity, position.fen, position.ply, position.chess960)
    return dict(list(boards.items())[: limits.LIVE_BOARDS])


def with_evaluations(tournament: Tournament, evaluations: Mapping[int, Evaluation | None]) -> Tournament:
    """Each stands in for the file's own, unless that is of a later position."""
    games = list(tournament.games)
    for index, evaluation in evaluations.items():
        game = games[index]
        if evaluation is not None and evaluation.ply >= game.ply:
            games[index] = replace(game, evaluation=evaluation.centipawns, ply=evaluation.ply)
    return replace(tournament, games=tuple(games))
