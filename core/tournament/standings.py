"""The table: scores, then the rules' tie-breaks, then any play-off."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from .bracket import matches
from .model import Format, Game, Kind, Tournament
from .rules import Tiebreak
from .tiebreaks import Tiebreaks


class Standing(NamedTuple):
    rank: int  # Shared by players whom nothing separates.
    player: int
    tiebreaks: dict[Tiebreak, float | None]


def tiebreak_order(tournament: Tournament) -> tuple[Tiebreak, ...]:
    """Rules that share prizes still need an order to print a table in."""
    if tournament.rules.tiebreaks or tournament.format in (Format.MATCH, Format.KNOCKOUT):
        return tournament.rules.tiebreaks
    if tournament.format is Format.SWISS:
        return (Tiebreak.BUCHHOLZ_CUT1, Tiebreak.BUCHHOLZ, Tiebreak.SONNEBORN_BERGER)
    return (Tiebreak.DIRECT_ENCOUNTER, Tiebreak.WINS, Tiebreak.SONNEBORN_BERGER, Tiebreak.KOYA)


def standings(tournament: Tournament, order: Sequence[Tiebreak] | None = None) -> list[Standing]:
    tiebreaks = Tiebreaks(tournament)
    values = [tiebreaks.values(player) for player in tournament.field]

    def note_encounters(groups: list[list[int]]) -> None:
        for group in groups:
            for player, (points, _) in tiebreaks.encounters(group).items():
                values[player][Tiebreak.DIRECT_ENCOUNTER] = points

    if tournament.format is Format.KNOCKOUT:
        groups = _split([list(tournament.field)], _knockout_progress(tournament).__getitem__)
    else:
        playoff = playoff_points(recorded_playoff(tournament))
        groups = _split([list(tournament.field)], lambda player: (tournament.scores[player], playoff.get(player, -1)))
    note_encounters(_split([list(tournament.field)], tournament.scores.__getitem__))
    for tiebreak in tiebreak_order(tournament) if order is None else order:
        if tiebreak is Tiebreak.DIRECT_ENCOUNTER:
            note_encounters([group for group in groups if len(group) > 1])
            groups = [part for group in groups for part in tiebreaks.by_direct_encounter(group)]
        else:
            groups = _split(groups, [row[tiebreak] or 0 for row in values].__getitem__)
    table: list[Standing] = []
    for group in groups:
        table += [Standing(len(table) + 1, player, values[player]) for player in group]
    return table


def _split(groups: list[list[int]], value: Callable[[int], float | tuple[float, ...]]) -> list[list[int]]:
    return [list(part) for group in groups for _, part in groupby(sorted(group, key=value, reverse=True), value)]


def _knockout_progress(tournament: Tournament) -> list[tuple[float, ...]]:
    """Later is better for a first lost match; then come later matches won, as for third place."""
    leads: list[dict[int, float]] = [{} for _ in tournament.field]
    for match in matches(tournament):
        for player in match.pair:
            leads[player][match.round] = match.lead(player)
    lost = [min((round for round, lead in own.items() if lead < 0), default=tournament.rounds + 1) for own in leads]
    return [
        (out, sum(lead > 0 for round, lead in own.items() if round > out)) for out, own in zip(lost, leads, strict=True)
    ]


def recorded_playoff(tournament: Tournament) -> list[Game]:
    """The play-off for first in the file, unless the results no longer lead to it."""
    games = [game for game in tournament.games if game.kind is Kind.PLAYOFF]
    best = max(tournament.scores)
    over = not any(game.pending for game in tournament.regular_games)
    return games if over and all(tournament.scores[player] == best for game in games for player in game.pair) else []


def playoff_points(games: Sequence[Game]) -> dict[int, float]:
    """Points over all stages. That ranks a play-off of any schedule, since only those still level play on."""
    points: Counter[int] = Counter()
    for game in games:
        points.update({player: round(2 * game.share_of(player)) for player in game.pair})
    return {player: halves / 2 for player, halves in points.items()}
