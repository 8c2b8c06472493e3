import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.tournament import PRESETS, Bye, Format, Game, Kind, Player, Result, Speed, Tournament, dumps, loads
from tests.helpers import read, round_robin

ratings = st.none() | st.integers(1, 4000)
players = st.builds(
    Player,
    st.text(max_size=20),
    ratings,
    ratings,
    k=st.none() | st.integers(1, 40),
    withdrawn=st.booleans(),
    earlier_points=st.sampled_from([0.0, 2.5]),
)
rounds = st.integers(1, 5)
games = st.builds(
    Game,
    rounds,
    st.integers(0, 1),
    st.integers(2, 3),
    st.sampled_from(Result),
    st.sampled_from(Kind),
    st.booleans(),
    st.booleans(),
)
tournaments = st.builds(
    Tournament,
    st.text(max_size=20),
    st.lists(players, min_size=4, max_size=6).map(tuple),
    st.lists(games, max_size=8).map(tuple),
    st.just(5),
    st.sampled_from(Format),
    st.sampled_from(list(PRESETS.values())),
    st.lists(st.builds(Bye, rounds, st.integers(0, 3), st.sampled_from([0, 0.5, 1])), max_size=3).map(tuple),
    st.sampled_from(Speed),
    st.none() | st.dates(),
)


@given(tournaments)
def test_writing_and_reading_changes_nothing(tournament):
    assert loads(dumps(tournament)) == tournament
    assert read(dumps(tournament)).tournament == tournament


@pytest.mark.parametrize("key", ["name", "players", "games", "rounds", "scoring", "byes", "format", "rules"])
@pytest.mark.parametrize("junk", [None, -1, [[1]], {"a": 1}])
def test_damage_is_an_input_error(key, junk):
    with pytest.raises(InputError):
        loads(json.dumps(json.loads(dumps(round_robin())) | {key: junk}))


def test_a_newer_version_asks_for_an_upgrade():
    with pytest.raises(InputError, match="newer Kibitz"):
        loads('{"kibitz": 2}')
