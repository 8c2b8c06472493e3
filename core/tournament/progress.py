"""How far an event has got, and how much of that is known."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..words import listed
from . import groups, legs
from .attendance import paired_rounds, seated
from .captions import pairing_in_round
from .carried import is_paired, most_for_a_win, swisses
from .game import Game
from .lengths import fewest_swiss_rounds
from .matches import in_the_knockout, matches
from .model import Format, Guess, Tournament

_NEARLY_EVERYONE = 0.9  # Of the field, in each round. A file of the top boards has far fewer.
_CLOSING_ROUNDS = 3  # Whoever is on none of the listed boards in these has left, or is far behind.
_A_MISSING_GAME = 2  # One player without a game may have the bye, which a list of games does not show.

_LONGEST_SWISS = 26  # In rounds: a blitz of 13, each with both colours.


def played_out(tournament: Tournament) -> bool:
    """Whether no regular game or armageddon is left, if the event is as long as it is taken to be."""
    if tournament.closing_knockout:
        listed = matches(tournament)
        has_a_final = any(match.round == tournament.rounds and not match.for_third for match in listed)
        return has_a_final and not any(match.games_left for match in listed if match.winner is None)
    tournament = tournament.by_matches
    return not tournament.awaits_results and is_paired(tournament)


def open_ended(tournament: Tournament) -> bool:
    """Whether any number of games may be left. Only a round robin is taken to end where its cycle does."""
    if tournament.guesses.isdisjoint({Guess.FORMAT, Guess.LENGTH}) or legs.knockout_is_listed(tournament):
        return False
    if Guess.FORMAT in tournament.guesses:
        return True
    return any(leg.format is not Format.ROUND_ROBIN for leg in legs.table_legs(tournament))


def states_its_length(tournament: Tournament) -> bool:
    return tournament.guesses.isdisjoint({Guess.LENGTH, Guess.ENDED})


def has_no_verdicts(tournament: Tournament) -> bool:
    """Whether a guess or a doubt keeps anyone from being called through or out."""
    blocking = (doubt for doubt in tournament.doubts if doubt.blocks_verdicts)
    return open_ended(tournament) or any(could_matter(tournament, doubt.players, doubt.points) for doubt in blocking)


def could_matter(tournament: Tournament, players: Sequence[int], wins: float) -> bool:
    """Whether so many wins more or less for these players could change who gets what is at stake.

    Without any players, it is anyone's score that may be wrong.
    """
    if players and tournament.closing_knockout:
        in_knockout = in_the_knockout(tournament)
        if len(in_knockout) == tournament.closing_knockout.players:
            return not in_knockout.isdisjoint(players)
        return could_matter(legs.table(tournament).tournament, players, wins)
    if players and tournament.has_groups:
        doubted = (
            (part, [part.seats.index(one) for one in players if one in part.seats]) for part in groups.parts(tournament)
        )
        return any(could_matter(part.tournament, own, wins) for part, own in doubted if own)
    if not players or is_tied_at_the_line(tournament):  # Anyone's score counts in a tie-break.
        return True
    return can_reach_the_line(tournament, players, wins)


def can_reach_the_line(tournament: Tournament, players: Sequence[int], wins: float = 0) -> bool:
    """Whether any of these players can still match the score at the line, given so many wins more.

    It allows a win in every round to come, unlike `best_scores`, since the doubt may be about who is to play.
    """
    tournament = tournament.by_matches
    unplayed = (tournament.rounds - tournament.last_round) * games_a_round(tournament)
    win = most_for_a_win(tournament)

    def best_score(player: int) -> float:
        open_games = [game for game in tournament.games_of(player) if game.pending]
        late_games = [game for game in open_games if game.round <= tournament.last_round]
        games_left = max(len(open_games), unplayed + len(late_games))
        return tournament.scores[player] + (games_left + wins) * win

    return max(map(best_score, players)) >= score_at_the_line(tournament)


def games_a_round(tournament: Tournament) -> int:
    """The most games that a pair plays in one round: a blitz Swiss may have one with each colour."""
    meetings = Counter((game.round, game.pair) for game in tournament.regular_games)
    return max([*meetings.values(), *(leg.scoring.games for leg in tournament.legs)])


def _scores_in_the_race(tournament: Tournament) -> list[float]:
    racing = [player for player in tournament.field if not tournament.players[player].qualified]
    return sorted((tournament.scores[player] for player in racing), reverse=True)


def score_at_the_line(tournament: Tournament) -> float:
    """The score of whoever now holds the last of the places at stake."""
    return _scores_in_the_race(tournament)[: tournament.stake.places][-1]


def is_tied_at_the_line(tournament: Tournament) -> bool:
    """Whether the first player outside the places at stake is level with the last one inside."""
    return score_at_the_line(tournament) in _scores_in_the_race(tournament)[tournament.stake.places :]


def may_have_ended(tournament: Tournament) -> bool:
    """Whether the last listed round is complete, and the event is as long as one of its size can be."""
    latest = latest_listed_round(tournament, owed=False)
    if not latest or any(game.pending for game in tournament.regular_games if game.round <= latest):
        return False
    if tournament.format is Format.SWISS:
        return paired_rounds(tournament) == latest and latest >= fewest_swiss_rounds(len(tournament.players))
    return tournament.format is Format.MATCH or played_out(tournament)


def latest_listed_round(tournament: Tournament, owed: bool = True) -> int:
    """The latest round that has a regular game.

    Without `owed`, only the games that a source or a host has given count.
    """
    return max(
        (round for round, games in tournament.games_by_round.items() if owed or not all(game.owed for game in games)),
        default=0,
    )


def absent_from_latest_round(tournament: Tournament) -> list[int]:
    """The players with neither a game nor a bye in a Swiss's latest round."""
    latest = latest_listed_round(tournament)
    present = _present(tournament, latest)
    return [player for player in tournament.field if latest and player not in present]


