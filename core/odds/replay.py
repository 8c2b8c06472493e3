"""An event's rounds played over: the race before and after each, and how it hung on each board.

A *session* is the games that are played side by side: a whole round, or one game of each of its mini-matches. A
board's *stake* is how far its result is expected to move its own players' chances. The *key* boards are those with
the highest stakes, as many as the runs can tell apart in every combination of their results. In a team
event these boards are matches, and a session also has the games of the matches that could move the race.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..tournament import OVER_THE_BOARD, Game, Kind, Result, Speed, Tournament
from ..tournament.teams import squads_of
from .forecast import forecast
from .history import for_history
from .models.strengths import Strengths
from .models.team_strengths import TeamStrengths
from .outlook import Odds
from .race import Race
from .runs import Runs
from .settings import Settings

RESULTS = len(OVER_THE_BOARD)
FOLLOWED_BOARDS = 24  # Lower ones hardly bear on the race, and count only in the gap.
NOTICEABLE = 0.005  # Anything less rounds to no points.
_RUNS_PER_COMBINATION = 120  # On average. With fewer, the noise would pass for the cost of a move.
_ESTIMATE_WEIGHT = 10  # In runs. An estimate from single boards fills in where a combination had few runs or none.


@dataclass(frozen=True, eq=False)
class ReplayedGames:
    """Games that were played side by side. Arrays have a row for each. Results are White wins, draw, Black wins."""

    games: tuple[int, ...]  # Their places in `Tournament.games`, or for a match's boards in `teams.individuals`.
    at_start: Floats  # (boards, results)
    at_end: Floats  # (boards, results). A finished game's are all on its result.
    ratings: Floats  # (boards,): the players' mean.
    speed: Speed


class ReplayedMatch(NamedTuple):
    """How a team match's result follows from its boards."""

    games: tuple[int, ...]  # Its listed boards' places in `teams.individuals`.
    home_has_white: tuple[bool, ...]  # On each.
    forfeits: tuple[int, ...]  # Those of `games` that ended without play.
    unlisted_leads: Floats  # (2 × boards + 1,): the chance of each lead that other boards give the home team.


@dataclass(frozen=True, eq=False)
class ReplayedSession(ReplayedGames):
    """One session of a round, played over. The board with the highest stake comes first."""

    pairs: Ints  # (boards, 2): White and Black.
    own: Floats  # (boards, results, 2): White's and Black's chances in the race after each result.
    stakes: Floats  # (boards,)
    key_boards: int
    table: Floats  # (combinations, players). The first key board's result changes slowest.
    before: Race
    after: Race
    matches: tuple[ReplayedMatch, ...] = ()  # A team event's first rows, down to the last that could move the race,
    boards: ReplayedGames | None = None  # and the games of those.

    @property
    def followed_games(self) -> tuple[int, ...]:
        """The games whose moves a recap looks at."""
        return self.boards.games if self.boards else self.games


@dataclass(frozen=True, eq=False)
class ReplayedRound:
    number: int
    sessions: tuple[ReplayedSession, ...]
    before: Race
    after: Race  # With its armageddons and a knockout's play-offs, but before a play-off for first.


@dataclass(frozen=True, eq=False)
class Replay:
    rounds: tuple[ReplayedRound, ...]
    state: Tournament  # Where they leave the event.
    odds: Odds  # Of that.

    @property
    def followed_games(self) -> list[int]:
        return [game for round in self.rounds for session in round.sessions for game in session.followed_games]


def played_rounds(tournament: Tournament) -> range:
    """The rounds that can be played over, the one under way included."""
    return range(tournament.earliest_round + 1, tournament.current_round + 1)


