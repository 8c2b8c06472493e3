"""Finds the moves of a live game that cost their player dear.

A quick search of every position raises a suspicion, and only a deep search on both sides of the move confirms it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import chess
import numpy as np

from .. import pgn
from ..arrays import Floats
from ..errors import InputError
from ..odds.forecaster import Forecaster
from ..odds.in_progress import board_chances
from ..odds.models.strengths import Strengths
from ..odds.settings import Settings
from ..odds.what_ifs import for_a_tap
from ..pgn.reader import game_of
from ..pgn.records import split_records
from ..readers.positions import position_after
from ..review.judgement import Judgement, judge
from ..review.live import NODES, BestMove, Evaluation
from ..review.live_games import with_evaluations
from ..sources import Source
from ..story.live_round import Moment, as_in_the_source, occasion
from ..story.view import EventView
from ..tournament import OVER_THE_BOARD, Kind, Tournament
from ..tournament.fixtures import Place
from ..tournament.live_boards import Position
from ..tournament.team_edits import rated_field

Search = Callable[[Position, int], BestMove]  # With so many nodes.
DEEP_NODES = 10 * NODES  # A second or two.
_CACHED_GAMES = 16
# What a host would mention: a mistake that costs this much of a player's chance, or any move that costs a great deal.
_NEWS = 0.05
_GREAT_LOSS = 0.15
_SUSPECT = 0.5  # Of those. A quick search often sees only a part of an error.
_LEAST_DROP = 30  # In centipawns. Two quick searches of one position may differ by as much.
_SIGNS = (1, -1)  # Of an evaluation that favours White, and Black.
_CENTRE = (chess.D4, chess.E4, chess.D5, chess.E5)
_LOSERS = {"1-0": chess.BLACK, "0-1": chess.WHITE}
_MISTAKES = (Judgement.MISTAKE, Judgement.BLUNDER)


class Side(NamedTuple):
    player: str
    contestant: str  # The player, or their team.


@dataclass(frozen=True, eq=False)
class Stake:
    """What hung on one board when it was looked at, with the other boards as they stood."""

    time: float
    game: str  # What it is known by through the round.
    position: Position
    sides: tuple[Side, Side]  # White and Black.
    tournament: Tournament
    settings: Settings
    place: Place
    after: Floats  # (results of the game or match, sides): the chance of what is at stake.

    @cached_property
    def _unevaluated(self) -> Tournament:
        return _without_evaluation(self.tournament, self.place)

    @cached_property
    def _strengths(self) -> Strengths:
        return self.settings.game_model.strengths(self.tournament)

    def chances(self, position: Position, centipawns: int) -> Floats:
        """White's and Black's chance of what is at stake, had the board this position and evaluation."""
        evaluation = Evaluation(centipawns, position.ply)
        supposed = with_evaluations(self._unevaluated, {self.place: evaluation}, {self.place: position})
        own = board_chances(supposed, self._strengths, [self.place.game])[self.place.game]
        return np.asarray(own @ self.after)


def stakes(view: EventView, time: float, forecaster: Forecaster) -> Iterator[Stake]:
    """Yields the stake of each board on which a move could be news. The view has no what-ifs."""
    tournament = view.tournament
    source = as_in_the_source(view.scenario)
    people = rated_field(source).players if view.positions else ()
    after = {swing.game: swing.chances_after for swing in view.odds.swings}
    for place, position in view.positions.items():
        game = tournament.games[place.game]
        if game.kind is not Kind.REGULAR:
            after[place.game] = _after_a_decider(view, place.game, forecaster)
        board = place.game_in(tournament)
        seats = [board.white, board.black]
        contestants = [tournament.squads.team_of[seat] for seat in seats] if tournament.squads else seats
        if place.game not in after:
            continue
        by_side = np.column_stack([_never_rising(after[place.game][:, own], own == game.white) for own in contestants])
        if np.ptp(by_side, axis=0).max() < _NEWS:
            continue
        white, black = (
            Side(people[seat].name, source.players[own].name) for seat, own in zip(seats, contestants, strict=True)
        )
        name = f"{white.player} – {black.player}, {occasion(tournament, place.game)}"
        yield Stake(time, name, position, (white, black), view.scenario.actual, view.scenario.settings, place, by_side)


def _never_rising(chances: Floats, is_white: bool) -> Floats:
    """A side's chances by result, with none above that of a better result, which would be sampling noise."""
    best_first = slice(None, None, 1 if is_white else -1)
    return np.minimum.accumulate(chances[best_first])[best_first]


def _without_evaluation(tournament: Tournament, place: Place) -> Tournament:
    """The event with this board's evaluation taken off, so that an earlier position's can be put on."""
    games = list(tournament.games)
    game = games[place.game]
    if place.board is None:
        games[place.game] = replace(game.before_play(), begun=True)
    else:
        boards = list(game.boards)
        boards[place.board] = replace(boards[place.board].before_play(), begun=True)
        games[place.game] = replace(game, boards=tuple(boards))
    return replace(tournament, games=tuple(games))


