"""A list of players, typed or as a table, loses or gains nobody in silence."""

import pytest

from core.readers import read_tournament
from core.readers.combining import completes
from core.sources import Source

FIELD = ["Ada King 2400", "Ben Ross 2350", "Cy Young 2300", "Di Marsh 2250"]
GAMES = ["Ada King - Ben Ross 1-0", "Cy Young - Di Marsh 0-1"]
NUMBERED_GAMES = ["Round,White No,Black No,Result", "1,1,4,1-0", "1,2,3,0-1"]


def source(lines, name="list.txt"):
    return Source(name, "\n".join(lines).encode())


def read(lines):
    return read_tournament([source(lines)])


@pytest.mark.parametrize(
    ("players", "games", "expected"),
    [
        (FIELD, GAMES, True),
        (["KING, Ada 2400", "Ross, B. 2350", "Young 2300", "Eve Stone 2000"], GAMES, True),
        (["Ada King 2400", "Ben Ross 2350"], GAMES, True),
        (["Eve Stone 2400", "Flo Reed 2350", "Gus Hale 2300"], GAMES, False),
        (["Ada King 2400", "Flo Reed 2350", "Gus Hale 2300"], GAMES, False),
        (FIELD, ["White,Black,Result,WhiteElo,BlackElo", "Ada King,Ben Ross,1-0,2400,2350"], False),
        (FIELD, FIELD, False),
        (GAMES, GAMES, False),
        (["No,Name,Rating", "1,Ada,2400", "2,Ben,2350", "3,Cy,2300", "4,Di,2250"], NUMBERED_GAMES, True),
        (["Ada King 2400", "Ben Ross 2350"], NUMBERED_GAMES, False),
    ],
)
def test_a_list_completes_only_its_own_players_unrated_games(players, games, expected):
    entry_list = read(players).tournament
    event = read(games).tournament
    assert completes(entry_list, event) is expected
    assert completes(event, entry_list) is expected
