import pytest

from core import examples
from core.pgn import read_games
from pages.backend import memory
from pages.backend.events import example_replay
from pages.backend.workspaces.review import Origin
from tests.readers.samples import STARTING_RANK


@pytest.fixture
def example():
    return ""  # As on a site that chooses none.


def test_every_event_page_opens_on_the_same_example(visit, monkeypatch):
    monkeypatch.setenv("KIBITZ_ENGINE", "false")
    page = visit("odds")
    assert "After round 13 of 14" in page.text
    assert "Gukesh → clinched" in page.text
    for name in ("standings", "player", "expected_score", "ratings", "recap"):
        assert "Candidates 2024" in page.go(name).text
    assert "The costliest move" in page.text
    assert page.workspace.event.loaded is None


def test_an_address_that_asks_only_for_the_replay_links_to_its_games(visit):
    page = visit("odds", replay="on").click("Next moment")
    assert page.workspace.event.loaded.sources == examples.moves()
    assert "t" in page.app.query_params


def test_the_example_is_called_one_until_another_event_is_loaded(visit):
    def is_called_an_example(page):
        return any("This is an example" in getattr(element, "label", "") for element in page.app.main)

    page = visit("odds").click("Watch the last round").click("Close")
    assert is_called_an_example(page)
    assert not is_called_an_example(page.upload(STARTING_RANK))


def test_another_example_gives_way_to_the_one_that_is_watched(visit):
    page = visit("odds").set("selectbox", "Or open", "club-swiss").click("Watch the last round of 2024")
    assert "Gukesh wins with 9 points." in page.click("Close").text


def test_the_bundled_games_are_evaluated_and_in_their_tournaments_order():
    tournament = examples.tournament(examples.WITH_MOVES)
    games = read_games(examples.moves())[0]
    listed = [(game.round, tournament.players[game.white].name) for game in tournament.games]
    assert [(int(game.tags["Round"]), game.tags["White"]) for game in games] == listed
    assert all(game.evaluated and any(game.clocks) for game in games)


def test_the_replay_runs_from_four_boards_to_the_result_and_outlasts_a_reload(visit, monkeypatch):
    monkeypatch.setenv("KIBITZ_ENGINE", "false")
    page = visit("odds").click("Watch the last round")
    assert "4 games in progress" in page.text
    replay = example_replay.shared()
    end = replay.view(replay.last_step)
    assert end.headline == "Gukesh wins with 9 points."
    assert {"Bh7", "Ka1", "Qc6+"} <= {told.moment.san for told in end.moments}

    address = {name: page.app.query_params[name] for name in ("t", "replay")}
    reloaded = visit("odds", **address)
    assert "39. Bh7 costs Caruana" in reloaded.click("Next moment").text
    assert "Gukesh has a 57% chance to win." in reloaded.click("Close").text
    assert reloaded.workspace.event.loaded.sources == examples.moves()


def test_a_step_is_worked_out_only_when_it_is_asked_for_and_outlasts_a_failure(monkeypatch):
    replay = example_replay.ExampleReplay()
    first = replay.view(0)

    def refuse(*_):
        raise memory.NoRoom

    with monkeypatch.context() as patch, pytest.raises(memory.NoRoom):
        patch.setattr(example_replay.forecaster, "odds", refuse)
        assert replay.view(0) is first
        replay.view(1)
    assert replay.view(1).positions == example_replay.ExampleReplay().view(1).positions != first.positions


def test_a_visitor_with_an_event_of_their_own_is_offered_no_replay(visit):
    page = visit("odds")
    assert "Kibitz shows who is likely to win" in page.text
    assert "Kibitz shows who is likely to win" in page.set("selectbox", "Or open", "club-swiss").text
    assert "Kibitz shows who is likely to win" not in page.upload(STARTING_RANK).text


def test_a_visitor_who_reviews_their_own_games_gets_the_move_in_a_new_tab(visit):
    page = visit("odds").click("Watch the last round")
    page.workspace.review.origin = Origin.OWN
    (link,) = page.click("Next moment").app.get("link_button")
    assert "/review?t=" in link.proto.url
    assert "game=54" in link.proto.url
