import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

from pages.ui.kit import internals
from pages.ui.my_games import asking, requests
from pages.ui.review import libraries
from scripts.stand_in import Lichess
from tests.helpers import HOSTILE, pgn_game
from tests.insights.made_up_user import mated_games
from tests.pages.searches import PATIENCE


@pytest.fixture
def lichess(monkeypatch):
    monkeypatch.setenv("KIBITZ_ENGINE", "no-such-engine")
    with Lichess() as server:
        for name, value in server.settings.items():
            monkeypatch.setenv(name, value)
        server.add_user("Anna", mated_games(evaluated=True))
        yield server


def awaited(page):
    request = requests.find(page.app.query_params.get("fetching"))
    if request:
        assert request.over.wait(30)
        page.run()
    return page


def ask(page, typed):
    page.widget("text_input", "Your user name").set_value(typed)
    return awaited(page.click("Find my mistakes"))


def test_a_failed_request_keeps_the_games_and_what_was_typed(visit, lichess):
    page = ask(visit("my_games"), "lichess.org/@/anna")
    assert "Anna · 12 games" in page.text
    assert "Allowed a mate 12" in visit("my_games", **page.app.query_params, my_games_tab="Worst moves").text

    visit.expect_error("Nobody")
    ask(page, "Nobody")
    assert "Anna · 12 games" in page.text
    assert page.widget("text_input", "Your user name").value == "Nobody"
    assert page.app.query_params["user"] == "anna"


def test_a_link_fetches_again_what_the_server_no_longer_holds(visit, lichess):
    page = awaited(visit("my_games", user="Anna", most="5", mine="gone"))
    assert "Anna · 5 games" in page.text
    assert "too few" in page.text
    assert libraries.find(page.app.query_params["mine"])
    assert "no longer here" in visit("my_games", mine="an upload").text


def test_a_download_can_be_cancelled(visit, lichess):
    lichess.failure = "stall"
    page = visit("my_games", user="Anna")
    request = requests.find(page.app.query_params["fetching"])
    page.click("Cancel")
    assert request.over.wait(30)
    assert request.games is None
    assert "Type your name" in page.text


def test_a_games_address_opens_its_review(visit, lichess):
    page = ask(visit("my_games"), f"https://lichess.org/{lichess.users['anna'].games[0]['id']}/black")
    assert "Where each game turned" in page.text
    assert "Rival12 – Anna" in page.text


@pytest.mark.parametrize(("typed", "shown"), [("Anna", "Anna · 12 games"), ("lichess.org/{id}", "Rival12 – Anna")])
def test_a_second_tap_just_as_the_games_arrive_asks_for_nothing_more(visit, lichess, monkeypatch, typed, shown):
    page = visit("my_games")
    take_over = asking._take_over

    def tap_again_first(choices, request):
        monkeypatch.setattr(asking, "_take_over", take_over)
        queue = get_script_run_ctx().script_requests
        queue.request_rerun(queue.running)
        take_over(choices, request)

    monkeypatch.setattr(asking, "_QUICK_REPLY_SECONDS", PATIENCE)
    monkeypatch.setattr(asking, "_take_over", tap_again_first)
    assert shown in ask(page, typed.format(id=lichess.users["anna"].games[0]["id"])).text
    assert page.workspace.my_games.request is None
    assert len([path for path in lichess.requests if "/game" in path]) == 1


def test_a_tap_on_another_page_just_as_a_game_arrives_is_not_overruled(visit, lichess, monkeypatch):
    page = visit("my_games")
    take_over = asking._take_over

    def tap_a_link_first(choices, request):
        context = get_script_run_ctx()
        pages = context.pages_manager.get_pages()
        engines = next(key for key in pages if pages[key]["url_pathname"] == "engines")
        context.script_requests.request_rerun(RerunData(widget_states=WidgetStates(), page_script_hash=engines))
        take_over(choices, request)

    monkeypatch.setattr(asking, "_QUICK_REPLY_SECONDS", PATIENCE)
    monkeypatch.setattr(asking, "_take_over", tap_a_link_first)
    ask(page, f"lichess.org/{lichess.users['anna'].games[0]['id']}")
    assert page.app.session_state["visitor"].page == "engines"


