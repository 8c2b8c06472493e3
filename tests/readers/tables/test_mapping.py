import pytest

from core.errors import InputError
from core.readers import Options, read_tournament
from core.readers.draft import ColumnMap, TableKey
from core.readers.tables import excerpts
from core.sources import Source
from tests.helpers import scores
from tests.readers.samples import SCORES, STARTING_RANK


def load(text, first_row=None, headings=None):
    """The tournament, and what was read from each row, by its number."""
    maps = (ColumnMap(TableKey("club", 0), first_row, tuple(headings.items())),) if headings else ()
    with excerpts.collected() as found:
        reading = read_tournament([Source.from_text(text, "club")], Options(column_maps=maps))
    (table,) = found.values()
    return reading.tournament, {row.number: row.read for row in table.rows}


def test_each_row_stands_beside_what_it_gave():
    _, rows = load("White,Black,Result,Round\nAda,Ben,1-0,1\n\nBen,Ada,,2\n")
    assert rows == {1: (), 2: ("Round 1: Ada 1-0 Ben",), 4: ("Round 2: Ben is to play Ada",)}


def test_a_crosstable_s_row_gives_each_of_its_rounds():
    tournament, rows = load(STARTING_RANK)
    assert scores(tournament) == SCORES
    assert [len(read) for read in rows.values() if read] == [tournament.current_round] * len(SCORES)


def test_a_map_overrules_a_header_and_keeps_the_title_and_the_rows_numbers():
    text = "Spring Cup,,,\nWhite,Black,Result,x\nAda,Ben,1-0,1900\n"
    tournament, rows = load(text, 2, {"Black": 0, "White": 1, "Result": 2, "White rating": 3})
    assert (tournament.name, scores(tournament)) == ("Spring Cup", {"Ben": 1, "Ada": 0})
    assert {player.name: player.rating or 0 for player in tournament.players} == {"Ben": 1900, "Ada": 0}
    assert rows[3] == ("Ben 1-0 Ada",)


def test_a_crosstable_is_mapped():
    text = "q,w,e,r,t\n1,Ada,junk,2w1,3b½\n2,Ben,junk,1b0,4w1\n3,Cy,junk,4w1,1w½\n4,Di,junk,3b0,2b0\n"
    tournament, _ = load(text, 1, {"No.": 0, "Name": 1, "1": 3, "2": 4})
    assert scores(tournament) == {"Ada": 1.5, "Ben": 1, "Cy": 1.5, "Di": 0}


def test_players_rounds_are_mapped():
    headings = {"Player": 0, "Opponent": 1, "Result": 2, "Round": 3, "Colour": 4, "Rating": 5, "Opponent rating": 6}
    tournament, rows = load("Ada,Ben,W,1,b,1900,1800\n", 0, headings)
    assert rows == {1: ("Round 1: Ben 0-1 Ada",)}
    assert {player.name: player.rating for player in tournament.players} == {"Ada": 1900, "Ben": 1800}


def test_a_list_is_mapped():
    _, rows = load("Ada,1990,2100\nAda Lee,1985,1700\nCy,2001,1500\n", 0, {"Name": 0, "Rating": 2})
    assert rows == {1: ("Ada, 2100",), 2: ("Ada Lee, 1700",), 3: ("Cy, 1500",)}


def test_a_map_of_another_file_is_refused():
    with pytest.raises(InputError, match="no such row or column"):
        load("Ada,Ben,1-0\n", 0, {"White": 0, "Black": 1, "Result": 7})