def replays(tournament: Tournament, now: Odds, settings: Settings, round: int | None = None) -> Iterator[Replay]:
    """Yields a round more each time, up to the whole event or this one round.

    Its odds are the race chart's: an earlier round's are from fewer runs, and the event as it stands has `now`.
    """
    numbers = _chosen_rounds(tournament, round)
    settings = for_history(tournament, settings)
    results = _results(tournament)

    @lru_cache(maxsize=1)  # Each round starts where the last one ended.
    def odds_of(state: Tournament) -> Odds:
        return forecast(state, settings)

    after_round = lru_cache(maxsize=1)(tournament.after_round)

    def latest_odds_of(state: Tournament) -> Odds:
        return now if _results(state) == results else odds_of(state)

    rounds: list[ReplayedRound] = []
    for number in numbers:
        state = after_round(number - 1)
        end = after_round(number)
        is_latest = number == tournament.current_round
        odds = odds_of(state)
        before = odds.race
        sessions = []
        schedule = _schedule(tournament, state, number)
        has_deciders = any(game.round == number and game.kind is not Kind.REGULAR for game in end.games)
        for boards in schedule:
            ends_the_round = boards is schedule[-1] and not has_deciders
            later = end if ends_the_round else _with_boards(state, tournament, boards)
            later_odds = latest_odds_of(later) if boards is schedule[-1] and is_latest else odds_of(later)
            sessions.append(_session(tournament, state, boards, settings, odds, later_odds.race))
            state = later
            odds = later_odds
        odds = latest_odds_of(end) if is_latest else odds_of(end)
        rounds.append(ReplayedRound(number, tuple(sessions), before, odds.race))
        yield Replay(tuple(rounds), end, replace(odds, sample=None))
    if round in (None, tournament.current_round):
        yield Replay(tuple(rounds), tournament, replace(now, sample=None))


def _results(tournament: Tournament) -> list[Game]:
    """The games that are finished or under way."""
    return [game for game in tournament.games if game.in_progress or not game.pending]


def _chosen_rounds(tournament: Tournament, round: int | None) -> Sequence[int]:
    played = played_rounds(tournament)
    if round is None:
        return played
    if not played:
        raise InputError(f"Round {round} has not begun, and neither has any other. Load the event once it has.")
    if round not in played:
        raise InputError(f"There is no round {round} to recap. Choose one from {played[0]} to {played[-1]}.")
    return [round]


def _schedule(tournament: Tournament, before: Tournament, round: int) -> list[dict[int, int]]:
    """The places of each begun session's games, in the tournament and in its state before the round."""

    def places(event: Tournament) -> list[int]:
        return [index for index, game in enumerate(event.games) if game.round == round and game.kind is Kind.REGULAR]

    sessions: dict[int, dict[int, int]] = defaultdict(dict)
    games_so_far: Counter[int] = Counter()
    for index, earlier_index in zip(places(tournament), places(before), strict=True):
        game = tournament.games[index]
        if game.in_progress or not game.pending:
            session = max(games_so_far[player] for player in game.pair)
            sessions[session][index] = earlier_index
            for player in game.pair:
                games_so_far[player] = session + 1
    return [sessions[number] for number in sorted(sessions)]


def _with_boards(state: Tournament, tournament: Tournament, boards: dict[int, int]) -> Tournament:
    games = list(state.games)
    for index, earlier_index in boards.items():
        games[earlier_index] = tournament.games[index]
    return replace(state, games=tuple(games))


def _session(
    tournament: Tournament, state: Tournament, boards: dict[int, int], settings: Settings, odds: Odds, after: Race
) -> ReplayedSession:
    games = [tournament.games[index] for index in boards]
    places = list(boards.values())
    strengths = settings.game_model.strengths(state)
    at_start = strengths.chances_of([state.games[index] for index in places])

    pairs = np.array([(game.white, game.black) for game in games])
    before = odds.race.chances
    if odds.sample is None:  # Two players have one board, and exact odds.
        outcomes = (state.with_results({places[0]: result}) for result in OVER_THE_BOARD)
        table = np.array([forecast(outcome, settings).race.chances for outcome in outcomes])
        own = table[:, pairs[0]][None]
    else:
        own = np.array([_own(odds.sample, place, pair, before) for place, pair in zip(places, pairs, strict=True)])

    changes = np.abs(own - before[pairs][:, None]).sum(axis=2)
    stakes = (at_start * changes).sum(axis=1)
    order = np.argsort(-stakes, kind="stable")
    key = order[: _key_boards(odds.sample)]
    if odds.sample is not None:
        estimate = _estimate(before, pairs[key], own[key])
        table = _table(odds.sample, [places[row] for row in key], estimate)
    indexes = tuple(np.array(list(boards))[order].tolist())
    speed = tournament.leg_of(games[0].round).speed
    session = ReplayedSession(
        indexes, at_start[order], _at_end(strengths, games)[order], strengths.mean_ratings(games)[order],
        speed, pairs[order], own[order], stakes[order], len(key), table, odds.race, after,
    )  # fmt: skip
    return _with_matches(session, tournament, strengths) if isinstance(strengths, TeamStrengths) else session


