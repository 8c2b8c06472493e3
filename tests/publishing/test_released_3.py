"""What the third release offered and stored."""

import json
import runpy
import tomllib
from dataclasses import astuple, replace

import pytest

from core.broadcasts.backups import BackupStore
from core.broadcasts.recording import Recorder
from core.publishing import drafts, episodes, links, pinned, shows
from core.publishing.picks import storage, views
from core.publishing.picks.contest import FORM
from core.publishing.picks.standings import Standings
from core.publishing.picks.storage import ContestStore
from core.publishing.picks.tokens import Signer
from core.readers import Options
from core.readers.load import read_event
from core.sources import Source
from core.tournament.stored_event import dump_event, load_event
from tests.publishing.samples import FOLDER, store_of
from tests.publishing.samples_2 import KEPT_BROADCAST
from tests.publishing.samples_3 import CONTENTS, CUP, LISTENERS_TOKEN, SHOW


def released(name):
    return (FOLDER / name).read_text(encoding="utf-8")


LINKS = json.loads(released("links-3.json"))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return store_of(FOLDER / "events-3.sql", tmp_path_factory.mktemp("released"))


def test_a_program_written_against_it_runs():
    assert runpy.run_path(str(FOLDER / "program_3.py"))["odds"].runs == 2000


@pytest.mark.parametrize("name", ["decided", "stages", "in-doubt", "tie-breaks"])
def test_its_downloads_open_with_their_decisions_and_save_again(name):
    text = released(f"{name}-3.json")
    event = CONTENTS[name].event
    assert load_event(text) == event
    assert read_event([Source.from_text(text)], Options()).event == event
    assert load_event(dump_event(event)) == event


@pytest.mark.parametrize(("name", "content"), CONTENTS.items())
def test_its_links_and_published_events_open_whole(name, content, store):
    assert links.unpack(LINKS[name]) == content
    assert links.unpack(links.pack(content)) == content
    assert store.content(name, 1) == content


def test_its_link_to_a_game_holds_what_the_second_releases_did():
    earlier = links.unpack_game(json.loads(released("links-2.json"))["game"])
    assert astuple(links.unpack_game(LINKS["game"])) == astuple(earlier)


def test_its_pasted_secrets_keep_the_events_the_home_page_and_the_show():
    pasted = tomllib.loads(released("secrets-3.toml"))
    events = {name: pinned.content(link) for name, link in pinned.all_names(pasted).items()}
    assert events == {name: CONTENTS[name] for name in ("decided", "broadcast")}
    settings = pinned.settings(pasted)
    assert settings["KIBITZ_HOME_EVENT"] == "decided"
    assert [settings[f"KIBITZ_SHOW_{part}"] for part in ("NAME", "COLOUR", "LINK")] == [
        SHOW.name,
        SHOW.colour,
        SHOW.link,
    ]


def test_its_database_keeps_the_show_its_drafts_and_broadcasts(store):
    show = shows.load(store)
    assert replace(show, logo=None) == SHOW
    assert show.logo.png.startswith(b"\x89PNG")
    assert shows.listings(store) == {"cup": shows.Listing("Live at 7.", is_hidden=True)}
    assert (store.home(), store.content("cup", 2).tournament) == ("cup", CUP)
    assert [draft.content() for draft in drafts.kept(store)] == [CONTENTS["stages"]]
    assert BackupStore(store).load("AbCd1234") == KEPT_BROADCAST


def test_its_database_keeps_the_episodes_and_the_published_forecasts(store):
    (first, second), counts_from_episode = episodes.listing(store, "cup")
    assert (first.title, first.day, first.is_removed) == ("Åsh leads", "2 January 2027", False)
    assert (second.title, second.is_removed, counts_from_episode) == ("Withdrawn", True, True)
    view = episodes.view_of(store, "cup", first)
    assert view.headline == "Åsh has a 69% chance to win. Birch is next, at 16%."
    assert view.odds.race.chances == pytest.approx([0.691, 0.162, 0.133, 0.014])
    cells = {column.heading: [column.text(seat) for seat in view.order] for column in view.columns}
    assert cells["Anna: to win"] == ["55%", "32%", "13%", "<1%"]
    assert [forecast.results for forecast in episodes.recorded(store, "cup")] == [4, 2, 0]


def test_its_database_keeps_the_picks_at_their_odds_and_each_listeners_token(store):
    contests = ContestStore(store, "cup")
    head, entry = contests.entry(Signer(store).listener(LISTENERS_TOKEN))
    assert (head.is_on, entry.name) == (True, "Zoë")
    assert views.own_picks(entry) == {"2": "0-1", "3": "1/2-1/2", "winner": "0"}
    (saved,) = contests.contests()
    standings = Standings(FORM.read_text(saved.contest), contests.entries(head.contest), storage.hosts(store))
    assert [(row["name"], round(row["points"], 2), row["host"]) for row in views.data(standings)["table"]] == [
        ("Zoë", 66.64, False),
        ("Name hidden", 61.06, False),
        ("Anna", -10, True),
        ("Yan", -10, False),
    ]


def test_its_database_keeps_a_rounds_line_and_moments(store):
    live = Recorder("cup", store).round(1)
    assert [point.chances["Ash"] for point in live.points] == [0.609, 0.3196]
    assert [(moment.player, moment.san, moment.better) for moment in live.moments] == [("Ash", "Ba4", "Bxc6")]
