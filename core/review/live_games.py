"""A tournament's games in progress, with the engine's evaluations put on them.

In a team event the engine looks at the matches' boards, which go by their places in `teams.individuals`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from .. import limits
from ..tournament import Tournament, teams
from .live import Board, Evaluation


def boards_to_evaluate(tournament: Tournament, games: Sequence[int]) -> dict[int, Board]:
    """Of these games, in this order, those whose present position the file does not evaluate itself."""
    if tournament.squads and games:
        return boards_to_evaluate(teams.individuals(tournament), _boards_in_progress(tournament, games))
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


def _boards_in_progress(tournament: Tournament, matches: Sequence[int]) -> list[int]:
    boards = [(index, board) for index, match in enumerate(tournament.games) for board in match.boards]
    playing = [(index, place) for place, (index, board) in enumerate(boards) if board.in_progress]
    return [place for match in matches for index, place in playing if index == match]


def with_evaluations(tournament: Tournament, evaluations: Mapping[int, Evaluation | None]) -> Tournament:
    """Each stands in for the file's own, unless that is of a later position."""
    if tournament.squads and evaluations:
        boards = iter(with_evaluations(teams.individuals(tournament), evaluations).games)
        matches = (replace(match, boards=tuple(islice(boards, len(match.boards)))) for match in tournament.games)
        return replace(tournament, games=tuple(matches))
    games = list(tournament.games)
    for index, evaluation in evaluations.items():
        game = games[index]
        if evaluation is not None and evaluation.ply >= game.ply:
            games[index] = replace(game, evaluation=evaluation.centipawns, ply=evaluation.ply)
    return replace(tournament, games=tuple(games))
