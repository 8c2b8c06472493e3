from dataclasses import replace

import pytest

from core.errors import InputError
from core.odds import Settings, forecast
from core.tournament import (
    Format,
    Game,
    Guess,
    Kind,
    Result,
    Speed,
    Stage,
    Tiebreak,
    custom_rules,
    dumps,
    edits,
    loads,
    preset,
)
from core.tournament.schedule import with_schedule
from tests.helpers import games, read_real, round_robin

QUICK = Settings(simulations=200)


def unpaired(size, format=Format.ROUND_ROBIN, rounds=None, rules="shared"):
    return with_schedule(replace(round_robin(size, rules=rules), games=()), format, rounds or size - 1)


def enter_next(event, result):
    game, place = next(entry for entry in edits.entries(event) if entry.game.pending)
    return edits.with_game(event, replace(game, result=result, colours_known=True), place)


def test_a_result_goes_in_the_first_free_round_and_not_in_its_placeholder():
    event = edits.with_game(unpaired(6), Game(1, 0, 1, Result.DRAW))
    assert edits.first_free_round(event, (2, 4)) == 1
    assert edits.first_free_round(event, (0, 4)) == 2
    assert (event.current_round, len(event.games)) == (1, 15)


def test_a_field_is_taken_from_no_games_through_a_playoff_to_a_winner():
    event = unpaired(4, rules="tata-steel")
    for _ in range(6):
        event = enter_next(event, Result.DRAW)
    entered = 0
    while not forecast(event, QUICK).over:
        event = enter_next(event, Result.WHITE_WINS)
        entered += 1
    assert entered == len(event.games) - 6 >= 3
    assert forecast(event, QUICK).champion is not None
    assert loads(dumps(event)) == event


def test_a_draw_asks_for_its_armageddon():
    event = enter_next(round_robin(4, rules="norway"), Result.DRAW)
    (owed,) = [entry.game for entry in edits.entries(event) if entry.place is None]
    assert owed.kind is Kind.ARMAGEDDON
    event = edits.with_game(event, replace(owed, result=Result.DRAW))
    assert (event.scores[owed.white], event.scores[owed.black]) == (1, 1.5)
    with pytest.raises(InputError, match="already have an armageddon"):
        edits.with_game(event, owed)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (Game(1, 0, 0), "two different players"),
        (Game(1, 0, 2), "Ash already has a game in round 1"),
        (Game(2, 1, 0), "no game left against each other"),
        (Game(9, 0, 2), "Add a round first"),
        (Game(1, 0, 1, kind=Kind.ARMAGEDDON), "no drawn game"),
    ],
)
def test_a_game_that_cannot_be_is_refused(game, cause):
    event = edits.with_game(unpaired(4), Game(1, 0, 1, Result.WHITE_WINS))
    with pytest.raises(InputError, match=cause):
        edits.with_game(event, game)


def test_a_swiss_round_entered_in_part_proves_nothing_about_the_rest():
    event = replace(unpaired(6, Format.SWISS, 2), games=games("1:0-3=W 1:1-4=W 1:2-5=W"))
    event = edits.with_game(edits.with_game(event, Game(2, 0, 1, Result.WHITE_WINS)), Game(2, 4, 5, Result.DRAW))
    odds = forecast(event, QUICK)
    assert (odds.over, odds.alive[2]) == (False, True)
    assert forecast(edits.with_game(event, Game(2, 3, 2, Result.DRAW)), QUICK).over


def test_a_bye_in_a_later_round_scores_when_that_round_has_a_result():
    event = edits.with_bye(replace(unpaired(6, Format.SWISS, 3), games=games("1:0-1=W")), 2, 5, 0.5)
    assert event.scores[5] == 0
    assert edits.with_game(event, Game(2, 2, 3, Result.DRAW)).scores[5] == 0.5
    with pytest.raises(InputError, match="has a bye in round 2"):
        edits.with_game(event, Game(2, 5, 3))


def test_each_edit_settles_its_own_guess():
    event = unpaired(8, Format.SWISS, 5).with_guesses(Guess.FORMAT, Guess.LENGTH, Guess.RULES)
    assert edits.with_length(event, 7).guesses == {Guess.RULES}
    assert edits.with_rules(event, preset("grand-swiss")).guesses == {Guess.FORMAT, Guess.LENGTH}
    assert edits.with_another_round(event).guesses == event.guesses
    round_robin = edits.with_format(event, Format.ROUND_ROBIN)
    assert (round_robin.rounds, round_robin.guesses) == (7, {Guess.LENGTH, Guess.RULES})


def test_longer_matches_turn_playoff_games_into_regular_ones():
    first_round = games("1:0-3=D 1:3-0=D 1:1-2=W 1:2-1=B") + games("1:0-3=W", kind=Kind.PLAYOFF)
    event = replace(unpaired(4, Format.KNOCKOUT, 2, "world-cup"), games=first_round)
    longer = edits.with_match_games(event, 4)
    assert all(game.kind is Kind.REGULAR for game in longer.games)
    assert sorted(game.pair for game in longer.games if game.pending) == [(0, 3), (1, 2), (1, 2)]


def test_own_rules_say_what_they_are():
    stages = [Stage(Speed.RAPID, 4), Stage(Speed.ARMAGEDDON, 1)]
    rules = custom_rules.own_rules(preset("shared"), [Tiebreak.WINS, Tiebreak.KOYA], stages, True)
    assert rules.summary == "a tie goes to wins, then Koya, then 4 rapid games, then armageddon"
    same = preset("candidates")
    assert custom_rules.own_rules(same, same.tiebreaks, same.playoff) == same
    with pytest.raises(InputError, match="Put that stage last"):
        custom_rules.own_rules(same, [], stages[::-1])


def test_names():
    event = edits.with_player_name(edits.with_name(round_robin(), " Club  Cup "), 0, "Oak, Ola")
    assert (event.name, event.labels[0]) == ("Club Cup", "Oak")
    for name, cause in ((" ", "cannot be empty"), ("Birch, Ben", "Another player")):
        with pytest.raises(InputError, match=cause):
            edits.with_player_name(event, 0, name)


def test_a_shorter_length_makes_a_level_matchs_later_games_its_playoff():
    match = with_schedule(replace(round_robin(2, 6), games=games("1:0-1=W 2:1-0=W 3:0-1=W")), Format.MATCH, 6)
    shorter = edits.with_length(match, 2)
    assert [game.kind for game in shorter.games] == [Kind.REGULAR, Kind.REGULAR, Kind.PLAYOFF]
    with pytest.raises(InputError, match="Give at least 3"):
        edits.with_length(match, 1)


def test_tata_steel_2025_is_taken_from_its_last_round_to_a_winner(corpus):
    event = read_real(corpus, "events/tata_2025_pgntours.pgn").tournament
    gukesh, pragg = map(event.labels.index, ("Gukesh", "Praggnanandhaa"))
    for white, black in ((gukesh, pragg), (pragg, gukesh), (pragg, gukesh)):
        assert forecast(event, QUICK).champion is None
        event = edits.with_game(event, Game(13, white, black, Result.WHITE_WINS, Kind.PLAYOFF))
    odds = forecast(event, QUICK)
    assert (odds.champion, odds.over) == (pragg, True)
