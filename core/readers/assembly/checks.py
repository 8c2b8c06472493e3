"""Reads a finished tournament back to the user, and says what looks wrong in it."""

import math
from collections import Counter
from collections.abc import Iterator

from ...tournament import Format, Kind, Tournament
from ...tournament.schedule import rounds_per_cycle
from ...words import counted, listed

_ABSURD_DEVIATIONS = 5  # An underrated junior's best event reaches about 4.


def format_name(tournament: Tournament) -> str:
    if tournament.format is Format.ROUND_ROBIN:
        cycles = tournament.rounds // rounds_per_cycle(len(tournament.players))
        return {1: "single", 2: "double"}.get(cycles, f"{cycles}-cycle") + " round robin"
    return "Swiss" if tournament.format is Format.SWISS else str(tournament.format)


def summary(tournament: Tournament) -> str:
    """`A double round robin: 8 players, 14 rounds, 28 games played, 28 to come.`"""
    games = tournament.regular_games
    counts = {
        ("player", ""): len(tournament.players),
        ("round", ""): tournament.rounds,
        ("game played", "games played"): sum(game.played for game in games),
        ("to come", "to come"): sum(game.pending for game in games),
        ("forfeit", ""): sum(not game.played and not game.pending for game in games),
        ("bye", ""): sum(bye.share > 0 for bye in tournament.byes),
        ("armageddon game", ""): sum(game.kind is Kind.ARMAGEDDON for game in tournament.games),
        ("play-off game", ""): sum(game.kind is Kind.PLAYOFF for game in tournament.games),
        ("unrated player", ""): sum(not player.rating for player in tournament.players),
    }
    return (
        f"A {format_name(tournament)}: {', '.join(counted(count, *noun) for noun, count in counts.items() if count)}."
    )


def oddities(tournament: Tournament) -> Iterator[str]:
    games, names = tournament.regular_games, tournament.labels
    if inferred := [game for game in games if game.inferred]:
        overdue = sum(game.round < tournament.last_round for game in inferred)
        yield (
            f"The file does not list {counted(len(inferred), 'game')} that the schedule needs. "
            "They were added as unplayed, "
            "and their rounds and colours are inferred."
            + (f" {overdue} of them belong to past rounds: enter any that were played or forfeited." if overdue else "")
        )
    listed_rounds = {game.round for game in games if not game.inferred} | {bye.round for bye in tournament.byes}
    if absent := [round for round in range(1, tournament.last_round) if round not in listed_rounds]:
        kept = (
            " The points from before are the file's totals, so tie-breaks are incomplete."
            if tournament.earliest_round
            else " Scores count only the games in the file."
        )
        yield f"The file has no games from round{'s' * (len(absent) > 1)} {listed(absent, 10)}.{kept}"
    if tournament.format is Format.SWISS:
        seats = Counter((game.round, player) for game in games for player in game.pair)
        if twice := [f"{names[player]} in round {round}" for (round, player), count in seats.items() if count > 1]:
            yield f"Some players have several games in one round: {listed(twice, 3)}. All of them count."
        rounds = len(listed_rounds)
        if rounds > 1 and len(seats) < 0.8 * rounds * len(names) and not tournament.byes:
            yield (
                "Many players have no game in some rounds. If the file holds only the top boards, the standings "
                "are incomplete."
            )
    yield from _absurd_ratings(tournament)


def _absurd_ratings(tournament: Tournament) -> Iterator[str]:
    ratings, suspects = [player.rating or 0 for player in tournament.players], []
    for player in tournament.field:
        games = [g for g in tournament.games_of(player) if g.played and ratings[g.white] and ratings[g.black]]
        expected = [1 / (1 + 10 ** ((ratings[game.opponent_of(player)] - ratings[player]) / 400)) for game in games]
        excess = sum(game.share_of(player) for game in games) - sum(expected)
        if excess > max(3, _ABSURD_DEVIATIONS * math.sqrt(sum(each * (1 - each) for each in expected))):
            suspects.append(f"{tournament.players[player].name} ({ratings[player]})")
    if suspects:
        yield f"The results are very hard to square with the rating of {listed(suspects)}. Check it."
