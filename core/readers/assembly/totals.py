"""Cross-checks the results against the file's own totals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...notices import routine
from ...tournament import Bye, Game, Scoring, Tournament
from ...tournament.rules import USUAL_POINTS
from ...words import listed, points
from ..draft import Draft
from .seats import Seats

Totals = Mapping[int, float]  # By seat.

_OTHER_SCORINGS = (Scoring(3, 1), Scoring(2, 1))
_BYE_SHARES = (0.5, 1)


def stated_totals(drafts: Sequence[Draft], seats: Seats) -> Totals:
    """Where files differ, the earliest one counts."""
    totals = {}
    for draft in reversed(drafts):
        for entrant in draft.entrants:
            if entrant.total is not None and entrant in seats:
                totals[seats[entrant]] = entrant.total
    return totals


def reconcile(tournament: Tournament, stated: Scoring | None, totals: Totals, notices: list[str]) -> Tournament:
    """Checks the file's totals. Where they fit 3-1-0 or 2-1-0, that is the event's scoring."""
    totals = _without_byes_ahead(tournament, totals)
    own_scoring = tournament.rules.scoring
    scoring = stated or own_scoring
    if totals:
        candidates = [stated] if stated else [USUAL_POINTS, own_scoring, *_OTHER_SCORINGS]
        fitting = next((candidate for candidate in candidates if _adds_up(tournament, candidate, totals)), None)
        if fitting:
            scoring = fitting
        else:
            tournament = _credit_forfeits(tournament, totals, notices)

    rescored = tournament.with_scoring(scoring)
    notices += _against_totals(rescored, totals)
    file_scoring = rescored.rules.scoring
    # A file may give standard totals whatever the rules, so those change nothing.
    if file_scoring in (USUAL_POINTS, own_scoring):
        return tournament
    notices.append(routine(f"The file scores {file_scoring.win:g} for a win and {file_scoring.draw:g} for a draw."))
    return rescored


def _without_byes_ahead(tournament: Tournament, totals: Totals) -> Totals:
    """Some programs count a bye as soon as it is asked for, and others once its round is played."""
    if not any(bye.ahead for bye in tournament.byes):
        return totals
    all_counted = replace(tournament, byes=tuple(replace(bye, ahead=False) for bye in tournament.byes))
    for scoring in (USUAL_POINTS, *_OTHER_SCORINGS):
        with_byes = all_counted.with_scoring(scoring).scores
        without = tournament.with_scoring(scoring).scores
        if all(total in (with_byes[player], without[player]) for player, total in totals.items()):
            return {player: without[player] for player in totals}
    return totals


def _adds_up(tournament: Tournament, scoring: Scoring, totals: Totals) -> bool:
    scores = tournament.with_scoring(scoring).scores
    return all(scores[player] == total for player, total in totals.items())


def _credit_forfeits(tournament: Tournament, totals: Totals, notices: list[str]) -> Tournament:
    """An arbiter may turn a forfeit into a bye for a late arrival, and only the total shows it."""
    if tournament.rules.scoring != USUAL_POINTS:
        return tournament
    byes = []
    for player, total in totals.items():
        unexplained = total - tournament.scores[player]
        forfeits = [game for game in tournament.games_of(player) if _lost_by_forfeit(game, player)]
        if forfeits and unexplained in _BYE_SHARES:
            byes.append(Bye(forfeits[0].round, player, unexplained))
    if byes:
        credited = listed(
            f"{tournament.players[bye.player].name} ({points(bye.share)} in round {bye.round})" for bye in byes
        )
        notices.append(
            routine(f"The file's totals give points for some forfeit losses, which were added as byes: {credited}.")
        )
    return replace(tournament, byes=(*tournament.byes, *byes))


def _lost_by_forfeit(game: Game, player: int) -> bool:
    return not game.played and not game.pending and game.share_of(player) == 0


def _against_totals(tournament: Tournament, totals: Totals) -> Iterator[str]:
    wrong = []
    for player, total in totals.items():
        score = tournament.scores[player]
        if score != total:
            wrong.append(f"{tournament.players[player].name} ({points(score)} here, {points(total)} there)")
    if wrong:
        yield f"The results do not add up to the file's own totals for {listed(wrong)}. The results were used."
    elif totals:
        yield routine(f"All {len(totals):,} scores agree with the file's own totals.")
