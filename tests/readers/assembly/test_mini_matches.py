import re

import pytest

from core.errors import InputError
from core.odds import Settings, forecast
from core.tournament import Format, Kind, Scoring, answers
from core.tournament.match_scoring import QUESTION, way_of
from core.tournament.standings import standings
from tests.helpers import pgn_game, read, read_on_the_day, read_real

CCT = "awkward/cct_final_2024_mini_matches.pgn"
RESULTS = {"W": "1-0", "D": "1/2-1/2", "B": "0-1"}


def matches(text, name="Club Round Robin"):
    """`1AB:WD`: the round, the first game's White and Black, and each game's result, with colours in turn."""
    return "".join(
        pgn_game(*word[1:3][:: -1 if game % 2 else 1], RESULTS[result], Round=f"{word[0]}.{game + 1}", Event=name)
        for word in text.split()
        for game, result in enumerate(word[4:])
    )


def doubt_of(event):
    return next((doubt for doubt in event.doubts if doubt.id == QUESTION), None)


@pytest.mark.parametrize(
    ("text", "games", "way"),
    [
        ("1AB:WD 1CD:DDW 2AD:WB 2BC:W", 2, "matches"),
        ("1AB:WD 1CD:DD 2AD:WB 2BC:W", 2, "games"),
        ("1AB:WBW 1CD:DDDW 2AD:WB 2BC:W", 4, "2-1-0"),
        ("1AB:WBDD 1CD:DDDDW 2AD:WB 2BC:W", 4, "matches"),
    ],
)
def test_the_games_suggest_a_length_and_a_scoring(text, games, way):
    event = read(matches(text)).tournament
    assert (event.format, event.rounds, event.rules.scoring.games) == (Format.ROUND_ROBIN, 3, games)
    assert way_of(event.rules.scoring) == doubt_of(event).assumed == way
    assert doubt_of(event).blocks_verdicts


def test_an_answer_is_the_same_with_the_file_or_without():
    text = matches("1AB:WD 1CD:DDW 2AD:WB 2BC:W")
    read_again = read(text, answers=((QUESTION, "3-2-1-0"),)).tournament
    assert read_again == answers.answered(read(text).tournament, QUESTION, "3-2-1-0")
    assert sorted(read_again.scores) == [0, 1, 2, 6]


def test_two_who_are_level_on_matches_play_off():
    text = matches("1AB:WB 1CD:DDW 2AD:DDB 2BC:WB 3AC:DDB 3DB:DDB 4AB:DDDW")
    event = read(text, answers=((QUESTION, "matches"),)).tournament
    assert (event.rounds, event.rules.scoring.games) == (3, 2)
    assert sum(game.kind is Kind.PLAYOFF for game in event.games) == 4


def test_a_longer_tiebreak_is_refused():
    with pytest.raises(InputError, match="at most an armageddon"):
        read(matches("1AB:WD 1CD:DDDDW 1EF:WB 2AD:WB 2BE:WD 2CF:WD 3AE:W"))


def test_a_swiss_of_double_rounds_counts_its_games_without_a_question():
    event = read(matches("1AB:WD 1CD:DD 1EF:WB 2AE:WW 2CB:D 2DF:B", "Blitz Swiss"), format=Format.SWISS).tournament
    assert event.rules.scoring == Scoring(games=2)
    assert not event.doubts
    assert sum(game.owed for game in event.games) == 2


def test_the_tour_finals_of_2024_have_their_real_table(corpus):
    event = read_real(corpus, CCT).tournament
    table = [(event.labels[line.player], event.scores[line.player]) for line in standings(event)]
    assert table[:4] == [("Carlsen", 6), ("Firouzja", 5), ("Nepomniachtchi", 5), ("Lazavik", 4)]
    assert table[4:] == [("Vachier-Lagrave", 2), ("Keymer", 2), ("Aronian", 2), ("So", 2)]
    assert sum(game.kind is Kind.ARMAGEDDON for game in event.games) == 10
    assert forecast(event, Settings(simulations=100)).champion is None  # Its top four went on to a knockout.
    alone = answers.answered(event, "next-stage", "no")
    assert event.labels[forecast(alone, Settings(simulations=100)).champion] == "Carlsen"


def test_cut_after_any_game_carlsen_is_never_out_and_nobody_else_has_clinched(corpus):
    text = re.sub(r"(?m)^1\. .*$", "", (corpus / "data" / CCT).read_text())
    games = re.split(r"(?=\[Event )", text)[1:]
    for count in range(1, len(games) + 1):
        event = read_on_the_day("".join(games[:count])).tournament
        odds = forecast(event, Settings(simulations=100, model="draw-odds"))
        carlsen = event.labels.index("Carlsen") if "Carlsen" in event.labels else None
        assert odds.champion in (None, carlsen), count
        assert carlsen is None or odds.alive[carlsen], count
        if len(event.players) == 8:
            assert (event.format, event.rounds, way_of(event.rules.scoring)) == (Format.ROUND_ROBIN, 7, "matches"), (
                count
            )
