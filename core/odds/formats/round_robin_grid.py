"""Fills in a round robin's crosstable, for many endings at once."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from ...arrays import Bools, Ints
from ...tournament import Game, Result, Tiebreak, Tournament
from ...tournament.carried import has_armageddons, most_for_a_win
from ...tournament.progress import missing_armageddons
from ..batch import open_games
from ..cards import CardColumn, Cards, EncounterScores, LineCards
from ..halves import DRAW, LOSS, WIN, Awards, awards_by_round, banked_halves, in_halves
from ..line_tiebreaks import by_lines
from .blank_cards import LineOf, blank_cards

# A batch is small enough to stay in the processor's cache, and large enough to be worth each call to NumPy.
_CELLS_PER_BATCH = 2**21
_SMALLEST_BATCH = 1024
_LARGEST_BATCH = 2**15
_SMALLEST_BATCH_BY_LINES = 256
_CELLS_A_LINE = 4  # A game's line on a card takes about as much memory as so many cells of a crosstable.


@dataclass
class Crosstables(Cards):
    """A crosstable for each run. A forfeit counts as a game, and a bye as nothing but its points."""

    points: Ints  # (opponent, player, runs): the half points that the player took from the opponent.
    games: Ints  # (opponent, player, 1)
    rated_games: Ints  # (opponent, player, 1): those over the board, where the opponent has a rating.
    score: Ints  # (players, runs)
    counts: dict[Tiebreak, Ints]  # (players, runs): of wins and of wins with Black, where the rules name them.
    ratings: Ints  # (players,)
    win: int  # The most that one game can bring.
    perfect: Ints  # (players, 1): the score for winning every game.
    all_play_all: bool
    write_lines: Callable[[], LineCards]  # Most rules never ask.

    def pairings(self, values: Ints) -> Iterator[CardColumn]:
        return map(CardColumn, values, self.points, self.games)

    def opponents_scores(self) -> Iterator[CardColumn]:
        return self.pairings(self.score)

    def opponents_ratings(self) -> Iterator[CardColumn]:
        return map(CardColumn, self.ratings[:, None], self.points, self.rated_games)

    def encounters(self, key: Ints) -> EncounterScores:
        if not self.all_play_all:
            return self._uneven_encounters(key)
        points = np.zeros(key.shape, np.int16)
        level = np.zeros(key.shape, np.int8)
        for meeting in self.pairings(key):
            tied = (meeting.theirs == key).view(np.int8)  # As bytes, to mask and to count without a copy.
            points += tied * meeting.points
            level += tied
        return EncounterScores(points, rivals_met=level - 1, win=self.win)  # Each is level with themselves.

    def _uneven_encounters(self, key: Ints) -> EncounterScores:
        """The results among level players who have not all met equally often.

        The averages are taken back to the scale of the crosstable, where every cycle counts.
        """
        scale = math.lcm(*np.unique(self.games[self.games > 0]).tolist())
        averages = np.zeros(key.shape, np.int64)
        rivals_met = np.zeros(key.shape, np.int16)
        cycles = np.zeros(key.shape, np.int16)
        for meeting in self.pairings(key):
            met = (meeting.theirs == key) & (meeting.games > 0)
            weight = scale // np.maximum(meeting.games, 1, dtype=np.int64)
            averages += met * meeting.points * weight
            rivals_met += met
            cycles = np.maximum(cycles, met * meeting.games)
        return EncounterScores(averages * cycles, rivals_met, self.win * scale)

    def perfect_scores(self) -> Ints:
        return self.perfect

    def wins(self) -> Ints:
        return self.counts[Tiebreak.WINS]

    def wins_with_black(self) -> Ints:
        return self.counts[Tiebreak.WINS_WITH_BLACK]

    def line_by_line(self) -> LineCards:
        return self._lines

    @cached_property
    def _lines(self) -> LineCards:
        return self.write_lines()

    def of_runs(self, runs: Ints) -> "Crosstables":
        counts = {tiebreak: count.take(runs, axis=1) for tiebreak, count in self.counts.items()}
        return replace(
            self,
            points=self.points.take(runs, axis=2),
            score=self.score.take(runs, axis=1),
            counts=counts,
            write_lines=lambda: self._lines.of_runs(runs),
        )


def cells_of_a_run(tournament: Tournament) -> int:
    """The size of the crosstable, or of the cards if the tie-breaks need each game on a line of its own."""
    size = len(tournament.players)
    if not by_lines(tournament.rules):
        return size**2
    return _CELLS_A_LINE * size * max(size, *(len(tournament.games_of(player)) for player in tournament.field))


class OpenGrid:
    """The crosstable as it stands, with the games and armageddons that are still open. Its arrays are of one run."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament = tournament.by_matches
        smallest = _SMALLEST_BATCH_BY_LINES if by_lines(tournament.rules) else _SMALLEST_BATCH
        self.batch_size = int(np.clip(_CELLS_PER_BATCH // cells_of_a_run(tournament), smallest, _LARGEST_BATCH))
        self._awards = awards_by_round(tournament)
        self.pending = list(open_games(tournament).values())
        self._drawn = missing_armageddons(tournament)
        # The pending games come first, so that each has the same row in both lists.
        self.armageddons = [*self.pending, *self._drawn] if has_armageddons(tournament) else []
        self._start = _as_it_stands(tournament)
        # From byes and unlisted rounds.
        self._points_outside = self._start.score - self._start.points.sum(axis=0, dtype=np.int16)

    def filled(
        self, results: Ints, white_takes_armageddon: Bools, swapped: Mapping[int, Bools] | None = None
    ) -> Crosstables:
        """The final crosstables, from White's half points (pending, runs) and the winners (armageddons, runs).

        White is the one listed so. `swapped` gives, by a game's row, the runs in which that player in fact has Black.
        """
        runs = results.shape[1]
        points = self._start.points.repeat(runs, axis=2)
        counts = {tiebreak: count.repeat(runs, axis=1) for tiebreak, count in self._start.counts.items()}
        for game, player, gain, worth_a_win in self._gains(results, white_takes_armageddon):
            points[game.opponent_of(player), player] += gain
            if Tiebreak.WINS in counts:
                counts[Tiebreak.WINS][player] += (gain == worth_a_win).view(np.int8)  # As bytes, to spare a copy.
        if Tiebreak.WINS_WITH_BLACK in counts:
            self._count_wins_with_black(counts[Tiebreak.WINS_WITH_BLACK], results, swapped or {})
        score = points.sum(axis=0, dtype=points.dtype) + self._points_outside
        write_lines = partial(self._lines, results, white_takes_armageddon, swapped or {}, score)
        return replace(self._start, points=points, score=score, counts=counts, write_lines=write_lines)

    @cached_property
    def blank_lines(self) -> tuple[LineCards, LineOf]:
        return blank_cards(self._tournament, to_pair={})

    def _lines(self, results: Ints, takes_armageddon: Bools, swapped: Mapping[int, Bools], score: Ints) -> LineCards:
        """What `filled` enters in the crosstable, on cards with a line for each game."""
        blank, line_of = self.blank_lines
        cards = blank.repeated(results.shape[1])
        # By identity, since two games of one round can be alike in every field.
        index_of = {id(game): index for index, game in enumerate(self._tournament.games)}
        for game, player, gain, _ in self._gains(results, takes_armageddon):
            cards.points[line_of[index_of[id(game)], player], player] += gain
        for row, (index, game) in enumerate(open_games(self._tournament).items()):
            white, black = ((line_of[index, player], player) for player in (game.white, game.black))
            cards.share[white], cards.share[black] = results[row], WIN - results[row]
            if row in swapped:
                cards.black[white], cards.black[black] = swapped[row], ~swapped[row]
        return replace(cards, score=score)

    def _gains(self, results: Ints, white_takes_armageddon: Bools) -> Iterator[tuple[Game, int, Ints, int]]:
        """Yield each open game and player, what the game brings them, and what it must bring to equal a win."""
        for row, (game, result) in enumerate(zip(self.pending, results, strict=True)):
            awards = self._awards[game.round]
            for_white = _awarded(awards, result)
            for_black = _awarded(awards, WIN - result)
            if awards.armageddon_bonus:
                drawn = result == DRAW
                for_white = for_white + _bonus(awards, drawn & white_takes_armageddon[row])
                for_black = for_black + _bonus(awards, drawn & ~white_takes_armageddon[row])
            yield game, game.white, for_white, awards.win
            yield game, game.black, for_black, awards.win
        for row, game in enumerate(self._drawn, start=len(self.pending)):
            awards = self._awards[game.round]
            yield game, game.white, _bonus(awards, white_takes_armageddon[row]), awards.win - awards.draw
            yield game, game.black, _bonus(awards, ~white_takes_armageddon[row]), awards.win - awards.draw

    def _count_wins_with_black(self, count: Ints, results: Ints, swapped: Mapping[int, Bools]) -> None:
        for row, (game, result) in enumerate(zip(self.pending, results, strict=True)):
            if row in swapped:
                count[game.white] += (result == WIN) & swapped[row]
                count[game.black] += (result == LOSS) & ~swapped[row]
            else:
                count[game.black] += result == LOSS


def _awarded(awards: Awards, halves: Ints) -> Ints:
    """What results are worth. Arithmetic on bytes is faster than a look-up."""
    win, draw, loss, _ = awards
    if (win, draw, loss) == (WIN, DRAW, LOSS):
        return halves
    step = draw - loss
    extra_for_a_win = (win - draw) - step
    if not loss and not extra_for_a_win:
        return halves * step
    return np.asarray(loss + halves * step + (halves == WIN).view(np.int8) * extra_for_a_win)


def _bonus(awards: Awards, takes_armageddon: Bools) -> Ints:
    return takes_armageddon.view(np.int8) * awards.armageddon_bonus


def _as_it_stands(tournament: Tournament) -> Crosstables:
    """One run, in which the games to come are listed and have brought nothing."""
    size = len(tournament.players)
    awards = awards_by_round(tournament)
    perfect = np.zeros((size, 1), np.int16)
    ratings = np.array([player.rating or 0 for player in tournament.players], np.int32)
    points = np.zeros((size, size, 1), np.int16)
    games = np.zeros((size, size, 1), np.int16)
    rated_games = np.zeros((size, size, 1), np.int16)
    wins = np.zeros((size, 1), np.int8)
    wins_with_black = np.zeros((size, 1), np.int8)
    for game in tournament.regular_games:
        win = awards[game.round].win
        for player in game.pair:
            opponent = game.opponent_of(player)
            halves = in_halves(tournament.points_for(game, player))
            points[opponent, player] += halves
            games[opponent, player] += 1
            perfect[player] += win
            if ratings[opponent] and (game.played or game.pending):
                rated_games[opponent, player] += 1
            if halves == win:
                wins[player] += 1
        if game.colours_known and game.result is Result.BLACK_WINS:
            wins_with_black[game.black] += 1

    counts = {Tiebreak.WINS: wins, Tiebreak.WINS_WITH_BLACK: wins_with_black}
    meetings_of_pairs = games[np.triu_indices(size, 1)]
    return Crosstables(
        points=points.astype(np.int8) if perfect.max() <= np.iinfo(np.int8).max else points,
        games=games,
        rated_games=rated_games,
        score=np.array(banked_halves(tournament), np.int16)[:, None],
        counts={tiebreak: count for tiebreak, count in counts.items() if tiebreak in tournament.rules.tiebreaks},
        ratings=ratings,
        win=in_halves(most_for_a_win(tournament)),
        perfect=perfect,
        all_play_all=bool(meetings_of_pairs.all()) and len(np.unique(meetings_of_pairs)) == 1,
        write_lines=lambda: blank_cards(tournament, to_pair={})[0],
    )
