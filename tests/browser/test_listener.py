"""The routes of `server.py`, and the listener's page."""

import io
import json
import math
import re
import time
from dataclasses import replace
from pathlib import Path

import httpx
import pytest
from lxml import html
from PIL import Image

from core import limits
from core.odds import Settings, forecast
from core.odds.scenario import Scenario
from core.publishing import links, views
from core.publishing.content import Broadcast
from core.publishing.store import Store
from core.tournament import Result
from scripts import serving
from scripts.stand_in import TOKEN, TOUR, Lichess
from tests.browser.waiting import expect
from tests.helpers import pgn_game, round_robin

QUICK = Settings(simulations=10_000)
CUP = Scenario(round_robin(size=6, played=3), QUICK)
HOSTILE = "\"'></title></script><img/src=x/onerror=alert(1)><!--\\1&amp;"


def hostile():
    event = round_robin(played=1)
    players = {seat: replace(player, name=f"{HOSTILE}{seat}") for seat, player in enumerate(event.players)}
    return Scenario(replace(event.with_players(players), name=HOSTILE), QUICK)


def broadcast():
    moves = "1. e4 { [%eval 0.2] } e5 { [%eval 0.3] } 2. Nf3 { [%eval 0.2] } Nc6 { [%eval 0.3] }"
    event = round_robin(played=3)
    names = [player.name for player in event.players]
    tags = {"Event": "Relayed", "WhiteElo": 2700, "BlackElo": 2700}
    return "".join(
        pgn_game(names[game.white], names[game.black], "1/2-1/2", moves, Round=game.round, **tags)
        for game in event.games
    )


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('listener')}/events.db"
    store = Store(url)
    for name, event in {
        "cup": CUP,
        "moving": CUP,
        "weekly": CUP,
        "hostile": hostile(),
        "relay": Broadcast(TOUR, QUICK),
    }.items():
        store.publish(name, event, 0)
    return store, url


@pytest.fixture(scope="module")
def server(store):
    with Lichess() as lichess:
        lichess.add(broadcast()).rewind(3, 2)
        settings = {
            "KIBITZ_DATABASE_URL": store[1],
            "KIBITZ_EVENTS": json.dumps({"pinned": links.pack(CUP)}),
            "KIBITZ_LICHESS_URL": lichess.url,
            "KIBITZ_LICHESS_TOKEN": TOKEN,
        }
        with serving.app(settings) as running:
            yield running
            assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="module")
