"""The winner of one group or stage is not called the winner of the event."""

from dataclasses import replace

import pytest

from core.odds import Settings, forecast
from core.story import sentences, stakes
from core.tournament.leg_changes import with_knockout
from core.tournament.part_names import part_name
from tests.readers.staged import all_play_all, read

TABLE = read(all_play_all("Cup", 1)).event.tournament


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("Group A", "Group A"),
        ("Cup | group b", "Group B"),
        ("79th Tata Steel GpA", "Group A"),
        ("Cup GroupC 2024", "Group C"),
        ("Pokal, Gruppe 2", "Group 2"),
        ("Torneo, Grupo IV", "Group IV"),
        ("Club B-group", "Group B"),
        ("Coupe, poule D", "Pool D"),
        ("Cup Preliminaries, Group A", "Group A"),
        ("RR", "the round robin"),
        ("Cup RR 2024", "the round robin"),
        ("Cup Round Robin", "the round robin"),
        ("Cup Group Stage", "this stage"),
        ("Cup Prelims", "this stage"),
        ("Tata Group 2024", None),
        ("Age Group U12", None),
        ("Play Magnus Group's Cup", None),
        ("FIDE GP 2", None),
        ("Liverpool A", None),
        ("Whirlpool Groups", None),
    ],
)
def test_a_name_says_which_part_a_table_is(name, part):
    assert part_name(replace(TABLE, name=name)) == part


@pytest.mark.parametrize(("name", "part"), [("Cup Group A", "Group A"), ("Cup RR", "the round robin")])
def test_the_verdict_and_the_odds_are_about_that_part(name, part):
    event = read(all_play_all(name, 1)).event.tournament
    odds = forecast(event, Settings(simulations=10))
    assert sentences.headline(event, odds).startswith(f"{event.labels[odds.champion]} wins {part} with ")
    assert (stakes.question(event), stakes.odds_noun(event)) == (f"Who wins {part}?", f"odds of winning {part}")


def test_with_its_knockout_the_table_is_the_whole_event():
    assert stakes.question(with_knockout(replace(TABLE, name="Cup RR"))) == "Who wins?"