def _at_end(strengths: Strengths, games: Sequence[Game]) -> Floats:
    chances = np.empty((len(games), RESULTS))
    if pending := [row for row, game in enumerate(games) if game.pending]:
        chances[pending] = strengths.chances_of([games[row] for row in pending])
    for row, game in enumerate(games):
        if not game.pending:
            white_share, black_share = game.result.shares
            chances[row] = (white_share > black_share, white_share == black_share, white_share < black_share)
    return chances


def _with_matches(session: ReplayedSession, tournament: Tournament, strengths: TeamStrengths) -> ReplayedSession:
    """Add the boards of the matches that could move the race. An Olympiad has thousands that could not."""
    could_move = np.ptp(session.own[:FOLLOWED_BOARDS], axis=1).max(axis=1) >= NOTICEABLE
    last_row = np.flatnonzero(could_move).max(initial=-1)
    indexes = session.games[: max(last_row + 1, session.key_boards)] if could_move.any() else ()
    first_places = list(accumulate((len(match.boards) for match in tournament.games), initial=0))
    matches = tuple(_match(tournament, tournament.games[index], first_places[index], strengths) for index in indexes)
    games = [board for index in indexes for board in tournament.games[index].boards]
    people = strengths.people.in_round(tournament.games[session.games[0]].round)
    boards = ReplayedGames(
        tuple(game for match in matches for game in match.games),
        people.chances_of([game.unplayed(keep_line_up=False) for game in games]),
        _at_end(people, games),
        people.mean_ratings(games),
        people.speed,
    )
    return replace(session, matches=matches, boards=boards)


def _match(tournament: Tournament, match: Game, first_place: int, strengths: TeamStrengths) -> ReplayedMatch:
    squads = squads_of(tournament)
    drawn = tuple(board.with_result(Result.DRAW) for board in match.boards)
    scores = strengths.matches.final_scores(replace(match.unplayed(keep_line_up=False), boards=drawn))
    leads = np.rint((scores.home - scores.away) / (squads.scoring.win - squads.scoring.loss)).astype(int)
    boards = dict(enumerate(match.boards, first_place))
    return ReplayedMatch(
        tuple(boards),
        tuple(squads.team_of[board.white] == match.white for board in match.boards),
        tuple(place for place, board in boards.items() if not board.pending and not board.played),
        np.asarray(np.bincount(leads + squads.boards, scores.chance, 2 * squads.boards + 1), float),
    )


def _key_boards(runs: Runs | None) -> int:
    boards = 1
    while runs is not None and RESULTS ** (boards + 1) * _RUNS_PER_COMBINATION <= len(runs):
        boards += 1
    return boards


def _own(runs: Runs, game: int, pair: Ints, before: Floats) -> Floats:
    estimate = np.tile(before[pair], (RESULTS, 1))
    return _counted(runs.results_of(game), runs.made_it[pair], estimate)


def _estimate(before: Floats, pairs: Ints, own: Floats) -> Floats:
    """Rough chances (combinations, players), as if a board bore only on its players and the rest made room alike."""
    combinations = np.indices((RESULTS,) * len(pairs)).reshape(len(pairs), -1)
    estimate = np.tile(before, (combinations.shape[1], 1))
    for results, pair, after_each in zip(combinations, pairs, own, strict=True):
        estimate[:, pair] = after_each[results]
    return adding_up(estimate, before.sum())


def adding_up(chances: Floats, total: float) -> Floats:
    """Each row scaled to this total, as far as no chance passes 1."""
    sums = chances.sum(axis=1, keepdims=True)
    return np.asarray(np.minimum(chances * total / np.where(sums > 0, sums, 1), 1))


def _table(runs: Runs, games: Sequence[int], estimate: Floats) -> Floats:
    combinations = np.ravel_multi_index([runs.results_of(game) for game in games], (RESULTS,) * len(games))
    return _counted(np.asarray(combinations), runs.made_it, estimate)


def _counted(cases: Ints, made_it: Bools, estimate: Floats) -> Floats:
    """The share of each case's runs in which the player made it, shape (cases, players)."""
    count = len(estimate)
    runs = np.bincount(cases, minlength=count)[:, None]
    successes = np.array([np.bincount(cases[made], minlength=count) for made in made_it]).T
    return np.asarray((successes + _ESTIMATE_WEIGHT * estimate) / (runs + _ESTIMATE_WEIGHT))
