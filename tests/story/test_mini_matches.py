from core.odds import Settings, forecast
from core.story import guesses, mini_matches, needs, notes
from pages.render import standings
from tests.mini_matches import league

TWO_ROUNDS = "1:0-3=W 1:3-0=D 1:1-2=D 1:2-1=D 2:3-2=W 2:2-3=B 2:0-1=B 2:1-0=D"
FEW_RUNS = Settings(model="draw-odds", simulations=2000)


def test_needs_are_told_by_matches():
    event = league(TWO_ROUNDS, "1:2-1=D")
    assert "With a match win, Birch takes the title." in needs.sentences(event, forecast(event, FEW_RUNS))[1]


def test_winning_the_first_game_of_a_match_makes_sure_of_nothing():
    event = league(TWO_ROUNDS, "1:2-1=D")
    told = list(notes._contenders_games(event, forecast(event, FEW_RUNS), 1))
    assert told[0].startswith("Birch goes to ")
    assert "by beating Dogwood in game 1," in told[0]


def test_a_rounds_matches_are_told_with_their_scores():
    event = league(TWO_ROUNDS, "1:2-1=D")
    first_round = [game for game in event.games if game.round == 1]
    assert mini_matches.who_won(event, first_round, 4) == "Ash beat Dogwood 1½–½ and Birch beat Cedar in armageddon"
    assert mini_matches.record(event, 1) == "Of 2 matches, Birch won 2, 1 of them in armageddon."


def test_the_table_says_how_a_match_is_scored():
    told = next(guesses.about_the_schedule(league(way="3-2-1-0")))
    assert told.endswith("2 games, and a match won scores 3, an armageddon's winner 2 and its loser 1.")


def test_the_crosstable_has_each_game_and_the_armageddon():
    _, _, birch, *_ = standings.by_round(league(TWO_ROUNDS, "1:2-1=D"), [0, 1, 2, 3])
    assert birch[3:5] == ["3w½ 3b½ A1", "1b1 1w½"]
