from dataclasses import replace

from core.odds import Settings, forecast
from core.odds.models.field_ratings import ratings_by_speed
from core.story import guesses
from core.tournament import Format, Result, Speed
from tests.helpers import games, read_real, round_robin

QUICK = Settings(simulations=500)


def said(event):
    return " ".join(sentence for sentence in guesses.sentences(event, forecast(event, QUICK)) if "estimate" in sentence)


def drawn_until(event, round):
    return event.with_results({index: Result.DRAW for index, game in enumerate(event.games) if game.round <= round})


def rated(event, seats, **ratings):
    return event.with_players({seat: replace(event.players[seat], **ratings) for seat in seats})


def test_a_match_names_the_first_ratings_that_nobody_has_stated():
    match = round_robin(2, cycles=4, rules="title-match")
    assert said(match) == "For a play-off, we estimate rapid ratings: Ash at 2750 and Birch at 2730."
    assert said(rated(match, [0], rapid=2700)).endswith("Birch's rapid rating at 2730.")
    assert said(rated(match, [0, 1], rapid=2700)) == ""  # Blitz is two more level stages away.
    assert "blitz ratings" in said(drawn_until(rated(round_robin(2, 2, "candidates"), [0, 1], rapid=2700), 2))


def test_nothing_is_said_where_no_fast_game_can_matter():
    assert said(round_robin(2, cycles=4, rules="shared")) == ""
    match = round_robin(2, cycles=2, rules="title-match")
    assert said(replace(match, games=games("1:0-1=W 2:1-0=D"))) == ""
    assert said(replace(match, speed=Speed.RAPID)) == ""


def test_a_round_robin_waits_for_its_last_round():
    event = round_robin(4, rules="tata-steel")
    assert said(drawn_until(event, 1)) == ""
    assert "Ash at 2750" in said(drawn_until(event, 2))


def test_a_knockout_can_always_come_to_a_play_off():
    semi_finals = games("1:0-3=* 1:3-0=* 1:1-2=* 1:2-1=*")
    event = replace(round_robin(4, rules="world-cup"), format=Format.KNOCKOUT, rounds=2, games=semi_finals)
    assert "rapid ratings" in said(event)


def test_ding_does_not_inherit_gukeshs_gap(corpus):
    match = read_real(corpus, "events/wch_2024_lichess_after_g11.pgn").tournament
    rapid = dict(zip(match.labels, ratings_by_speed(match)[Speed.RAPID], strict=True))
    assert rapid["Ding"] > rapid["Gukesh"]  # As on both lists of 2025.
    assert f"Ding at {rapid['Ding']:.0f}" in said(match)
