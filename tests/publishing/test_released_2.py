"""What the second release offered and stored."""

import datetime
import json
import runpy

import chess
import pytest

from core.broadcasts.backups import BackupStore
from core.publishing import drafts, links
from core.tournament import dumps, loads
from tests.helpers import read
from tests.publishing.samples import FOLDER, store_of
from tests.publishing.samples_2 import CONTENTS, GAME_FEN, GAME_TAGS, KEPT_BROADCAST, TOURNAMENTS

LINKS = json.loads((FOLDER / "links-2.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return store_of(FOLDER / "events-2.sql", tmp_path_factory.mktemp("released"))


def line(moves):
    return tuple(map(chess.Move.from_uci, moves.split()))


def test_a_program_written_against_it_runs():
    assert runpy.run_path(str(FOLDER / "program_2.py"))["odds"].runs == 2000


@pytest.mark.parametrize(("name", "event"), TOURNAMENTS.items())
def test_its_downloads_open_whole_and_save_again(name, event):
    text = (FOLDER / f"{name}-2.json").read_text(encoding="utf-8")
    assert loads(text) == event
    assert read(text).tournament == event
    assert loads(dumps(event)) == event


@pytest.mark.parametrize(("name", "content"), CONTENTS.items())
def test_its_links_and_published_events_open_whole(name, content, store):
    assert links.unpack(LINKS[name]) == content
    assert store.content(name, 1) == content


def test_its_link_to_a_game_opens_whole():
    game = links.unpack_game(LINKS["game"])
    assert (game.tags, game.fen, game.chess960) == (GAME_TAGS, GAME_FEN, True)
    assert list(game.sans) == ["O-O", "Ka8", "Rf8#"]
    assert game.evaluations == (300, 310, 99_999, 100_000)
    assert game.lines == ((), line("a7a6 h2h4"), line("f1f8"), ())
    assert game.clocks == (298, 280, 295)
    assert game.only_moves == {0}


def test_its_database_keeps_the_home_page_and_each_events_history(store):
    assert store.names() == sorted(CONTENTS)
    assert store.home() == "league"
    versions = store.versions("match")
    assert [(version.number, version.note, version.unpublishes) for version in versions] == [
        (3, "Unpublished", True),
        (2, "Followed ½-way", False),
        (1, "Published", False),
    ]
    assert versions[0].saved == datetime.datetime(2026, 12, 29, 4, 14, 54, 803791, datetime.UTC)
    assert store.content("match", 2) == CONTENTS["broadcast"]


def test_its_database_keeps_drafts_broadcasts_and_who_signed_out(store):
    (draft,) = drafts.kept(store)
    assert (draft.key, draft.name, draft.after, draft.summary) == ("0123456789ab", "swiss", 1, "2 results")
    assert draft.saved == datetime.datetime(2026, 12, 29, 4, 14, 54, 920258, datetime.UTC)
    assert draft.content() == CONTENTS["league"]
    assert BackupStore(store).load("AbCd1234") == KEPT_BROADCAST
    assert store.facts("signed out ") == {"signed out 0123456789abcdef": "1775003600"}
