import gzip

import pytest

from core import limits
from core.errors import InputError
from core.readers.workbook import read_workbook
from core.sources import Source, enforce_upload_limits
from scripts.oversized import OVERSIZED, corners, xlsx, zipped
from tests.helpers import read

GAMES = "White,Black,Result\nAda,Ben,1-0\n"


@pytest.mark.parametrize(
    "name",
    [
        "A workbook with prefixed tags and one far cell",
        "An OpenDocument sheet of repeated cells",
        "A page of spanning cells",
    ],
)
def test_a_small_file_that_unfolds_is_refused(name):
    with pytest.raises(InputError, match="past the limit of 2,000,000 cells"):
        read(OVERSIZED[name]())


def test_a_workbook_with_prefixed_tags_is_read():
    assert read_workbook(xlsx([corners("B", 2)]), "")[0].rows == [["1", ""], ["", "1"]]


def test_a_shared_string_counts_each_time_that_it_is_used(monkeypatch):
    monkeypatch.setattr(limits, "LOAD_CHARACTERS", 250)
    row = '<x:row><x:c t="s"><x:v>0</x:v></x:c></x:row>'
    assert read_workbook(xlsx([row * 2], shared="a" * 100), "")[0].rows == [["a" * 100]] * 2
    with pytest.raises(InputError, match="250 characters"):
        read_workbook(xlsx([row * 3], shared="a" * 100), "")


@pytest.mark.parametrize(("limit", "room"), [("LOAD_CELLS", 1_500), ("LOAD_CHARACTERS", 50)])
def test_files_share_one_budget_and_the_next_load_has_its_own(monkeypatch, limit, room):
    monkeypatch.setattr(limits, limit, room)
    with pytest.raises(InputError, match="past the limit"):
        read(GAMES, GAMES)
    assert len(read(GAMES).tournament.players) == 2


def test_a_pgn_spends_none_of_it(monkeypatch):
    monkeypatch.setattr(limits, "LOAD_CHARACTERS", 10)
    assert read(gzip.compress(b'[White "Ada"]\n[Black "Ben"]\n[Result "1-0"]\n\n1-0\n')).tournament.games


@pytest.mark.parametrize("limit", ["GUESSED_ROWS", "GUESSED_CHARACTERS"])
def test_a_long_table_needs_a_header(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match="with the columns White, Black and Result"):
        read("Ada,Ben,1-0\nCy,Ada,0-1\n")
    assert read(GAMES).tournament.players


def test_the_number_and_total_of_files_are_capped(monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 2)
    with pytest.raises(InputError, match="3 files in"):
        read(zipped(dict.fromkeys("abc", GAMES)))
    with pytest.raises(InputError, match="201 files"):
        enforce_upload_limits([Source("a", b"")] * 201)
    with pytest.raises(InputError, match="100 MB together"):
        enforce_upload_limits([Source("a", bytes(1_000_000))] * 101)
