"""Against gacrux, the engine of FIDE's TieBreakServer."""

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from core.tournament import Tiebreak, teams
from core.tournament.standings import standings
from scripts.swiss_samples import trf
from tests.teams import league

CODES = {
    Tiebreak.GAME_POINTS: "GPTS",
    Tiebreak.OLYMPIAD_SONNEBORN_BERGER: "EMGSB/C1",
    Tiebreak.OPPONENTS_MATCH_POINTS_CUT1: "BH:MP/C1",
    Tiebreak.OPPONENTS_GAME_POINTS: "BH:GP",
    Tiebreak.BEATEN_GAME_POINTS: "EGMSB",
}


def team_report(event):
    lines = [
        f"013 {team.name:32}" + " ".join(f"{member + 1:4}" for member in roster)
        for team, roster in zip(event.players, event.squads.rosters, strict=True)
    ]
    return trf(teams.individuals(event)) + "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", range(5))
def test_the_values_are_those_of_gacrux(seed):
    event = league(size=8, boards=4, played=7, seed=seed)
    report = trf2json()
    report.parse_file(team_report(event), 0)
    theirs = report.get_tournament(1)
    options = {
        "tiebreak": ["MPTS", *CODES.values()],
        "pre_determined": False,
        "swiss": False,
        "unrated": None,
        "check": 0,
    }
    result = tiebreak(theirs, 7, options).compute_tiebreaks(theirs, options)
    expected = {team["cid"] - 1: [float(value) for value in team["tiebreakScore"]] for team in result["competitors"]}
    for _, team, values in standings(event):
        values[Tiebreak.BEATEN_GAME_POINTS] *= 2  # EGMSB weighs by match points, of which a win has two.
        assert [event.scores[team], *map(values.get, CODES)] == expected[team]
