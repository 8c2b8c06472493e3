import re

from tests.browser.actions import choose, settle, upload
from tests.browser.waiting import expect
from tests.helpers import pgn_game

MOVES = "1. e4 {[%eval 0.2] [%clk 0:01:00]} f6 {[%eval 3.0] [%clk 0:00:08]} 2. d4 {[%eval 3.0] [%clk 0:00:55]}"
TWO_GAMES = "".join(
    pgn_game(white, "Ben", "1-0", MOVES, TimeControl="60+0", WhiteElo=900, BlackElo=900) for white in ("Ada", "Cy")
)


def test_the_board_steps_without_the_server_and_keeps_its_place(server, phone):
    page = phone(f"{server.url}/review")
    caption = page.locator("#caption")
    expect(caption).to_contain_text("55. Rf2??")
    settle(page)
    page.context.set_offline(True)
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("55... Rxf2")
    expect(page.locator('#moves [aria-current="true"]')).to_have_text("Rxf2")
    page.keyboard.press("p")
    expect(caption).to_contain_text("55. Rf2??")
    expect(page.locator("#badge")).to_have_text("??")
    figure = page.locator("#figure")
    expect(figure).to_have_text(re.compile(r"-\d"))
    at_blacks_end = figure.bounding_box()["y"]
    page.keyboard.press("f")
    expect(page.locator("#top")).to_contain_text("Ding Liren")
    assert figure.bounding_box()["y"] > at_blacks_end + 200

    page.context.set_offline(False)
    upload(page, TWO_GAMES)
    expect(page.locator("#opening")).to_have_text("B00 Barnes Defense")
    expect(page.locator(".clock")).to_have_text(["0:08", "1:00"])
    expect(page.locator("#practical")).to_have_attribute("points", re.compile(r"^240,\S+ 360,\S+$"))
    page.get_by_role("tab", name="Worst blunders").click()
    choose(page, "Show one on the board", "game 2")
    expect(page.locator("#top")).to_contain_text("Cy")  # The blunder is Black's, and is seen from that side.
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Next move").click()
    expect(caption).to_contain_text("75%")
    page.get_by_text("Review settings").click()
    page.get_by_text("Fitted to the players' rating").click()
    expect(caption).not_to_contain_text("75%")
    expect(caption).to_contain_text("2. d4")


def test_a_chart_is_saved_as_a_picture_and_as_figures(server, phone):
    page = phone(f"{server.url}/count")
    settle(page)
    expect(page.locator(".modebar-btn").first).to_be_attached()
    for label, start in (("Save as image", b"\x89PNG"), ("Save figures", "\ufeffSeries,Games played".encode())):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).first.click()
        assert download.value.path().read_bytes().startswith(start)


def test_a_move_is_tried_and_one_tap_returns_to_the_game(server, phone, engine):
    page = phone(f"{server.url}/review")
    caption = page.locator("#caption")
    expect(caption).to_contain_text("55. Rf2??")
    settle(page)
    page.locator('[data-square="b2"]').drag_to(page.locator('[data-square="f2"]'))
    expect(caption).to_contain_text("Trying 55... Rxf2")
    expect(caption).to_contain_text("The best reply is Kxf2")
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("56. Kxf2")
    page.get_by_role("button", name="Better line").click()
    expect(caption).to_contain_text("Trying 55. ")
    page.get_by_role("button", name="Back to the game").click()
    expect(caption).to_contain_text("55. Rf2??")


def test_a_running_count_shows_only_its_own_stop_and_figures(server, phone):
    locked_pawns = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3+w"  # No game ends, so there are no products to chart.
    page = phone(f"{server.url}/count?plies=140&fen={locked_pawns}")
    settle(page)
    expect(page.get_by_test_id("stPlotlyChart").first).to_be_in_viewport(ratio=0.5)
    page.get_by_role("button", name="Watch your own run").click()
    expect(page.get_by_test_id("stStatusWidget").locator("button")).to_be_attached()
    expect(page.get_by_test_id("stStatusWidget")).to_be_hidden()
    expect(page.get_by_text("Random games that ended")).to_be_hidden()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
