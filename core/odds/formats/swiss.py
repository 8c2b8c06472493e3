"""Plays out a Swiss: published pairings stand, and later rounds are paired inside each run.

An event may have several, and round robins beside them, whose games are all listed.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import count

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...tournament import Format, Game, Kind, Speed, Tournament
from ...tournament.attendance import paired_rounds, seated, withdrawn
from ...tournament.carried import has_armageddons
from ...tournament.legs import Part, paired_parts
from ...words import counted, listed
from ..batch import Batch, finish, open_games
from ..cards import BYE, PLAYED, LineCards
from ..halves import DRAW, WIN, awards_by_round, banked_halves, in_halves
from ..models.field_ratings import regular_ratings
from ..models.strengths import Strengths
from ..playoffs import Playoffs
from .blank_cards import blank_cards
from .round_robin import GamesToPlay
from .swiss_history import History, RoundPairings
from .swiss_pairing import pair_round
from .swiss_returns import has_return_rounds, listed_pairing

# A batch is small enough to stay in the processor's cache, and large enough to be worth each call to NumPy.
_CARDS_PER_BATCH = 2**16
_SMALLEST_BATCH = 16
_LARGEST_BATCH = 2**13


PairRound = Callable[[History, Ints, Ints, np.random.Generator], RoundPairings]


class _ToPair:
    """One Swiss's rounds that each run pairs, by its own points and its own history."""

    def __init__(self, part: Part, left_earlier: set[int], ratings: Floats) -> None:
        self.swiss = swiss = part.tournament
        self.rounds = range(part.rounds_before + 1, part.rounds_before + swiss.rounds + 1)
        self.history = History(swiss)
        # Until it has begun, whoever left the Swiss before is taken to stay away.
        self.withdrawn = withdrawn(swiss) if swiss.regular_games else withdrawn(swiss) | left_earlier
        by_rating = np.argsort(-ratings, kind="stable")
        to_pair = range(paired_rounds(swiss) + 1, swiss.rounds + 1)
        # By the event's numbers for the rounds.
        self.seeds = {part.rounds_before + round: self._seeds(round, by_rating) for round in to_pair}
        self.banked = np.array(banked_halves(swiss), np.int16)[:, None]
        self.has_return_rounds = bool(self.seeds) and has_return_rounds(swiss)

    def return_games(self, round: int, latest: RoundPairings | None, runs: int) -> RoundPairings | None:
        """The round before with the colours swapped, if this one repeats it. `latest` is the runs' latest pairing."""
        rounds_before = self.rounds.index(round)
        if not self.has_return_rounds or rounds_before % 2 == 0:
            return None
        if latest is None:
            latest = listed_pairing(self.swiss, rounds_before, self.seeds[round], runs)
        elif not np.array_equal(self.seeds[round], self.seeds[round - 1]):
            return None
        return latest.with_colours_swapped() if latest else None

    def _seeds(self, round: int, by_rating: Ints) -> Ints:
        """Who is to be paired in one of its own rounds, the best rated first."""
        with_bye = {bye.player for bye in self.swiss.byes if bye.round == round}
        left_out = self.withdrawn | with_bye | seated(self.swiss, round)
        return np.array([player for player in by_rating if player not in left_out], int)


def _swisses_to_pair(tournament: Tournament) -> list[_ToPair]:
    swisses: list[_ToPair] = []
    for part in paired_parts(tournament):
        if part.tournament.format is Format.SWISS:
            ratings = regular_ratings(tournament, part.tournament.speed)  # No supposed strength is a seed.
            swisses.append(_ToPair(part, swisses[-1].withdrawn if swisses else set(), ratings))
    return swisses


