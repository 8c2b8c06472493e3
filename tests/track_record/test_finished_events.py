import datetime

import pandas as pd
import pytest

from scripts.finished_events import finished_events

PAIRINGS = ((1, "A", "B"), (1, "C", "D"), (2, "A", "C"), (2, "D", "B"), (3, "D", "A"), (3, "B", "C"))


def rows(event_id, dates, first_round=1, rating=2400, **fields):
    """One cycle among four, whose ratings go up by one in each round."""
    return [
        {
            "event_id": event_id,
            "date": dates[round - 1],
            "round": f"{round + first_round - 1}.1",
            "white": white,
            "black": black,
            "white_id": ord(white),
            "black_id": ord(black),
            "white_elo": rating + round,
            "black_elo": rating + round,
            "result": "1-0",
            "speed": "classical",
            "tiebreak": 0,
            "date_guessed": 0,
            "elo_borrowed": 0,
        }
        | fields
        for round, white, black in PAIRINGS
    ]


@pytest.fixture
def events_of(tmp_path, monkeypatch):
    def load(games):
        table = pd.DataFrame(games)
        table.to_csv(tmp_path / "games.csv.gz")
        listed = table.groupby("event_id").agg(start=("date", "min"), mean_elo=("white_elo", "mean"))
        listed = listed.assign(event="Masters", speed="classical", format="round robin", players=4)
        listed.to_csv(tmp_path / "events.csv.gz")
        lists = {"fide_id": ord("A"), "standard": [2222, 2999], "list_date": ["2024-01-01", "2024-06-01"]}
        pd.DataFrame(lists).to_csv(tmp_path / "players.csv.gz")
        monkeypatch.setattr("scripts.finished_events.corpus_path", lambda name: tmp_path / name.split("/")[-1])
        return finished_events()

    return load


MAY = ("2024-05-30", "2024-05-31", "2024-06-01")


def test_ratings_are_those_of_the_first_round(events_of):
    event = events_of(rows(1, MAY))[1]
    assert {player.rating for player in event.players} == {2401}
    assert (event.date, event.players[0].fide_id) == (datetime.date(2024, 5, 30), "65")


def test_a_borrowed_rating_gives_way_to_one_from_before_the_start(events_of):
    earlier = rows(2, ("2023-03-01", "2023-03-02", "2023-03-03"), rating=2300)
    event = events_of(rows(1, MAY, elo_borrowed=1) + earlier)[1]
    assert {player.name: player.rating for player in event.players} == {"A": 2222, "B": 2303, "C": 2303, "D": 2303}


def test_a_suspended_event_is_one_event(events_of):
    events = events_of(rows(1, MAY) + rows(2, ("2025-04-01", "2025-04-02", "2025-04-03"), first_round=4, rating=2450))
    assert [(event.rounds, event.players[0].rating) for event in events.values()] == [(6, 2401)]


def test_a_date_that_may_be_the_last_day_is_moved_before_the_first(events_of):
    assert events_of(rows(1, ["2024-05-30"] * 3, date_guessed=1))[1].date <= datetime.date(2024, 5, 28)


def test_an_incomplete_event_and_a_rapid_one_are_left_out(events_of):
    brisk = rows(2, ["2024-07-01"] * 3, rating=2700)
    assert events_of(rows(1, MAY)[:-1] + brisk) == {}
