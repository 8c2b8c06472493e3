"""Everything that decides what the odds page shows."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..tournament import Format, Game, Kind, Result, Tournament
from ..tournament.teams import possible_results, squads_of, with_board_result
from .settings import Settings


@dataclass(frozen=True)
class Scenario:
    """`what_ifs` holds results for games of `actual`, by their place in its `games`.

    In a team event those are matches, and `board_what_ifs` has a match's place, a place in its `boards`, and a result.
    """

    tournament: Tournament
    settings: Settings = field(default_factory=Settings)
    as_of: int | None = None
    what_ifs: tuple[tuple[int, Result], ...] = ()
    board_what_ifs: tuple[tuple[int, int, Result], ...] = ()

    @property
    def has_what_ifs(self) -> bool:
        return bool(self.what_ifs or self.board_what_ifs)

    def without_what_ifs(self) -> "Scenario":
        return replace(self, what_ifs=(), board_what_ifs=())

    @cached_property
    def actual(self) -> Tournament:
        """The event as it stands, or as it stood."""
        return self.tournament if self.as_of is None else self.tournament.after_round(self.as_of)

    @cached_property
    def supposed(self) -> Tournament:
        """A what-if on a match is void if its boards, as played or supposed, rule that result out."""
        tournament = self.actual
        for match, board, result in self.board_what_ifs:
            tournament = with_board_result(tournament, match, board, result)
        what_ifs = dict(self.what_ifs)
        if tournament.squads:
            what_ifs = {index: result for index, result in self.what_ifs if _can_end(tournament, index, result)}
        elif tournament.format is Format.MATCH:
            what_ifs = _until_decided(tournament, what_ifs)
        return tournament.with_results(what_ifs)

    def suppose(self, game: int, result: Result | None) -> "Scenario":
        """With this result fixed, or for None simulated again."""
        what_ifs = dict(self.what_ifs)
        if result is None:
            what_ifs.pop(game, None)
        else:
            what_ifs[game] = result
        return replace(self, what_ifs=tuple(sorted(what_ifs.items())))

    def suppose_board(self, match: int, board: int, result: Result | None) -> "Scenario":
        """The same for one board of a match. The result is from the side of that board's White."""
        what_ifs = [what_if for what_if in self.board_what_ifs if what_if[:2] != (match, board)]
        if result is not None:
            what_ifs.append((match, board, result))
        return replace(self, board_what_ifs=tuple(sorted(what_ifs)))

    def after_round(self, round: int | None) -> "Scenario":
        return Scenario(self.tournament, self.settings, round)

    def of(self, tournament: Tournament) -> "Scenario":
        """The same view of a corrected or updated event, with each what-if whose game is still to be played."""
        has_the_round = self.as_of is not None and tournament.earliest_round <= self.as_of <= tournament.rounds
        scenario = Scenario(tournament, self.settings, self.as_of if has_the_round else None)
        if not self.has_what_ifs:
            return scenario

        to_carry = {_fixture(self.actual, self.actual.games[index]): result for index, result in self.what_ifs}
        updated = scenario.actual
        carried = []
        for index, game in enumerate(updated.games):
            fixture = _fixture(updated, game)
            if game.pending and fixture in to_carry:
                carried.append((index, to_carry.pop(fixture)))
        return replace(scenario, what_ifs=tuple(carried), board_what_ifs=tuple(self._board_what_ifs_in(updated)))

    def _board_what_ifs_in(self, updated: Tournament) -> Iterator[tuple[int, int, Result]]:
        to_carry = {board_fixture(self.actual, match, board): result for match, board, result in self.board_what_ifs}
        for match, board in open_boards(updated):
            fixture = board_fixture(updated, match, board)
            if fixture in to_carry:
                yield match, board, to_carry.pop(fixture)


def open_boards(tournament: Tournament) -> list[tuple[int, int]]:
    """Those that a what-if can fix: a match's place in `games`, and a place in its `boards`."""
    return [
        (index, place)
        for index, match in enumerate(tournament.games)
        for place, board in enumerate(match.boards)
        if match.pending and board.pending
    ]


def board_fixture(tournament: Tournament, match: int, board: int) -> tuple[int, str, str]:
    """What a board is known by in another version of the event."""
    game = tournament.games[match].boards[board]
    members = squads_of(tournament).members
    return game.round, members[game.white].name, members[game.black].name


def _can_end(tournament: Tournament, index: int, result: Result) -> bool:
    match = tournament.games[index]
    return match.pending and result in possible_results(tournament, match)


def _fixture(tournament: Tournament, game: Game) -> tuple[int, Kind, str, str]:
    """What a game is known by in another version of the event, where games and players may have other numbers."""
    round = game.round if game.round_known else 0  # One that only holds a place moves with every result.
    return round, game.kind, tournament.players[game.white].name, tournament.players[game.black].name


def _until_decided(match: Tournament, what_ifs: dict[int, Result]) -> dict[int, Result]:
    """A match ends once it is decided, so a what-if on a game after that is void."""
    scoring = match.rules.scoring
    kept: dict[int, Result] = {}
    for index in sorted(what_ifs, key=lambda index: match.games[index].round):
        so_far = match.with_results(kept)
        first, second = so_far.scores
        games_left = [game for game in so_far.regular_games if game.pending or so_far.awaits_armageddon(game)]
        if abs(first - second) > len(games_left) * (scoring.win - scoring.loss):
            break
        kept[index] = what_ifs[index]
    return kept
