"""Every tie-break of FIDE C.07 against gacrux, the engine of FIDE's TieBreakServer."""

import datetime
import random
from dataclasses import replace

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from core.tournament import Bye, Format, Tiebreak, teams
from core.tournament.custom_rules import with_stated_order
from core.tournament.rules import FOR_INDIVIDUALS, FOR_TEAMS
from core.tournament.standings import standings
from core.tournament.tiebreak_codes import DEFINITIONS, ENCOUNTERS, read_order
from scripts.swiss_samples import made_up_swiss, trf
from tests.helpers import round_robin
from tests.teams import league, team_swiss

DATES = (datetime.date(2025, 1, 1), datetime.date(2026, 6, 1))
RANKS_ONLY = (*ENCOUNTERS, Tiebreak.TOP_BOARDS, Tiebreak.BOTTOM_BOARD_ELIMINATION)  # gacrux gives places for these.
WITH_FORFEITS = ("DE/P", "BH/P", "BH/M1/P", "FB/C1/P", "SB/C1/P", "AOB/P")
TEAMS_WITH_FORFEITS = ("EDET/P", "EMGSB/C1/P", "BH:MP/C1/P", "EGGSB/P", "SSSC/P")


def codes(tiebreaks):
    """Without the medians of progressive scores, which Lichess has and gacrux lacks."""
    every = (DEFINITIONS[tiebreak].code for tiebreak in tiebreaks)
    return [code for code in every if code and not code.startswith("PS/M")]


def parsed(report):
    reader = trf2json()
    reader.parse_file(report, 0)
    return reader.get_tournament(1)


def by_gacrux(event, their_event, order):
    """Each player's rank, and the value of the last tie-break."""
    is_swiss = event.format is Format.SWISS
    options = {"tiebreak": ["PTS", *order], "pre_determined": not is_swiss, "swiss": is_swiss, "check": 0}
    result = tiebreak(their_event, event.rounds, options).compute_tiebreaks(their_event, options)
    rows = sorted(result["competitors"], key=lambda row: row["cid"])
    assert [float(row["tiebreakScore"][0]) for row in rows] == list(event.scores)
    return [row["rank"] for row in rows], [float(row["tiebreakScore"][-1] or 0) for row in rows]


def disagreements(event, report, codes):
    their_event = parsed(report)
    found = []
    for code in codes:
        order = read_order([code], for_teams=bool(event.squads))
        (ours,) = order.tiebreaks
        table = standings(replace(event, rules=with_stated_order(event.rules, order)))
        table.sort(key=lambda standing: standing.player)
        ranks, values = by_gacrux(event, their_event, [code])
        if [standing.rank for standing in table] != ranks:
            found.append(f"ranks by {code}")
        figures = [standing.tiebreaks[ours] or 0 for standing in table]
        if ours not in RANKS_ONLY and figures != pytest.approx(values, abs=0.006):  # It rounds to hundredths.
            found.append(f"values of {code}")
    return found


def with_withdrawals(event, leavers, after):
    """Their later opponents get the pairing's bye."""
    missed = [game for game in event.games if game.round > after and set(game.pair) & leavers]
    byes = [bye for bye in event.byes if bye.round <= after or bye.player not in leavers]
    byes += [Bye(game.round, player) for game in missed for player in game.pair if player not in leavers]
    return replace(event, games=tuple(game for game in event.games if game not in missed), byes=tuple(byes))


@pytest.mark.parametrize("date", DATES)
def test_a_swiss_with_byes_forfeits_and_withdrawals(date, seed=0):
    event = replace(made_up_swiss(25, 7, 7, date.year + seed, unplayed=0.12), date=date)
    event = with_withdrawals(event, {3, 11, 17}, after=4)
    assert disagreements(event, trf(event), [*codes(FOR_INDIVIDUALS), *WITH_FORFEITS]) == []


@pytest.mark.parametrize(("size", "cycles"), [(9, 1), (6, 2)])
def test_a_round_robin_with_forfeits(size, cycles, seed=0):
    rng = random.Random(seed)
    event = round_robin(size, cycles, played=99, seed=seed)
    games = [game.with_result(game.result.by_forfeit) if rng.random() < 0.2 else game for game in event.games]
    event = replace(event, games=tuple(games))
    assert disagreements(event, trf(event), codes(FOR_INDIVIDUALS)) == []


def team_report(event):
    lines = [
        f"013 {team.name:32}" + " ".join(f"{member + 1:4}" for member in roster)
        for team, roster in zip(event.players, event.squads.rosters, strict=True)
    ]
    if event.byes:  # The pairing's: its match points and game points, and who has it in each round.
        with_bye = {bye.round: bye.player + 1 for bye in event.byes}
        lines.append("320  1.0  2.0" + "".join(f" {with_bye.get(round, 0):03}" for round in range(1, event.rounds + 1)))
    return trf(teams.individuals(event)) + "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", range(2))
def test_a_league(seed):
    event = league(size=8, boards=4, played=7, seed=seed)
    assert disagreements(event, team_report(event), codes(FOR_TEAMS)) == []


@pytest.mark.parametrize("date", DATES)
def test_a_team_swiss_with_a_forfeit_and_a_withdrawal(date, seed=0):
    event = replace(team_swiss(seed=date.year + seed), date=date)
    assert disagreements(event, team_report(event), [*codes(FOR_TEAMS), *TEAMS_WITH_FORFEITS]) == []


@pytest.mark.parametrize("seed", range(3))
def test_the_olympiads_and_the_european_tiebreaks_are_fides_where_every_match_is_played(seed):
    event = league(size=8, boards=4, played=7, seed=seed)
    their_event = parsed(team_report(event))
    table = sorted(standings(event), key=lambda standing: standing.player)
    for ours, code, factor in [
        (Tiebreak.OLYMPIAD_SONNEBORN_BERGER, "EMGSB/C1", 1),
        (Tiebreak.OPPONENTS_MATCH_POINTS_CUT1, "BH:MP/C1", 1),
        (Tiebreak.OPPONENTS_GAME_POINTS, "BH:GP", 1),
        (Tiebreak.BEATEN_GAME_POINTS, "EGMSB", 2),  # It weighs by match points, of which a win has two.
    ]:
        _, values = by_gacrux(event, their_event, [code])
        assert [factor * standing.tiebreaks[ours] for standing in table] == values
