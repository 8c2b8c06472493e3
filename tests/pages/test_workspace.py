"""One workspace holds a visitor's work on all pages. It outlasts a reload, is bounded, and says when it has expired."""

import json

import pytest
import streamlit as st

from core import examples
from core.odds import Settings
from core.odds.scenario import Scenario
from core.publishing import links
from core.tournament import Result
from pages.backend import store
from pages.ui.event import address
from pages.ui.kit import internals
from scripts.swiss_samples import made_up_swiss
from tests.helpers import SCHOLARS_MATE, pgn, round_robin
from tests.pages.test_review import ANNOTATED, generated
from tests.story import recap_samples

ENGINE_GAMES = examples.path("engines", ".pgn.gz").read_bytes()
FIT_GAMES = generated(0.001, 300)
SIX = links.pack(Scenario(round_robin(6, played=2), Settings(simulations=300)))


def start_a_count(page):
    page.set("number_input", "Plies", 4).widget("button", "Start").click()
    page.workspace.counting.plies = 4
    return page.run()


WORK = {
    "recap": (lambda page: page.upload(recap_samples.event()), "The costliest moves", "moves of this event's games"),
    "review": (lambda page: page.upload(ANNOTATED), "Ada – Ben", "games that were under review"),
    "my_games": (lambda page: page.upload(ANNOTATED), "Study other games", "games that were being studied"),
    "win_model": (lambda page: page.upload(FIT_GAMES), "of your games", "games of the fit"),
    "engines": (lambda page: page.upload(ENGINE_GAMES), "ponder", "engine games"),
    "count": (start_a_count, "Back to the stored run", "Your own count"),
}


def everything(page):
    labels = [element.label for kind in ("button", "status", "expander") for element in page.app.get(kind)]
    return " ".join([page.text, *labels, *(header.value for header in page.app.header)])


def on_another_page(page):
    event = {name: code for name, code in page.app.query_params.items() if name in ("t", "kept")}
    page.app.query_params.clear()
    return page.go("track_record", **event)


@pytest.mark.parametrize("name", WORK)
def test_work_outlasts_a_reload_on_another_page_and_a_restart_names_it(visit, monkeypatch, name):
    monkeypatch.setattr("core.review.engines.find", lambda: None)
    monkeypatch.setattr("pages.backend.counter._RUNS_AT_A_TIME", 1)
    do, sign, loss = WORK[name]
    page = on_another_page(do(visit(name))).reload().go(name)
    assert sign in everything(page)
    assert "An example" not in page.text and "no longer here" not in page.text

    page = on_another_page(page).restart().go(name)
    assert f"{loss} " in page.text and "no longer here" in page.text
    assert "no longer here" not in do(page).text


def test_my_own_fit_outlasts_a_restart(visit):
    page = visit("win_model").upload(FIT_GAMES).go("review").set("radio", "Win model", "own")
    own = page.text[page.text.index("This game uses k") :][:28]
    assert "0.00368" not in own and own in page.restart().text


@pytest.fixture
def large(visit, monkeypatch):
    monkeypatch.setattr("core.limits.LINK_CHARACTERS", 300)
    page = visit("odds").upload(pgn(round_robin(6, played=2)))
    return page.open(editor=True).run().set("text_input", "Name of the event", "Winter Cup")


def test_an_event_too_large_for_a_link_outlasts_a_reload_and_is_never_replaced_in_silence(visit, large):
    assert "Winter Cup" in large.reload().text
    visit.expect_error("The event at this address is no longer here")
    assert "Candidates" not in large.restart().text


def test_whoever_is_given_its_address_gets_a_copy_without_the_files(visit, large):
    guest = visit("odds", **large.app.query_params).open(editor=True).run()
    assert guest.workspace.event.loaded.sources == ()
    guest.set("text_input", "Name of the event", "Mine now")
    assert "Winter Cup" in large.run().text


def test_a_reload_believes_the_workspace_and_a_link_the_address(visit):
    page = visit("odds", t=SIX).set("segmented_control", "Cedar against", Result.DRAW)
    page.app.query_params["t"] = SIX  # The tap's address had not yet reached the browser.
    assert "With these what-ifs" in page.reload().text
    assert "With these what-ifs" not in page.reload(by_reload=False, t=SIX).text


def test_a_link_in_the_same_tab_sets_the_visitors_decisions_aside(visit):
    page = visit("odds").upload(pgn(made_up_swiss(8, 5, 2))).open(editor=True).run()
    page.set("text_input", "Name of the event", "Winter Cup")
    assert "Winter Cup" in page.reload(by_reload=False).text
    other = page.reload(by_reload=False, t=SIX)
    assert other.text.startswith("Kibitz Test Masters")
    assert other.click("Go back to it").text.startswith("Kibitz Winter Cup")


