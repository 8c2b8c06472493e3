"""The costliest moves of a team event."""

from dataclasses import replace

import numpy as np
import pytest

from core import limits
from core.odds import Settings, team_moves
from core.odds.move_by_move import Track
from core.readers.moves import read_moves
from core.sources import Source
from core.story import recap_engine
from core.story.recap import recap, replayed
from core.tournament import Result, Scoring, Stake, teams
from tests.helpers import read
from tests.story import recap_samples as samples
from tests.teams import league

QUICK = Settings(simulations=5_000)


def loaded(text):
    tournament = read(text).tournament
    return tournament, dict(read_moves(tournament, [Source("file", text.encode())]))


def test_a_move_costs_what_it_does_to_the_teams_odds():
    tournament, moves = loaded(samples.league())
    story = recap(tournament, moves, 3, QUICK)
    move, gift = story.moves  # The same errors in the match for third place cost no title.
    assert (gift.mover_name, gift.name, tournament.labels[gift.player]) == ("Nutmeg", "3... a6", "North")
    assert (move.mover_name, move.name, tournament.labels[move.player]) == ("Sand", "7. Bb3", "South")
    assert move.before > 0.8 > 0.2 > move.after
    assert "Sand played 7. Bb3 against Nutmeg in round 3, and South fell" in story.notes[-1]
    (line,) = story.timelines
    (round,) = replayed(tournament, 3, QUICK).rounds
    assert line.chances[[0, -1]] == pytest.approx(np.array([round.before.chances, round.after.chances]))
    assert not story.lacks


def test_it_goes_by_what_is_at_stake():
    tournament, moves = loaded(samples.league())
    move, _ = recap(replace(tournament, stake=Stake(3)), moves, 3, QUICK).moves
    assert (move.mover_name, tournament.labels[move.player]) == ("Elm", "East")


def test_a_forfeit_counts_from_the_start():
    tournament, moves = loaded(samples.league(first_board="1-0", first_moves=False))
    index = replayed(tournament, 3, QUICK).rounds[0].sessions[0].games[0]
    forfeited = teams.with_board_result(tournament, index, 0, Result.WHITE_BY_FORFEIT)
    move, _ = recap(forfeited, moves, 3, QUICK).moves
    assert move.before < 0.6  # A win would only level the match.
    assert move.after < 0.05


@pytest.mark.parametrize("scoring", [Scoring(1, 0.5, 0), Scoring(3, 1, 0)])
@pytest.mark.parametrize("listed", [4, 3])
def test_a_matchs_chances_are_those_of_the_live_odds(scoring, listed):
    event = league(boards=4, played=2)
    games = tuple(replace(match, boards=match.boards[:listed]) for match in event.games)
    event = replace(event, games=games, squads=replace(event.squads, scoring=scoring))
    (session,) = replayed(event, 2, QUICK).rounds[0].sessions
    index, match = session.games[0], session.matches[0]
    evaluations = dict(zip(match.games, (250, -40, 90, 0), strict=False))
    courses = {
        game: team_moves.board_courses(session.boards, {game: Track(np.array([60]), np.array([evaluation]), 61)}, 8)[1]
        for game, evaluation in evaluations.items()
    }
    at_move_30 = {game: course[session.boards.games.index(game), 1:2] for game, course in courses.items()}

    before = event.games[index].unplayed(keep_line_up=True)
    live = (
        replace(board, evaluation=own, ply=60) for board, own in zip(before.boards, evaluations.values(), strict=True)
    )
    strengths = QUICK.game_model.strengths(event.after_round(1))
    wanted = strengths.chances_of([replace(before, boards=tuple(live))])
    assert team_moves._match_along(match, at_move_30, 1) == pytest.approx(wanted)


@pytest.mark.parametrize(("budget", "boards"), [(1_000, 2), (39, 1)])
def test_the_engine_takes_the_boards_of_the_match_that_mattered(monkeypatch, budget, boards):
    monkeypatch.setattr(limits, "RECAP_ENGINE_TEAM_PLIES", budget)
    tournament, moves = loaded(samples.league(evaluated=False))
    chosen = recap_engine.games_that_mattered(tournament, replayed(tournament, 3, QUICK), moves)
    people = teams.individuals(tournament)
    assert [people.labels[people.games[index].white] for index in chosen] == ["Nettle", "Sand"][:boards]


def test_a_match_in_progress_has_its_moves_so_far():
    tournament, moves = loaded(samples.league(first_board="*"))
    assert [move.name for move in recap(tournament, moves, 3, QUICK).moves] == ["7. Bb3", "3... a6"]


def test_results_without_boards_say_what_is_missing():
    event = league(played=2)
    games = tuple(replace(match, boards=()) for match in event.games)
    event = replace(event, games=games, squads=replace(event.squads, members=(), rosters=((),) * 4))
    assert not list(read_moves(event, [Source("file", samples.league().encode())]))
    assert recap(event, {}, 1, QUICK).lacks[0].startswith("The matches' boards are not here")


def test_the_olympiads_engine_time_goes_to_indias_match_with_china(corpus):
    file = corpus / "data/teams/olympiad_2024.pgn"
    sources = [Source.from_path(file)]
    tournament = read(file.read_text(encoding="utf-8")).tournament
    replay = replayed(tournament, 7, Settings())
    moves = dict(read_moves(tournament, sources, set(replay.followed_games)))
    assert len(moves) < 100
    first_match = recap_engine.games_that_mattered(tournament, replay, moves)[:4]
    games = teams.individuals(tournament).games
    sides = {tournament.squads.team_of[member] for index in first_match for member in games[index].pair}
    assert {tournament.labels[team] for team in sides} == {"India", "China"}