def get(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        yield client.get


def tag(reply, name):
    return html.fromstring(reply.text).xpath(f'string(//meta[@property="og:{name}"]/@content)')


def test_the_page_its_figures_and_its_picture(get):
    deadline = time.monotonic() + 60
    while 'id="recap"' not in (page := get("/e/Cup")).text and time.monotonic() < deadline:  # The last part to come.
        time.sleep(0.2)
    document = html.fromstring(page.text)
    assert {"odds", "race", "what-if", "needs", "round", "recap"} <= set(document.xpath("//section/@id"))
    assert page.headers["content-encoding"] == "gzip"
    assert get("/e/cup", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    assert get("/e/cup", headers={"Accept-Encoding": "identity"}).num_bytes_downloaded == len(page.content)
    assert get("/e/cup/", follow_redirects=True).text == page.text
    assert Image.open(io.BytesIO(get(tag(page, "image")).content)).size == (1200, 630)

    figures = get("/e/cup.json").json()
    odds = forecast(CUP.tournament, QUICK)
    assert [player["win"] for player in figures["players"]] == pytest.approx(odds.win[odds.order])
    assert figures["headline"] in tag(page, "description")
    assert figures["headline"] in tag(get("/?event=cup"), "description")
    assert get("/e/pinned.json").json() | {"updated": figures["updated"]} == figures
    manual = (Path(serving.ROOT) / "docs/command-line.md").read_text(encoding="utf-8")
    assert all(f"`{key}`" in manual for key in [*figures, *figures["players"][0]])


def test_the_apps_first_page_preloads_what_draws_a_table_and_no_font(get):
    document = html.fromstring(get("/").text)
    assert not document.xpath('//link[@as="font"]')
    scripts = document.xpath('//link[@rel="modulepreload"]/@href')
    assert {Path(script).name.split(".")[0] for script in scripts} >= {"Html", "purify"}
    (sheet,) = document.xpath('//link[@rel="stylesheet"]/@href')
    assert "Source Sans;font-display:swap" in get(sheet, headers={"Accept-Encoding": "gzip"}).text
    for accepted, sent in (("gzip, zstd", "zstd"), ("gzip, zstd;q=0", "gzip"), ("identity", None)):
        assert get(scripts[0], headers={"Accept-Encoding": accepted}).headers.get("content-encoding") == sent


def test_a_what_if_in_the_full_app_previews_as_one(get):
    what_if = views.spelt(CUP.suppose(len(CUP.tournament.games) - 1, Result.DRAW), CUP)
    get("/e/cup")  # The app's own preview waits only a moment for the odds.
    assert tag(get("/", params={"event": "cup", **what_if}), "title").startswith("What if ")


def test_a_preview_names_its_own_address(get, server):
    assert tag(get("/e/Cup?from=chat"), "url") == f"{server.url}/e/cup"
    for path in ("/", "/?event=cup", "/standings?event=cup&standings_tab=Report", f"/?t={links.pack(CUP)}"):
        assert tag(get(path), "url") == server.url + path


@pytest.mark.parametrize("path", ["nope", "nope.json", "nope.png", "<b>no", "cup.gif", "cup/more"])
def test_an_unknown_name_is_404(get, path):
    reply = get(f"/e/{path}")
    assert reply.status_code == 404
    assert "<b>no" not in reply.text


def test_a_followed_broadcast_has_its_boards(get):
    assert len(html.fromstring(get("/e/relay").text).find_class("live-board")) == 2
    assert [sum(board["chances"]) for board in get("/e/relay.json").json()["live"]] == pytest.approx([1, 1], abs=1e-5)


def test_the_apps_files_are_compressed_and_only_the_hosts_page_refuses_a_frame(get):
    script = get(html.fromstring(get("/").text).xpath("string(//script/@src)").lstrip("."))
    assert script.num_bytes_downloaded < len(script.content) / 2
    assert script.headers["x-content-type-options"] == "nosniff"
    framing = {path: "frame-ancestors" in get(path).headers["content-security-policy"] for path in ("/embed", "/e/cup")}
    assert framing == {"/embed": False, "/e/cup": False}
    assert "frame-ancestors 'self'" in get("/publish").headers["content-security-policy"]


def test_snapshots_get_pictures_but_only_a_few_a_minute(get):
    picture = tag(get("/", params={"t": links.pack(CUP)}), "image")
    assert get(picture).headers["content-type"] == "image/png"
    most = limits.PREVIEWS_A_MINUTE
    statuses = [get(f"/preview.png?t=cut{number}").status_code for number in range(2 * most)]
    assert statuses[: most - 1] == [404] * (most - 1) and 429 in statuses
    assert get(picture).status_code == 200
    assert tag(get("/?t=cut"), "title") == "Kibitz"


def test_hostile_names_stay_text_in_the_page_its_tags_and_its_json(get):
    for reply in (get("/e/hostile"), get("/?event=hostile"), get("/", params={"t": links.pack(hostile())})):
        document = html.fromstring(reply.text)
        assert tag(reply, "title") == document.findtext(".//title") == HOSTILE
        assert "<img/" not in reply.text
    document = html.fromstring(get("/e/hostile").text)
    assert document.findtext(".//h1") == HOSTILE
    assert "onerror" in document.get_element_by_id("what-if").xpath("string(.//button)")
    for address in (document.xpath("string(//th/a/@href)"), "hostile/players", "hostile/method"):
        linked = get(f"/e/{address}")
        assert HOSTILE in tag(linked, "title") and "<img/" not in linked.text
    figures = get("/e/hostile.json")
    assert "<" not in figures.text
    assert {player["name"] for player in figures.json()["players"]} == {f"{HOSTILE}{seat}" for seat in range(4)}


def test_what_ifs_answer_in_the_browser_and_outlive_a_reload_and_a_new_result(server, store, phone):
    page = phone(f"{server.url}/e/moving")
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    boards = page.locator("#what-if fieldset")
    first, second, _ = (int(board.get_attribute("data-game")) for board in boards.all())
    boards.first.get_by_role("button").first.click()
    supposing = CUP.suppose(first, Result.WHITE_WINS)
    what_if = views.spelt(supposing, CUP)["what_if"]
    page.reload()
    expect(page).to_have_url(f"{server.url}/e/moving?what_if={what_if}")
    expect(page.get_by_role("link", name="Open the full app")).to_have_attribute(
        "href", f"{server.url}/?event=moving&what_if={what_if}"
    )
    runs = forecast(CUP.tournament, QUICK).sample
    kept = runs.results_of(first) == 0
    expect(page.locator("#support")).to_contain_text(f"Give or take {math.ceil(100 / kept.sum() ** 0.5)} points")
    shown = page.locator(".outlook li b").first.inner_text()
    assert int(shown.strip("%")) == pytest.approx(100 * runs.made_it[:, kept].mean(axis=1).max(), abs=0.51)

    for board in boards.all()[1:]:
        board.get_by_role("button").last.click()
    expect(page.locator("#too-rare")).to_be_visible()
    expect(page.locator(".outlook ol")).to_be_hidden()
    boards.last.get_by_role("button").last.click()

    def expect_soon(selector, words):
        refresh = "document.dispatchEvent(new Event('visibilitychange'))"
        is_there = f"document.querySelector('{selector}').textContent.includes('{words}')"
        page.wait_for_function(f"() => ({refresh}, {is_there})", polling=500)

    store[0].publish("moving", Scenario(CUP.tournament.with_results({second: Result.DRAW}), QUICK), 1)
    expect_soon(".dateline", "During round 4")
    expect(boards).to_have_count(2)
    expect(page.locator("#fates")).to_contain_text("is dropped: they drew")
    page.get_by_role("button", name="Forget these").click()
    expect(page).to_have_url(f"{server.url}/e/moving?what_if={what_if}")

    game = CUP.tournament.games[first]
    respelt = CUP.tournament.with_players({game.white: replace(CUP.tournament.players[game.white], name="Asche, A.")})
    store[0].publish("moving", Scenario(respelt, QUICK), 2)
    expect_soon("#what-if", "Asche")
    expect(page.locator('#what-if [aria-pressed="true"]')).to_contain_text("Asche")
    expect(page.locator("#fates")).to_be_hidden()
    page.get_by_role("button", name="Reset").click()
    expect(page).to_have_url(f"{server.url}/e/moving")

    page.context.set_offline(True)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("alert")).to_have_text(re.compile("may be out of date"))
    expect(page.locator("#odds")).to_be_visible()


def test_a_what_if_whose_game_is_not_on_offer_is_kept_and_named(server, phone):
    later_game = next(index for index, game in enumerate(CUP.tournament.games) if game.round == 5)
    what_if = views.spelt(CUP.suppose(later_game, Result.DRAW), CUP)["what_if"]
    page = phone(f"{server.url}/e/cup?what_if={what_if}.constructor")
    expect(page.locator("#fates li")).to_contain_text(["is not counted here", "no longer listed"])
    page.get_by_role("link", name="Count them all in the full app").click()
    expect(page.get_by_text("What if: 1 result fixed")).to_be_visible()
    expect(page.get_by_text("1 what-if in this address is dropped")).to_be_visible()


def test_a_listener_follows_a_player_through_a_new_round_and_new_seats(server, store, phone):
    event = CUP.tournament
    name = event.labels[4]
    page = phone(f"{server.url}/e/weekly")
    expect(page.locator("#since")).to_be_hidden()
    page.get_by_label("Follow a player").select_option(label=name)
    card = page.locator("#following")
    expect(card).to_contain_text(re.compile(f"{name} is .* Next: .* in round 4"))
    card.get_by_role("link").click()
    expect(page.get_by_role("button", name="Following")).to_be_visible()

    later = round_robin(size=6, played=4)
    seats = {"players": later.players[::-1]}
    seats["games"] = tuple(replace(game, white=5 - game.white, black=5 - game.black) for game in later.games)
    store[0].publish("weekly", Scenario(replace(later, **seats), QUICK), 1)
    page.get_by_role("link", name="Test Masters").click()
    refresh = "document.dispatchEvent(new Event('visibilitychange'))"
    page.wait_for_function(f"() => ({refresh}, document.body.innerText.includes('After round 4'))", polling=500)
    expect(card).to_contain_text(re.compile(f"{name} is .* Next: .* in round 5"))
    expect(page.locator("tr.followed")).to_contain_text(name)
    card.get_by_role("button", name="Unfollow").click()
    page.reload()
    expect(page.get_by_label("Follow a player")).to_be_visible()
