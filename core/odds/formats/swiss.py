"""Plays out a Swiss: published pairings stand, and later rounds are paired inside each run."""

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...tournament import Speed, Tournament
from ...tournament.standings import standings
from ...words import counted, listed
from ..batch import Batch, finish, next_games
from ..models.strengths import Strengths
from ..playoffs import Playoff
from .swiss_cards import BYE, PLAYED, SwissCards, blank_cards
from .swiss_pairing import Pairer


def paired_rounds(tournament: Tournament) -> int:
    """A latest round that lacks over a fifth of the players is only partly in the file, and does not count."""
    latest = max((game.round for game in tournament.regular_games), default=0)
    before = _seated(tournament, latest - 1)
    listed_now = _seated(tournament, latest) | {bye.player for bye in tournament.byes if bye.round == latest}
    return latest - (len(before) - len(listed_now) > max(2, len(before) / 5))


def _seated(tournament: Tournament, round: int) -> set[int]:
    return {player for game in tournament.regular_games if game.round == round for player in game.pair}


def withdrawn(tournament: Tournament) -> set[int]:
    """Marked so, or absent from the latest paired round with nothing arranged after it."""
    latest = paired_rounds(tournament)
    present = _seated(tournament, latest) | _seated(tournament, latest + 1)
    present |= {bye.player for bye in tournament.byes if bye.round >= latest and bye.share}
    return {
        player
        for player in tournament.field
        if tournament.players[player].withdrawn or (latest > 1 and player not in present)
    }


class Swiss:
    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        self._tournament, self._strengths, size = tournament, strengths, len(tournament.players)
        self.batch_size = int(np.clip(2**16 // size, 16, 2**13))
        self._pending = [game for game in tournament.regular_games if game.pending]
        self._play = strengths.player_of(self._pending)
        self._next = [self._pending.index(tournament.games[index]) for index in next_games(tournament)]
        self._playoff, self._withdrawn = Playoff(tournament, strengths), withdrawn(tournament)
        scoring = tournament.rules.scoring
        self._points = (2 * np.array([scoring.loss, scoring.draw, scoring.win])).astype(np.int8)
        paired = paired_rounds(tournament)
        self._partly_listed = _seated(tournament, paired + 1)
        taken = {(bye.round, bye.player) for bye in tournament.byes} | {(paired + 1, p) for p in self._partly_listed}
        seeds = np.argsort(-strengths.ratings, kind="stable")
        # Who is to be paired in each round to come, the best rated first.
        self._to_pair = {
            r: np.array([p for p in seeds if p not in self._withdrawn and (r, p) not in taken], int)
            for r in range(paired + 1, tournament.rounds + 1)
        }
        self._blank, self._lines = blank_cards(tournament, self._to_pair)

    def run(self, rng: np.random.Generator, runs: int) -> Batch:
        cards, results = self.play(rng, runs)
        return finish(cards, self._tournament.rules, self._playoff, results[self._next], rng)

    def play(self, rng: np.random.Generator, runs: int) -> tuple[SwissCards, Ints]:
        """The final cards, and White's half points in the published games."""
        cards, form = self._blank.repeated(runs), self._strengths.draw_form(rng, runs)
        results = self._play(rng, form, runs)
        for game, halves in zip(self._pending, results, strict=True):
            scored = self._scored(halves, np.array(game.white), np.array(game.black), rng)
            for player, own in zip((game.white, game.black), scored, strict=True):
                cards.points[self._lines[game, player], player] = own
                cards.score[player] += own
        if self._to_pair:
            pairer = self._pairer(runs)
            for line, seeds in enumerate(self._to_pair.values(), -len(self._to_pair)):
                self._play_round(cards, line, seeds, pairer, form, rng)
        return cards, results

    def _play_round(
        self, cards: SwissCards, line: int, seeds: Ints, pairer: Pairer, form: Floats | None, rng: np.random.Generator
    ) -> None:
        white, black, legal, bye = pairer.pair(cards.score.T, seeds, rng)
        pairer.record(white, black, played=None if legal.all() else legal)
        white, black, legal, runs = white.T, black.T, legal.T, np.arange(len(white))
        scored = self._scored(self._strengths.play(rng, form, white, black), white, black, rng)
        for own, other, taken in zip((white, black), (black, white), scored, strict=True):
            # Two who could only have a rematch get half-point byes.
            at = own * len(runs) + runs
            np.put(cards.opponent[line], at, np.where(legal, other, own))
            np.put(cards.kind[line], at, np.where(legal, PLAYED, BYE))
            np.put(cards.points[line], at, np.where(legal, taken, self._points[1]))
        cards.points[line, bye.T, runs] = cards.win
        cards.score[seeds] += cards.points[line, seeds]

    def _scored(self, halves: Ints, white: Ints, black: Ints, rng: np.random.Generator) -> tuple[Ints, Ints]:
        """Both players' half points under the event's scoring."""
        own, theirs = self._points.take(halves), self._points.take(2 - halves)
        if bonus := round(2 * self._tournament.rules.scoring.armageddon_bonus):
            takes_it = rng.random(halves.shape) < self._strengths.chances_at(Speed.ARMAGEDDON, white, black)[..., 0]
            own, theirs = own + bonus * ((halves == 1) & takes_it), theirs + bonus * ((halves == 1) & ~takes_it)
        return own, theirs

    def _pairer(self, runs: int) -> Pairer:
        tournament, pairer = self._tournament, Pairer(len(self._tournament.players), runs)
        boards: dict[tuple[int, bool], list[tuple[int, int]]] = {}
        for game in sorted(tournament.regular_games, key=lambda game: game.round):
            if game.played or game.pending:
                boards.setdefault((game.round, game.colours_known), []).append((game.white, game.black))
            else:
                pairer.had_bye[:, [player for player in game.pair if game.share_of(player)]] = True
        for (_, coloured), pairs in boards.items():
            twice = len({player for pair in pairs for player in pair}) < 2 * len(pairs)
            for some in [[pair] for pair in pairs] if twice else [pairs]:
                pairer.record(np.array(some)[:, 0], np.array(some)[:, 1], coloured)
        pairer.had_bye[:, [bye.player for bye in tournament.byes if bye.share == 1]] = True
        return pairer

    def alive(self, seen_winning: Bools) -> Bools:
        """Out are those whom winning every game would leave behind; once it is over, all whom the rules put second."""
        tournament = self._tournament
        if not self._pending and not self._to_pair:
            table = standings(
                tournament,
                tournament.rules.tiebreaks
                if not tournament.rules.playoff or tournament.rules.tiebreaks_before_playoff
                else (),
            )
            return (
                np.isin(tournament.field, [standing.player for standing in table if standing.rank == 1]) | seen_winning
            )
        games = np.bincount(
            [player for game in self._pending for player in game.pair]
            + [p for seeds in self._to_pair.values() for p in seeds],
            minlength=len(seen_winning),
        )
        return np.asarray(self._blank.score[:, 0] + games * self._blank.win >= self._blank.score.max())

    def notices(self) -> list[str]:
        names = [self._tournament.players[player].name for player in sorted(self._withdrawn)]
        notices = []
        if names and self._to_pair:
            notices.append(f"Taken as withdrawn, {counted(len(names), 'player')}: {listed(names)}.")
        if self._partly_listed:
            round, seeds = next(iter(self._to_pair.items()))
            notices.append(
                f"Round {round} has no game for {counted(len(seeds), 'player')}. "
                "They are paired with each other in every run."
            )
        return notices