def unaccounted_for(tournament: Tournament) -> list[int]:
    """The players missing from a Swiss's latest round who were in the one before, and are not known to have left."""
    latest = latest_listed_round(tournament)
    expected = _present(tournament, latest - 1) if latest > 1 else set(tournament.field)
    absent = [player for player in absent_from_latest_round(tournament) if player in expected]
    return [player for player in absent if not tournament.players[player].withdrawn]


def lacks_games(tournament: Tournament) -> bool:
    """Whether a Swiss's latest round may have games that are not listed."""
    doubted = Guess.WITHDRAWALS in tournament.guesses
    return doubted and any(len(unaccounted_for(swiss)) >= _A_MISSING_GAME for swiss in swisses(tournament))


def has_absences_after(tournament: Tournament, round: int) -> bool:
    """Whether anyone has gone missing from a Swiss since that round, or joined it, who is not known to have left."""
    gone = {player for player in tournament.field if tournament.players[player].withdrawn}
    expected = _present(tournament, round) - gone
    later = range(round + 1, latest_listed_round(tournament) + 1)
    return any(_present(tournament, each) - gone != expected for each in later)


def unseen_rounds(tournament: Tournament) -> list[int]:
    """How many rounds before a Swiss's latest may lack a bye or a game of each player."""
    unseen = [0] * len(tournament.players)
    for swiss in swisses(tournament) if Guess.WITHDRAWALS in tournament.guesses else ():
        present = _present_by_round(swiss)
        in_the_running = {player for player in swiss.field if not swiss.players[player].withdrawn}
        if paired_rounds(swiss) == swiss.rounds:
            in_the_running &= set().union(*present[-_CLOSING_ROUNDS:])
        for players in present[:-1]:
            for player in in_the_running - players:
                unseen[player] += 1
    return unseen


def unseen_wins(tournament: Tournament) -> list[int]:
    """The most wins that those rounds can be worth.

    Where the file lists nearly everyone, one who is in none of the opening rounds is a late entry. Those rounds bring
    half-point byes at best, and perhaps one full bye.
    """
    unseen = unseen_rounds(tournament)
    if not any(unseen) or not all(leg.continues for leg in tournament.later_legs):  # Each has its own late entries.
        return unseen
    present = _present_by_round(tournament)
    if min(map(len, present[:-1])) < _NEARLY_EVERYONE * len(tournament.players):
        return unseen
    for player, rounds_unseen in enumerate(unseen):
        late_by = next((count for count, players in enumerate(present) if player in players), 0)
        if rounds_unseen and late_by:
            worth_of_byes = late_by // 2 + 1
            unseen[player] = rounds_unseen - late_by + worth_of_byes
    return unseen


def _present_by_round(tournament: Tournament) -> list[set[int]]:
    """Who has a game or a bye, in each round that the file lists."""
    present: dict[int, set[int]] = defaultdict(set)
    for game in tournament.regular_games:
        present[game.round].update((game.white, game.black))
    for bye in tournament.byes:
        present[bye.round].add(bye.player)
    return [present[round] for round in range(tournament.earliest_round + 1, latest_listed_round(tournament) + 1)]


def _present(tournament: Tournament, round: int) -> set[int]:
    return seated(tournament, round) | {bye.player for bye in tournament.byes if bye.round == round}


def missing_armageddons(tournament: Tournament) -> list[Game]:
    """The drawn games, and the last games of level matches, whose armageddon has no result."""
    return [game for game in tournament.regular_games if not game.pending and tournament.awaits_armageddon(game)]


def armageddon_notices(tournament: Tournament) -> list[str]:
    games = missing_armageddons(tournament)
    if not games:
        return []
    missing = [pairing_in_round(tournament, game) for game in games]
    return [f"No armageddon result yet for {listed(missing)}. Until it is entered, neither player has its points."]


def is_freely_paired(tournament: Tournament) -> bool:
    """Whether it is a ladder or a club's season, which has more rounds than any Swiss."""
    return tournament.format is Format.SWISS and tournament.last_round > _LONGEST_SWISS