def test_a_late_second_tap_on_pasted_games_is_ignored(visit, lichess):
    page = visit("my_games")
    tap = WidgetStates()
    tap.widgets.add(id=page.app.text_area[0].id, string_value=mated_games(evaluated=True))
    tap.widgets.add(id=page.widget("button", "Load the text").id, trigger_value=True)
    first = page.app._run(tap).query_params["mine"]
    assert page.app._run(tap).query_params["mine"] == first
    assert not page.app.error
    assert not page.app.exception


def test_a_file_is_studied_for_any_of_its_players(visit, lichess):
    page = visit("my_games").upload(mated_games(HOSTILE, evaluated=True) + mated_games("Ben"))
    assert f"{HOSTILE} · 12 games" in page.text
    page.set("selectbox", "Whose moves?", "Ben")
    assert "12 games came without evaluations" in page.text
    assert page.app.query_params["me"] == "Ben"


def test_the_review_page_hands_over_a_name_or_an_address(visit, lichess):
    page = visit("review").upload("Anna")
    assert page.widget("text_input", "Your user name").value == "Anna"
    assert not lichess.requests
    assert "Anna · 12 games" in awaited(page.go("review").upload("https://lichess.org/@/Anna")).text


def go_back(page, monkeypatch, **address):
    page.app.query_params.clear()
    page.app.query_params.update(address)
    with monkeypatch.context() as patch:
        patch.setattr(internals, "went_back_or_forward", lambda: True)
        return page.run()


def test_back_leads_past_a_finished_download_to_the_form(visit, lichess, monkeypatch):
    lichess.failure = "stall"
    page = visit("my_games", user="Anna")
    downloading = dict(page.app.query_params)
    lichess.failure = None
    studying = dict(awaited(page).app.query_params)
    for earlier in (downloading, {}):
        assert "Type your name" in go_back(page, monkeypatch, **earlier).text
        assert "Anna · 12 games" in go_back(page, monkeypatch, **studying).text


def test_the_form_needs_no_state_to_show_its_values(visit, lichess):
    """A browser gives a widget that comes back its default, and a form without a site cannot be sent."""
    page = awaited(visit("my_games", user="Anna", most="20", speeds="blitz"))
    assert page.widget("text_input", "Your user name").proto.default == "Anna"
    defaults = [list(page.widget("button_group", label).proto.default) for label in ("Site", "Latest", "Speeds")]
    assert defaults == [[0], [0], [1]]


def test_the_page_says_which_games_do_not_count_in_full(visit, lichess):
    odd_ones = pgn_game("Anna", "Ben", "*", "1. e4 e5") + pgn_game("Anna", "Anna", "1-0", "1. d4 d5")
    page = visit("my_games").upload(mated_games(evaluated=True) + odd_ones)
    assert "12 of 14 games analysed" in page.text
    assert "not analysed still count for the score" in page.text
    assert "1 game has no result" in page.text
    assert "1 game has Anna on both sides" in page.text


def test_each_player_of_a_file_is_told_only_of_the_work_on_their_games(visit, searches):
    searches.holds = lambda task: True
    annas = mated_games(evaluated=True) + pgn_game("Anna", "Cleo", "1-0", "1. e4 e5")
    page = visit("my_games").upload(annas + mated_games("Ben", evaluated=True))
    assert searches.holding.wait(PATIENCE)
    assert "may change" in page.run().text
    assert "1 game to go" in page.app.get("progress")[0].proto.text
    assert "may change" not in page.set("selectbox", "Whose moves?", "Ben").text

    searches.release()
    page.run().click("Find the better moves")
    searches.release()
    assert "Find the better moves with the engine" not in [button.label for button in page.run().app.button]
    assert "No puzzles" not in page.text
    assert "1 game had a quick first pass" in page.set("selectbox", "Whose moves?", "Anna").text
