import datetime
from dataclasses import replace

import pytest

from core import examples
from core.errors import InputError
from core.players import lookup
from core.readers import suggestions, with_rating_list
from core.sources import Source
from core.story import recognition
from core.tournament import Speed
from tests.helpers import pgn_game, read, said

TODAY = datetime.date(2026, 12, 1)
NAMES = "Fabiano Caruana\nNakamura, Hikaru\nAnish Giri\nAda Nobody"


def typed(text=NAMES):
    return read(text, today=TODAY).tournament


def names(tournament):
    return [suggestion.name for suggestion in suggestions.suggested(tournament)]


def test_bare_names_are_a_list_that_stays_unrated():
    reading = read(NAMES)
    assert [player.rating for player in reading.tournament.players] == [None] * 4
    assert said(reading, "4 unrated players")


@pytest.mark.parametrize("form", ["{}\n\n{}\n\n{}\n\n{}", "{}\n\n{}\n{}\n{}", "{}, {}, {} and {}", "{}; {}; {}; {}"])
def test_names_may_be_spaced_out_or_on_one_line(form):
    field = ["Fabiano Caruana", "Ada Nobody", "Nakamura", "Anish Giri"]
    assert [player.name for player in typed(form.format(*field)).players] == field


def test_a_double_spaced_list_keeps_a_first_player_who_is_no_master():
    assert len(typed("Ada Nobody\n\nFabiano Caruana\n\nAnish Giri").players) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Milk\nBread\nEggs",
        "Carlsen, Magnus",
        "Carlsen, Magnus, Giri, Anish",
        "Fabiano Caruana\nHe is the one whom we expect to win it",
    ],
)
def test_other_words_are_no_list(text):
    with pytest.raises(InputError, match="no games or players"):
        read(text)


def test_only_a_list_of_an_event_to_come_is_dated_today():
    assert typed().date == TODAY
    assert typed(f"Event: Cup 2027\n{NAMES}").date == TODAY
    assert typed(f"Event: Cup 2018\n{NAMES}").date is None
    assert typed(pgn_game("Ada", "Ben", "1-0")).date is None


def test_a_name_without_a_sure_match_stays_blank():
    assert names(typed()) == ["Fabiano Caruana", "Nakamura, Hikaru", "Anish Giri"]
    assert names(replace(typed(), know_players=False)) == []


def test_the_candidates_by_surname_are_recognised_once_accepted():
    event = typed("Caruana\nNakamura\nGiri\nPraggnanandhaa\nWei Yi\nSindarov\nEsipenko\nBlübaum\nWang\nSmith")
    found = suggestions.suggested(event)
    assert [suggestion.seat for suggestion in found] == list(range(8))
    accepted = suggestions.with_ratings(event, {each.seat: each.rating for each in found} | {2: 1800})
    assert [accepted.federation_of(seat) for seat in range(4)] == ["USA", "USA", "", "IND"]


def test_a_year_in_the_name_stands_in_for_a_date():
    found = suggestions.suggested(typed(f"Event: Cup 2018\n{NAMES}"))
    assert len(found) == 3
    assert all(suggestion.date.year < 2018 for suggestion in found)


def test_a_past_event_gets_ratings_from_before_it():
    start = datetime.date(2018, 3, 10)
    found = suggestions.suggested(replace(typed(), date=start))
    assert len(found) == 3
    assert all(suggestion.date < start for suggestion in found)


@pytest.mark.parametrize("speed", [Speed.RAPID, Speed.BLITZ])
def test_a_fast_event_gets_its_own_ratings(speed):
    caruana = suggestions.suggested(replace(typed(), speed=speed))[0]
    known = lookup.by_id("2020009", TODAY)
    assert caruana.rating == getattr(known, speed).value != known.standard.value


def test_a_masters_namesake_in_a_club_gets_nothing():
    assert names(typed("Ada King 1500\nBen Ross 1620\nAnish Giri unrated")) == []
    assert names(typed("Ada King 2700\nBen Ross 2620\nAnish Giri unrated")) == ["Anish Giri"]


def test_the_printed_list_gives_what_accepting_gives():
    event = typed()
    found = suggestions.suggested(event)
    accepted = suggestions.with_ratings(event, {each.seat: each.rating for each in found})
    listed = suggestions.as_rating_list(found)
    pasted = with_rating_list(event, Source.from_text(listed)).tournament
    assert [player.rating for player in pasted.players] == [player.rating for player in accepted.players]
    assert read(NAMES, listed).tournament.players == accepted.players
    assert len(recognition.recognised(accepted)) == 3
    assert suggestions.with_ratings(accepted, {0: 1000}) == accepted


def test_every_example_with_known_players_has_a_date():
    known = [event for event in map(examples.tournament, examples.TOURNAMENTS) if recognition.recognised(event)]
    assert len(known) == 4
    assert all(event.date for event in known)
