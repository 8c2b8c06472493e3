"""Who is still playing in a Swiss, and how many of its rounds have been paired."""

from .model import Tournament

# A few players leave in any round. When more than this go missing at once, it is likelier that the file lacks games.
_LEAVERS_IN_ANY_FIELD = 2
_PLAYERS_PER_LEAVER = 5


def seated(tournament: Tournament, round: int) -> set[int]:
    """Those who have an opponent in this round."""
    return {player for game in tournament.regular_games if game.round == round for player in game.pair}


def paired_rounds(tournament: Tournament) -> int:
    """A latest round that lacks over a fifth of the players is only partly in the file, and does not count."""
    latest = max((game.round for game in tournament.regular_games), default=0)
    expected = len(seated(tournament, latest - 1))
    with_bye = {bye.player for bye in tournament.byes if bye.round == latest}
    missing = expected - len(seated(tournament, latest) | with_bye)
    partly_listed = missing > max(_LEAVERS_IN_ANY_FIELD, expected / _PLAYERS_PER_LEAVER)
    return latest - 1 if partly_listed else latest


def withdrawn(tournament: Tournament) -> set[int]:
    """Marked so, or absent from the latest paired round with nothing arranged after it."""
    marked = {player for player in tournament.field if tournament.players[player].withdrawn}
    latest = paired_rounds(tournament)
    if latest <= 1:  # Whoever misses the first round may be a late entry.
        return marked
    present = seated(tournament, latest) | seated(tournament, latest + 1)
    present |= {bye.player for bye in tournament.byes if bye.round >= latest and bye.share}
    absent = set(tournament.field) - present
    return marked | absent
