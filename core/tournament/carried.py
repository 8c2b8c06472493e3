"""What a table is made of, where points carry on through legs that differ in format or in what a game is worth."""

from .attendance import paired_rounds
from .game import Game
from .legs import paired_afresh, paired_parts, table_legs
from .model import Format, Tournament
from .rules import Scoring


def has_swiss(tournament: Tournament) -> bool:
    """Whether any leg is a Swiss. The whole table then has a Swiss's tie-breaks and proofs."""
    return any(leg.format is Format.SWISS for leg in tournament.legs)


def swisses(tournament: Tournament) -> list[Tournament]:
    """Each Swiss that is paired on its own points, as a tournament."""
    parts = paired_parts(tournament) if has_swiss(tournament) else []
    return [part.tournament for part in parts if part.tournament.format is Format.SWISS]


def is_paired(tournament: Tournament) -> bool:
    """Whether every game of the table has its players."""
    return all(paired_rounds(swiss) == swiss.rounds for swiss in swisses(tournament))


def paired_together(tournament: Tournament) -> list[range]:
    """The rounds of each of `paired_parts`."""
    starts = [first for first in paired_afresh(tournament) if first <= tournament.table_rounds]
    return list(map(range, starts, [*starts[1:], tournament.table_rounds + 1]))


def most_for_a_win(tournament: Tournament) -> float:
    return max(leg.scoring.win for leg in table_legs(tournament))


def has_armageddons(tournament: Tournament) -> bool:
    return any(leg.scoring.armageddon_bonus for leg in table_legs(tournament))


def possible_scorings(tournament: Tournament, game: Game) -> set[Scoring]:
    """How a game may count. One that has no round yet may fall in any of its round robin's that are still open."""
    if game.round_known or not any(leg.continues for leg in tournament.later_legs):
        return {tournament.scoring_in(game.round)}
    (rounds,) = (rounds for rounds in paired_together(tournament) if game.round in rounds)
    unscheduled = {other.round for other in tournament.regular_games if not other.round_known}
    return {tournament.scoring_in(round) for round in unscheduled.intersection(rounds) | {game.round}}


def points_are_known(tournament: Tournament) -> bool:
    """Whether it is known what each game to come is worth."""
    return all(len(possible_scorings(tournament, game)) == 1 for game in tournament.regular_games if game.pending)
