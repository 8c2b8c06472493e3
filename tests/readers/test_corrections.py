from dataclasses import replace

from core.readers.corrections import carried
from core.tournament import Format, Game, Guess, Kind, Result, edits, preset
from core.tournament.model import Ruling
from tests.helpers import games, round_robin, scores

SWISS = replace(
    round_robin(6), format=Format.SWISS, games=games("1:0-3=W 1:1-4=W 1:2-5=D 2:1-0=* 2:2-4=W")
).with_guesses(Guess.LENGTH, Guess.RULES)


def in_reverse(event):
    """The same event with its players in other seats."""
    last = len(event.players) - 1
    moved = tuple(replace(game, white=last - game.white, black=last - game.black) for game in event.games)
    return replace(event, players=event.players[::-1], games=moved)


def corrected():
    event = edits.with_rules(edits.with_length(SWISS, 2), preset("tata-steel"))
    event = edits.with_game(event, Game(2, 0, 1, Result.DRAW), 3)
    event = edits.with_bye(edits.without_game(event, 4), 2, 4, 0.5)
    event = edits.with_game(event, Game(2, 0, 1, Result.BLACK_WINS, Kind.PLAYOFF))
    event = edits.with_withdrawal(edits.with_player_name(event, 0, "Oak, Olga"), 5, True)
    return replace(event, rulings=(Ruling(2, 1),))


def test_into_the_same_reading_every_correction_is_carried():
    assert carried(SWISS, corrected(), SWISS) == (corrected(), ())


def test_corrections_follow_their_players_to_other_seats():
    event, left_behind = carried(SWISS, corrected(), in_reverse(SWISS))
    assert scores(event) == scores(corrected())
    assert event.labels[event.rulings[0].winner] == event.labels[event.games[-1].winner] == "Birch"
    assert not left_behind


def test_without_corrections_the_new_reading_stands():
    later = SWISS.with_results({3: Result.WHITE_WINS})
    assert carried(SWISS, SWISS, later) == (later, ())


def test_a_new_result_in_the_file_stands_and_the_hosts_is_named():
    event, left_behind = carried(SWISS, corrected(), SWISS.with_results({3: Result.WHITE_WINS}))
    assert event.games[3].winner == 1
    assert left_behind == ("Oak – Birch in round 2",)


def test_a_length_that_the_new_file_has_passed_is_named_and_stays_a_guess():
    later = replace(SWISS, games=SWISS.games + games("3:0-2=W"))
    event, left_behind = carried(SWISS, edits.with_length(SWISS, 2), later)
    assert left_behind == ("the number of rounds",)
    assert Guess.LENGTH in event.guesses
