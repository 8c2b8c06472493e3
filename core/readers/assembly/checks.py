"""Reads a finished tournament back to the user, and says what looks wrong in it."""

import math
from collections import Counter
from collections.abc import Iterator

from ...notices import Notice, Weight, routine
from ...tournament import Format, Guess, Kind, Tournament
from ...tournament.schedule import rounds_per_cycle
from ...words import counted, listed

_CYCLE_WORDS = {1: "single", 2: "double"}
_USUAL_TURNOUT = 0.8  # Of a Swiss's field, in each round. Withdrawals seldom take more than the rest.
_ABSURD_DEVIATIONS = 5  # An underrated junior's best event reaches about 4.
_ABSURD_POINTS = 3  # One upset by a far weaker player is many deviations, yet only one point.


def format_name(tournament: Tournament) -> str:
    if tournament.format is Format.ROUND_ROBIN:
        cycles = tournament.rounds // rounds_per_cycle(len(tournament.players))
        how_many = _CYCLE_WORDS.get(cycles, f"{cycles}-cycle")
        return f"{how_many} round robin"
    if tournament.format is Format.SWISS:
        return "Swiss"
    return str(tournament.format)


def summary(tournament: Tournament) -> Notice:
    """`A double round robin: 8 players, 14 rounds, 28 games played, 28 to come.`"""
    games = tournament.regular_games
    kinds = Counter(game.kind for game in tournament.games)
    length_is_guessed = Guess.LENGTH in tournament.guesses and tournament.format is not Format.KNOCKOUT
    assumed = " assumed" if length_is_guessed else ""
    counts = [
        (len(tournament.players), "player", "players"),
        (tournament.rounds, f"round{assumed}", f"rounds{assumed}"),
        (sum(1 for game in games if game.played), "game played", "games played"),
        (sum(1 for game in games if game.pending), "to come", "to come"),
        (sum(1 for game in games if not game.played and not game.pending), "forfeit", "forfeits"),
        (sum(1 for bye in tournament.byes if bye.share > 0), "bye", "byes"),
        (kinds[Kind.ARMAGEDDON], "armageddon game", "armageddon games"),
        (kinds[Kind.PLAYOFF], "play-off game", "play-off games"),
        (sum(1 for player in tournament.players if not player.rating), "unrated player", "unrated players"),
    ]
    if tournament.squads:
        counts = [
            (len(tournament.players), "team", "teams"),
            (tournament.squads.boards, "board", "boards"),
            (tournament.rounds, f"round{assumed}", f"rounds{assumed}"),
            (sum(1 for match in games if not match.pending), "match played", "matches played"),
            (sum(1 for match in games if match.pending), "to come", "to come"),
            (sum(1 for bye in tournament.byes if bye.share > 0), "bye", "byes"),
        ]
    contents = ", ".join(counted(count, noun, plural) for count, noun, plural in counts if count)
    article = "Taken to be a" if Guess.FORMAT in tournament.guesses else "A"
    return Notice(f"{article} {format_name(tournament)}: {contents}.", Weight.SUMMARY)


def oddities(tournament: Tournament) -> Iterator[str]:
    yield from _inferred_games(tournament)
    yield from _absent_rounds(tournament)
    if tournament.format is Format.SWISS:
        yield from _uneven_rounds(tournament)
    if not tournament.squads:
        yield from _absurd_ratings(tournament)


def _games(count: int, tournament: Tournament) -> str:
    return counted(count, "match", "matches") if tournament.squads else counted(count, "game")


def _inferred_games(tournament: Tournament) -> Iterator[str]:
    inferred = [game for game in tournament.regular_games if game.inferred]
    if not inferred:
        return
    how_many = _games(len(inferred), tournament)
    added = f"The file does not list {how_many} that the schedule needs, added here as unplayed."
    rounds_are_real = _rounds_are_real(tournament)
    overdue = [game for game in inferred if game.round < tournament.last_round and rounds_are_real]
    if overdue:
        yield f"{added} Past rounds lack {_games(len(overdue), tournament)}: enter any that were played or forfeited."
    else:
        yield routine(added)


def _rounds_are_real(tournament: Tournament) -> bool:
    return all(game.round_known for game in tournament.regular_games if not game.inferred)


def _listed_rounds(tournament: Tournament) -> set[int]:
    with_games = {game.round for game in tournament.regular_games if not game.inferred}
    with_byes = {bye.round for bye in tournament.byes}
    return with_games | with_byes


def _absent_rounds(tournament: Tournament) -> Iterator[str]:
    listed_rounds = _listed_rounds(tournament)
    absent = [round for round in range(1, tournament.last_round) if round not in listed_rounds]
    if not absent or not _rounds_are_real(tournament):
        return
    noun = "round" if len(absent) == 1 else "rounds"
    if tournament.earliest_round:
        effect = "The points from before are the file's totals, so tie-breaks are incomplete."
    else:
        effect = "Scores count only the games in the file."
    yield f"The file has no games from {noun} {listed(absent, most=10)}. {effect}"


def _uneven_rounds(tournament: Tournament) -> Iterator[str]:
    """Players with several games in a round of a Swiss, or with none."""
    names = tournament.labels
    appearances = Counter((game.round, player) for game in tournament.regular_games for player in game.pair)
    twice = [f"{names[player]} in round {round}" for (round, player), games in appearances.items() if games > 1]
    who, what = ("teams", "matches") if tournament.squads else ("players", "games")
    if twice:
        yield f"Some {who} have several {what} in one round: {listed(twice, most=3)}. All of them count."

    rounds = len(_listed_rounds(tournament))
    many_are_missing = len(appearances) < _USUAL_TURNOUT * rounds * len(names)
    if rounds > 1 and many_are_missing and not tournament.byes:
        yield (
            f"Many {who} have no game in some rounds. If the file holds only the top boards, the standings "
            "are incomplete."
        )


def _absurd_ratings(tournament: Tournament) -> Iterator[str]:
    ratings = [player.rating or 0 for player in tournament.players]
    suspects = [
        f"{tournament.players[player].name} ({ratings[player]})"
        for player in tournament.field
        if _scores_absurdly_well(tournament, player, ratings)
    ]
    if suspects:
        yield f"The results are very hard to square with the rating of {listed(suspects)}. Check it."


def _scores_absurdly_well(tournament: Tournament, player: int, ratings: list[int]) -> bool:
    games = [
        game for game in tournament.games_of(player) if game.played and ratings[game.white] and ratings[game.black]
    ]
    expected = [_expected_score(ratings[player], ratings[game.opponent_of(player)]) for game in games]
    excess = sum(game.share_of(player) for game in games) - sum(expected)
    deviation = math.sqrt(sum(score * (1 - score) for score in expected))
    return excess > max(_ABSURD_POINTS, _ABSURD_DEVIATIONS * deviation)


def _expected_score(rating: int, opponent_rating: int) -> float:
    """By Elo's curve."""
    return 1 / (1 + 10 ** ((opponent_rating - rating) / 400))
