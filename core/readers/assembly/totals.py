"""Cross-checks the results against the file's own totals."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ...tournament import Bye, Scoring, Tournament
from ...words import listed, points


def reconcile(
    tournament: Tournament, stated: Scoring | None, totals: dict[int, float], notices: list[str]
) -> Tournament:
    """Checks the file's totals. Where they fit 3-1-0 or 2-1-0, that is the event's scoring."""
    candidates = (
        [stated] if stated else [Scoring(), tournament.rules.scoring, Scoring(3, 1), Scoring(2, 1)] if totals else []
    )
    scored = (tournament.with_scoring(scoring) for scoring in candidates)
    fitting = next((each for each in scored if all(each.scores[p] == total for p, total in totals.items())), None)
    if totals and not fitting:
        tournament = _credit_forfeits(tournament, totals, notices)
    checked = fitting or tournament.with_scoring(stated or tournament.rules.scoring)
    notices += _against_totals(checked, totals)
    if checked.rules.scoring in (Scoring(), tournament.rules.scoring):
        return tournament
    notices.append(
        f"The file scores {checked.rules.scoring.win:g} for a win and {checked.rules.scoring.draw:g} for a draw."
    )
    return checked


def _credit_forfeits(tournament: Tournament, totals: dict[int, float], notices: list[str]) -> Tournament:
    """An arbiter may turn a forfeit into a bye for a late arrival, and only the total shows it."""
    byes = []
    for player, total in totals.items():
        spare = total - tournament.scores[player]
        lost = [
            game for game in tournament.games_of(player) if not (game.played or game.pending or game.share_of(player))
        ]
        if lost and spare in (0.5, 1) and tournament.rules.scoring == Scoring():
            byes.append(Bye(lost[0].round, player, spare))
    if byes:
        credited = (f"{tournament.players[bye.player].name} ({points(bye.share)} in round {bye.round})" for bye in byes)
        notices.append(
            f"The file's totals give points for some forfeit losses, which were added as byes: {listed(credited)}."
        )
    return replace(tournament, byes=(*tournament.byes, *byes))


def _against_totals(tournament: Tournament, totals: Mapping[int, float]) -> Iterator[str]:
    wrong = [
        f"{tournament.players[player].name} ({points(tournament.scores[player])} here, {points(total)} there)"
        for player, total in totals.items()
        if total != tournament.scores[player]
    ]
    if wrong:
        yield f"The results do not add up to the file's own totals for {listed(wrong)}. The results were used."
    elif totals:
        yield f"All {len(totals):,} scores agree with the file's own totals."