class Swiss:
    _contestant = "player"

    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        self._tournament = tournament
        self._strengths = strengths
        self.batch_size = int(np.clip(_CARDS_PER_BATCH // len(tournament.players), _SMALLEST_BATCH, _LARGEST_BATCH))
        self._pending = open_games(tournament)
        self._games = GamesToPlay(tournament, list(self._pending.values()), strengths)
        self._awaiting_armageddon = {
            index: game
            for index, game in enumerate(tournament.games)
            if game.kind is Kind.REGULAR and game.played and tournament.awaits_armageddon(game)
        }
        self._playoff = Playoffs(tournament, strengths)
        self._awards = awards_by_round(tournament)
        self._award_by_result = np.array([(each.loss, each.draw, each.win) for each in self._awards], np.int8)
        self._bye_share = 1.0

        self._swisses = _swisses_to_pair(tournament)
        self._to_pair = {round: seeds for swiss in self._swisses for round, seeds in swiss.seeds.items()}
        self._blank, self._line_of = blank_cards(tournament, self._to_pair)
        if any(swiss.has_return_rounds for swiss in self._swisses):
            self._blank.meetings = None

    def run(self, rng: np.random.Generator, runs: int) -> Batch:
        cards, results = self.play(rng, runs)
        return finish(cards, self._tournament.rules, self._playoff, results, rng)

    def play(self, rng: np.random.Generator, runs: int) -> tuple[LineCards, Ints]:
        """The final cards, and White's half points in the published games, shape (games, runs)."""
        form = self._strengths.draw_form(rng, runs)
        results, swapped = self._games.play(rng, form, runs)
        cards = self._after_listed(results, rng, swapped)
        lines = count(cards.listed)
        for round, history, pairing in self._paired_rounds(cards, pair_round, rng):
            strengths = self._strengths.in_round(round)
            for _ in range(self._tournament.scoring_in(round).games):
                history.record(pairing)
                halves = strengths.play(rng, form, pairing.white, pairing.black)
                self._enter_round(cards, next(lines), round, history, pairing, halves, rng)
                pairing = pairing.with_colours_swapped()
        return cards, results

    def _paired_rounds(
        self, cards: LineCards, pair: PairRound, rng: np.random.Generator
    ) -> Iterator[tuple[int, History, RoundPairings]]:
        """Pair each round to come. The caller enters it on the cards and in the history before asking for the next."""
        for swiss in self._swisses:
            if swiss.seeds:
                runs = cards.score.shape[1]
                history = swiss.history.repeated(runs)
                carried = self._points_outside(swiss, cards)
                latest = None
                for round, seeds in swiss.seeds.items():
                    latest = swiss.return_games(round, latest, runs) or pair(history, cards.score - carried, seeds, rng)
                    yield round, history, latest

    def _points_outside(self, swiss: _ToPair, cards: LineCards) -> Ints | int:
        """What the event's other legs have brought each player, which this Swiss's pairings take no notice of."""
        if swiss.swiss is self._tournament:
            return 0
        gains = (cards.points - self._blank.points) * np.isin(cards.round, swiss.rounds)
        return np.asarray(cards.score - swiss.banked - gains.sum(axis=0, dtype=np.int16))

    def filled(self, results: Ints) -> LineCards | None:
        """The final cards after these results of the published games. None while a round is still to be paired."""
        if self._to_pair or has_armageddons(self._tournament):
            return None
        unused = np.random.default_rng(0)  # Only an armageddon draws on it.
        return self._after_listed(results, unused, {})

    def _after_listed(self, results: Ints, rng: np.random.Generator, swapped: Mapping[int, Bools]) -> LineCards:
        """`swapped` gives, by a game's row, the runs in which the player listed as White has Black."""
        runs = results.shape[1]
        cards = self._blank.repeated(runs)
        for row, ((index, game), halves) in enumerate(zip(self._pending.items(), results, strict=True)):
            self._enter(cards, index, game, halves, rng, swapped.get(row))
        for index, game in self._awaiting_armageddon.items():
            self._enter(cards, index, game, np.full(runs, DRAW), rng)
        return cards

    def _enter(
        self,
        cards: LineCards,
        index: int,
        game: Game,
        halves: Ints,
        rng: np.random.Generator,
        swapped: Bools | None = None,
    ) -> None:
        """Writes a listed game's result on both cards, in place of what it had brought so far."""
        white, black = np.array(game.white), np.array(game.black)
        for_white, for_black = self._awarded(game.round, halves, white, black, rng)
        if swapped is not None and self._awards[game.round].armageddon_bonus:  # It has the colours of its game.
            other_way = self._awarded(game.round, WIN - halves, black, white, rng)[::-1]
            for_white, for_black = np.where(swapped, other_way, (for_white, for_black))
        for player, points, share in ((game.white, for_white, halves), (game.black, for_black, WIN - halves)):
            line = self._line_of[index, player]
            cards.score[player] += points - cards.points[line, player]
            cards.points[line, player] = points
            if cards.results:
                cards.share[line, player] = share
                if swapped is not None:
                    cards.black[line, player] ^= swapped

    def _enter_round(
        self,
        cards: LineCards,
        line: int,
        round: int,
        history: History,
        pairing: RoundPairings,
        halves: Ints,
        rng: np.random.Generator,
    ) -> None:
        seeds = self._to_pair[round]
        white, black, legal, bye = pairing
        for_white, for_black = self._awarded(round, halves, white, black, rng)

        cards.kind[line, seeds] = PLAYED
        boards, runs = np.divmod(np.flatnonzero(~legal), len(history.runs))
        for player, opponent, points in ((white, black, for_white), (black, white, for_black)):
            cells = history.cells(player)
            cards.opponent[line].ravel()[cells] = opponent.astype(np.int16)
            cards.points[line].ravel()[cells] = points
            if cards.results:
                cards.share[line].ravel()[cells] = halves if player is white else WIN - halves
                cards.black[line].ravel()[cells] = legal & (player is black)
            # Two who could only have a rematch get half-point byes.
            self._give_byes(cards, line, round, player[boards, runs], runs, 0.5)
        self._give_byes(cards, line, round, bye, history.runs, self._bye_share)
        cards.score[seeds] += cards.points[line, seeds]

    def _give_byes(self, cards: LineCards, line: int, round: int, players: Ints, runs: Ints, share: float) -> None:
        cards.opponent[line, players, runs] = players
        cards.kind[line, players, runs] = BYE
        cards.points[line, players, runs] = self._award_by_result[round, in_halves(share)]
        if cards.results:
            cards.share[line, players, runs] = in_halves(share)

    def _awarded(
        self, round: int, halves: Ints, white: Ints, black: Ints, rng: np.random.Generator
    ) -> tuple[Ints, Ints]:
        """White's and Black's half points under the round's scoring, with any armageddon played."""
        for_white = self._award_by_result[round].take(halves)
        for_black = self._award_by_result[round].take(WIN - halves)
        bonus = self._awards[round].armageddon_bonus
        if bonus:
            white_chance = self._strengths.chances_at(Speed.ARMAGEDDON, white, black)[..., 0]
            white_takes_it = rng.random(halves.shape) < white_chance
            drawn = halves == DRAW
            for_white = for_white + np.where(drawn & white_takes_it, bonus, 0)
            for_black = for_black + np.where(drawn & ~white_takes_it, bonus, 0)
        return for_white, for_black

    def notices(self) -> list[str]:
        swiss = next((swiss for swiss in self._swisses if swiss.seeds), None)
        if swiss is None:
            return []
        notices = []
        if swiss.withdrawn:
            names = [self._tournament.players[player].name for player in sorted(swiss.withdrawn)]
            notices.append(f"We assume that {listed(names)} {'has' if len(names) == 1 else 'have'} withdrawn.")
        round, unpaired = next(iter(swiss.seeds.items()))
        if seated(self._tournament, round):
            game = "match" if self._tournament.squads else "game"
            notices.append(
                f"Round {round} has no {game} for {counted(len(unpaired), self._contestant)}. "
                "They are paired with each other in every run."
            )
        return notices
