import re

import chess
import pytest

from core import examples
from core.insights import puzzles
from core.insights.study import study
from core.pgn import read_games
from core.review.verdicts import Review
from scripts import serving
from tests.browser.actions import go, settle, sideways_scroll
from tests.browser.waiting import expect


@pytest.fixture
def server():
    """A site that chooses no example."""
    with serving.app({"KIBITZ_EXAMPLE": ""}) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


def first_puzzle():
    reviews = [Review(game) for game in read_games(examples.moves())[0] if "Caruana" in game.title]
    return puzzles.choose(study(reviews, "Caruana, Fabiano").mistakes)[0]


def test_a_newcomer_sees_a_costly_move_in_three_taps_and_solves_a_puzzle_in_three_more(server, phone):
    page = phone(server.url)
    expect(page.get_by_text("Kibitz shows who is likely to win")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Watch the last round").click()
    expect(page).to_have_url(re.compile(r"(?=.*replay=on).*[?&]t="))
    settle(page)
    page.go_back()
    expect(page.get_by_role("button", name="Watch the last round")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Watch the last round").click()
    expect(page.locator(".live-board").first).to_be_visible()
    page.get_by_role("button", name="Next moment").click()
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(page.get_by_text(re.compile(r"costs Caruana \d+ points")).first).to_be_visible()
    settle(page)
    assert sideways_scroll(page) == 0
    page.get_by_role("link", name=re.compile("See .* in the game")).click()
    expect(page).to_have_title("Game review · Kibitz")
    expect(page).to_have_url(re.compile(r"game=54.*ply=\d+"))
    expect(page.get_by_text("Nepomniachtchi").first).to_be_visible()

    go(page, "My games")
    page.get_by_role("button", name="Try a sample").click()
    expect(page.locator('[data-square="a1"]')).to_be_visible()
    settle(page)
    best = first_puzzle().best
    for square in (best.from_square, best.to_square):
        page.locator(f'[data-square="{chess.square_name(square)}"]').click()
    expect(page.locator("#solved")).to_have_text("1 solved")