def test_a_duplicated_tab_goes_its_own_way(visit, monkeypatch):
    page = visit("odds", t=SIX).go("my_games").upload(ANNOTATED).go("odds")
    monkeypatch.setattr(internals, "session_id", lambda: "another")
    monkeypatch.setattr(internals, "is_connected", lambda _: True)
    twin = page.reload().set("segmented_control", "Cedar against", Result.DRAW)
    assert twin.workspace.token != page.workspace.token
    assert twin.workspace.my_games.games == page.workspace.my_games.games
    assert "With these what-ifs" not in page.run().text


@pytest.mark.parametrize(
    ("bad", "error"),
    [("", "box is empty"), (" \n", "box is empty"), ("Nf3", "has evaluations"), ("1. e4 *", "has evaluations")],
)
def test_bad_input_leaves_the_fit_alone(visit, bad, error):
    visit.expect_error(error)
    page = visit("win_model").upload(FIT_GAMES)
    page.widget("text_area", "Or paste").set_value(bad)
    assert "of your games" in page.click("Load the text").text


@pytest.mark.parametrize("pasted", ["Nf3", "someone_else"])
@pytest.mark.parametrize("where", ["review", "my_games"])
def test_a_stray_word_leaves_my_games_alone(visit, pasted, where):
    if (pasted, where) != ("someone_else", "review"):
        visit.expect_error("The pasted text")
    page = visit("my_games").upload(ANNOTATED)
    games = page.workspace.my_games.games
    page.go(where).widget("text_area", "Or paste").set_value(pasted)
    assert page.click("Load the text").workspace.my_games.games == games


def test_the_store_drops_what_is_superseded_first_and_then_what_is_oldest(monkeypatch):
    store.clear()
    monkeypatch.setattr("pages.backend.memory.WORKSPACE_BYTES", 30)
    monkeypatch.setattr(store, "_NEW_SECONDS", 0)

    def kept():
        return {name for name in ("idle", "its files", "superseded", "new", "newer") if name in store._items}

    store.keep("its files", "", {1: 10})
    store.keep("idle", "", {2: 10}, uses=frozenset({"its files"}))
    store.keep("superseded", "", {3: 10})
    store.keep("new", "", {4: 10, 1: 10}, uses=frozenset())
    assert kept() == {"idle", "its files", "new"}
    store.keep("newer", "", {5: 10}, uses=frozenset())
    assert kept() == {"new", "newer"}
    monkeypatch.setattr("core.limits.WORKSPACE_SECONDS", 0)
    assert store.find("newer", str) is None


def test_undo_brings_back_every_files_results_but_holds_only_the_latest_files(visit, monkeypatch):
    files = [pgn(round_robin(8, played=played)) for played in range(1, 5)]
    monkeypatch.setattr("core.limits.UNDO_FILE_BYTES", 1.5 * len(files[-1]))
    page = visit("standings")
    for file in files:
        page.upload(file)
    earlier = [snapshot.event for snapshot in page.workspace.event.history]
    assert [(event.tournament.last_round, bool(event.files)) for event in earlier] == [
        (1, False),
        (2, False),
        (3, True),
    ]


@pytest.mark.parametrize(
    ("where", "good", "weak", "error"),
    [("my_games", ANNOTATED, "1. e4 e5", "first few moves"), ("engines", FIT_GAMES, SCHOLARS_MATE, "no engine's")],
    ids=["my games", "engines"],
)
def test_games_that_cannot_be_studied_replace_nothing(visit, where, good, weak, error):
    visit.expect_error(error)
    page = visit(where).upload(good)
    before = page.workspace.uses()
    assert page.upload(weak).workspace.uses() == before


def test_an_address_keeps_its_event_when_the_first_run_is_cut_short(visit, monkeypatch):
    """After a restart, an open page reruns while its broadcast is still being fetched."""
    monkeypatch.setenv("KIBITZ_EVENTS", json.dumps({"six": f"?t={SIX}"}))
    catch_up = address.catch_up

    def cut_short():
        monkeypatch.setattr(address, "catch_up", catch_up)
        st.rerun()

    monkeypatch.setattr(address, "catch_up", cut_short)
    event = visit("odds", event="six", after="1").workspace.event
    assert event.following == "six"
    assert event.loaded.scenario.as_of == 1
