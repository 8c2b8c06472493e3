import pytest

from core.readers.assembly.known_events import KNOWN_EVENTS
from core.tournament import Format, preset
from tests.helpers import pgn, pgn_game, read, round_robin


def first_round(name, year, players, result="1-0"):
    date = f"{year}.06.01" if year else "????.??.??"
    return "".join(
        pgn_game(f"White{board}", f"Black{board}", result, Event=name, Date=date, Round=1)
        for board in range(players // 2)
    )


@pytest.mark.parametrize(
    ("name", "year", "players", "format", "rounds", "rules"),
    [
        ("FIDE Candidates", 2021, 8, Format.ROUND_ROBIN, 14, "candidates-2018"),
        ("FIDE Candidates", 2022, 8, Format.ROUND_ROBIN, 14, "candidates"),
        ("FIDE Candidates", None, 8, Format.ROUND_ROBIN, 14, "candidates"),
        ("FIDE Candidates", 2022, 10, Format.ROUND_ROBIN, 9, "candidates"),
        ("Candidates Final", 2022, 2, Format.MATCH, 1, "shared"),
        ("Norway Chess", 2019, 6, Format.ROUND_ROBIN, 10, "shared"),
        ("Norway Chess", 2020, 6, Format.ROUND_ROBIN, 10, "norway"),
        ("Norway Chess", 2022, 10, Format.ROUND_ROBIN, 9, "norway"),
        ("Tata Steel Masters", 2017, 14, Format.ROUND_ROBIN, 13, "shared"),
        ("Tata Steel Masters", 2018, 14, Format.ROUND_ROBIN, 13, "tata-steel"),
        ("World Championship", 2005, 2, Format.MATCH, 1, "title-match"),
        ("World Championship", 2006, 2, Format.MATCH, 12, "title-match"),
        ("WCh", 2018, 2, Format.MATCH, 12, "title-match"),
        ("World Chess Championship", 2019, 2, Format.MATCH, 14, "title-match"),
        ("Women's World Championship", 2023, 2, Format.MATCH, 12, "title-match"),
        ("FIDE Grand Swiss", 2025, 8, Format.SWISS, 11, "grand-swiss"),
        ("FIDE World Cup", 2025, 8, Format.KNOCKOUT, 3, "world-cup"),
        ("Club Masters", 2025, 8, Format.ROUND_ROBIN, 7, "shared"),
    ],
)
def test_name_and_year_give_the_format_length_and_rules(name, year, players, format, rounds, rules):
    event = read(first_round(name, year, players)).tournament
    assert (event.format, event.rounds, event.rules.name) == (format, rounds, rules)


def test_a_draw_without_its_armageddon_rules_out_norway_scoring():
    event = read(first_round("Norway Chess", 2024, 6, result="1/2-1/2")).tournament
    assert (event.rounds, event.rules.name) == (10, "shared")


def test_what_the_user_states_comes_before_the_table():
    event = read(pgn(round_robin(8, played=1), upto=1, Event="Candidates"), rounds=7, rules="shared").tournament
    assert (event.rounds, event.rules.name) == (7, "shared")


def test_every_row_names_a_preset():
    for event in KNOWN_EVENTS:
        if event.rules:
            assert preset(event.rules).name == event.rules
