"""Replays a finished round as its broadcast went, from its games' own clocks and evaluations."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import accumulate

from ..odds.forecaster import Forecaster
from ..odds.scenario import Scenario
from ..pgn import Game
from ..readers.positions import position_after
from ..review.annotate import annotated
from ..review.live import BestMove
from ..review.verdicts import Review
from ..story.live_round import LiveRound
from ..story.view import EventView, view_of
from ..tournament import Tournament
from ..tournament.live_boards import Position
from .moments import Stake, moments_since, stakes

_STEP_SECONDS = 600  # Of play. A classical round then has about forty steps.


class _Board:
    """One game of the round, which can say where it stood at any time."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.times = _move_times(game)
        self._pgn = annotated(Review(game))

    def position(self, seconds: float) -> Position:
        ply = max(1, bisect_right(self.times, seconds))
        return replace(position_after(self.game, ply), pgn=self._pgn)

    def search(self, position: Position, nodes: int) -> BestMove:
        """The game's own evaluation, in place of an engine's. Where it has no better line, the move played stands."""
        game, ply = self.game, position.ply
        best = game.lines[ply][:1] or game.moves[ply : ply + 1]
        san = game.board_before(ply).san(best[0]) if best else ""
        known = (own for own in reversed(game.evaluations[: ply + 1]) if own is not None)
        return BestMove(next(known, 0), san)


def step_times(games: Iterable[Game]) -> range:
    """The seconds since the start at each step of a replay of these games."""
    longest = int(max(_move_times(game)[-1] for game in games))
    return range(_STEP_SECONDS, longest + _STEP_SECONDS + 1, _STEP_SECONDS)


def _move_times(game: Game) -> list[float]:
    """The seconds since the start at each move."""
    return list(accumulate(seconds or 0.0 for seconds in game.spent))


def replay(
    finished: Tournament, games: Mapping[int, Game], start: float, forecaster: Forecaster
) -> Iterator[EventView]:
    """Yields the last round's view at every step, and ends on its results.

    `games` are that round's, by their place in the tournament. `start` is when it began, by the wall clock.
    """
    boards = {index: _Board(game) for index, game in games.items()}
    live = LiveRound(finished.current_round)
    examined = dict.fromkeys(boards, 0)
    at_stake: dict[int, Stake] = {}
    for seconds in step_times(games.values()):
        now = start + seconds
        positions = {index: board.position(seconds) for index, board in boards.items()}
        playing = {index: own for index, own in positions.items() if own.ply < len(games[index].moves)}
        view = _view(finished, boards, playing, forecaster)
        live = live.with_odds(now, view.scenario, view.odds)
        # A game that has just ended keeps its last stake, for its last moves.
        at_stake |= {stake.place.game: stake for stake in stakes(view, now, forecaster)}
        for index, stake in at_stake.items():
            latest = replace(stake, time=now, position=positions[index])
            for moment in moments_since(latest, examined[index], boards[index].search):
                live = live.with_moment(moment)
        examined = {index: position.ply for index, position in positions.items()}
        yield replace(view, live_round=live)


def _view(
    finished: Tournament, boards: Mapping[int, _Board], playing: Mapping[int, Position], forecaster: Forecaster
) -> EventView:
    games = list(finished.games)
    live_boards = {}
    for index, position in playing.items():
        game = games[index].unplayed(keep_line_up=False)
        evaluation = boards[index].search(position, 0).centipawns
        games[index] = replace(game, begun=True, evaluation=evaluation, ply=position.ply, situation=position.situation)
        live_boards[finished.players[game.white], finished.players[game.black]] = position
    return view_of(Scenario(replace(finished, games=tuple(games))), forecaster, live_boards)