def _after_a_decider(view: EventView, index: int, forecaster: Forecaster) -> Floats:
    """Everyone's chances after each result of a play-off game or an armageddon, which the runs do not follow."""
    by_results = view.tournament.before_play()
    settings = view.scenario.settings
    brief = for_a_tap(by_results, settings)
    return np.array([forecaster.chances(by_results.with_results({index: own}), brief) for own in OVER_THE_BOARD])


def moments_since(stake: Stake, examined: int, search: Search) -> Iterator[Moment]:
    """Examines the moves after ply `examined`, and yields the moments that they bring to light."""
    game = _game(stake.position.pgn)
    examiner = _Examiner(stake, game, search)
    for ply in range(max(examined + 1, 2), stake.position.ply + 1):
        # An error may show only after the reply, so each side is suspected of its own latest move.
        suspects = [own for own in (ply - 1, ply) if own > 1 and examiner.seems_to_lose(examiner.side(own), ply)]
        yield from filter(None, map(examiner.confirmed, suspects))


def was_played(moment: Moment, position: Position) -> bool:
    """Whether the game still has that move. A board can relay a wrong one, which is later taken back."""
    return moment.ply <= position.ply and _game(position.pgn).sans[moment.ply - 1] == moment.san


def shared_plies(earlier: Position, later: Position) -> int:
    """How many plies two relays of a game have in common, from its start."""
    if earlier.pgn == later.pgn:
        return later.ply
    pairs = list(zip(_game(earlier.pgn).sans[: earlier.ply], _game(later.pgn).sans[: later.ply], strict=False))
    return next((ply for ply, (old, new) in enumerate(pairs) if old != new), len(pairs))


def final_position(address: str, sources: Sequence[Source]) -> Position | None:
    """Where the game at this address ended, if the sources have it and its moves can be read."""
    records = (record for source in sources for _, text in source.texts([]) for record in split_records(text))
    record = next((own for own in records if address in own.header and own.tag("GameURL") == address), None)
    if record is None:
        return None
    text = f"{record.header}\n\n{record.movetext}"
    try:
        game = _game(text)
    except InputError:
        return None
    plies = _plies_played(game, record.tag("Result"))
    return replace(position_after(game, plies), address=address, pgn=text) if plies else None


def _plies_played(game: pgn.Game, result: str) -> int:
    """The length of a game without the kings' steps to the centre, by which an electronic board is told the result.

    The loser's step stays, since it may be the error that ended the game.
    """
    plies = len(game.moves)
    for last in reversed(range(plies)[-2:]):
        if not game.sans[last].startswith("K") or game.moves[last].to_square not in _CENTRE:
            break
        if game.mover(last) != _LOSERS.get(result):
            plies = last
    return plies


@lru_cache(_CACHED_GAMES)
def _game(text: str) -> pgn.Game:
    return game_of(next(split_records([text])))


class _Examiner:
    def __init__(self, stake: Stake, game: pgn.Game, search: Search) -> None:
        self._stake = stake
        self._game = game
        self._search = search
        self._position = cache(partial(position_after, game))

    def side(self, ply: int) -> int:
        """0 if White made this move, and 1 if Black did."""
        return 0 if self._game.mover(ply - 1) == chess.WHITE else 1

    def _chances(self, ply: int, centipawns: int) -> Floats:
        return self._stake.chances(self._position(ply), centipawns)

    def seems_to_lose(self, side: int, ply: int) -> bool:
        """Whether a quick search shows this side's chance falling over this move, whoever made it."""
        before, after = (self._search(self._position(own), NODES).centipawns for own in (ply - 1, ply))
        sign = _SIGNS[side]
        if sign * (before - after) < _LEAST_DROP:
            return False
        is_an_error = judge(sign * before, sign * after) is not None
        loss = self._chances(ply, before)[side] - self._chances(ply, after)[side]
        return bool(loss >= _SUSPECT * (_NEWS if is_an_error else _GREAT_LOSS))

    def confirmed(self, ply: int) -> Moment | None:
        """The move as a moment, if a deep search finds a better one, and that much lost."""
        game = self._game
        side = self.side(ply)
        best = self._search(self._position(ply - 1), DEEP_NODES)
        if best.san == game.sans[ply - 1]:
            return None
        reply = self._search(self._position(ply), DEEP_NODES)
        before = float(self._chances(ply - 1, best.centipawns)[side])
        after = float(self._chances(ply, reply.centipawns)[side])
        # Both in the same position, since time that was spent, or material that was traded, is no error.
        by_the_evaluation = self._chances(ply, best.centipawns)[side] - after
        sign = _SIGNS[side]
        is_a_mistake = judge(sign * best.centipawns, sign * reply.centipawns) in _MISTAKES
        if min(before - after, by_the_evaluation) < (_NEWS if is_a_mistake else _GREAT_LOSS):
            return None
        stake = self._stake
        white, black = stake.sides
        return Moment(
            time=stake.time,
            game=stake.game,
            round=stake.tournament.games[stake.place.game].round,
            occasion=occasion(stake.tournament, stake.place.game),
            white=white.player,
            black=black.player,
            ply=ply,
            number=game.number(ply - 1),
            san=game.sans[ply - 1],
            player=stake.sides[side].player,
            contestant=stake.sides[side].contestant,
            before=before,
            after=after,
            better=best.san,
            edge_before=sign * best.centipawns,
            edge_after=sign * reply.centipawns,
        )
