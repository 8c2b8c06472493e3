"""The listener's page with its players, ranks, recap and shared what-ifs, through the routes but without a server."""

import asyncio
import gc
import random
import threading
import weakref
from dataclasses import replace
from unittest.mock import AsyncMock, Mock

import chess
import httpx
import pytest
from lxml import html
from starlette.applications import Starlette
from starlette.requests import Request

from core import examples, limits
from core.odds import Settings
from core.odds.scenario import Scenario
from core.publishing import player_keys, views
from core.publishing.store import Store
from core.readers.load import read_tournament
from core.sources import Source
from core.story.profiles import Profiles
from core.tournament import Format, Guess, Player, Result, Tiebreak
from core.tournament.fixtures import Place
from core.tournament.live_boards import Position
from core.words import percent
from pages.backend.events import event_views, following, published_recaps, recaps
from pages.backend.routes import bounded, linked_pages, listener, page_cache, shared_what_ifs, site
from pages.backend.routes.replies import HTML, Reply
from pages.render.listener import page, tags
from pages.render.pictures.canvas import Canvas
from tests.helpers import games, pgn_game, round_robin
from tests.teams import league
from tests.views import view_of, whole_view

QUICK = Settings(simulations=4000)
ROOM_FOR_THE_REST = 30_000  # In bytes: a show, opinions, episodes and picks, and the what-ifs of a full forecast.
CUP = Scenario(round_robin(6, played=3), QUICK)


@pytest.fixture
def listen(database, monkeypatch):
    """Publishes an event as `cup`, and runs a listener's coroutine, which is given a way to get any address."""
    monkeypatch.setattr(page_cache, "_CHECK_SECONDS", 0)
    monkeypatch.setattr(listener, "_pages", page_cache.PageCache())
    for module, name in [(linked_pages, "_pages"), (linked_pages, "_cards")] + [
        (shared_what_ifs, name) for name in ("_pages", "_cards", "_pictures", "_found")
    ]:
        monkeypatch.setattr(module, name, bounded.BoundedCache(100, most_seconds=600))  # However loaded the machine.

    def run(scenario, visit):
        Store(database).publish("cup", scenario, 0)
        following.forget()

        async def with_client():
            transport = httpx.ASGITransport(Starlette(routes=site.routes()))
            async with asyncio.timeout(120), httpx.AsyncClient(transport=transport, base_url="http://site") as client:
                while (await client.get("/e/cup")).status_code != 200:
                    await asyncio.sleep(0.05)
                await visit(client.get)

        asyncio.run(with_client())

    return run


def parsed(reply):
    document = html.fromstring(reply.text)
    document.make_links_absolute(str(reply.url))
    return document


def tag(reply, name):
    return parsed(reply).xpath(f'string(//meta[@property="og:{name}"]/@content)')


def field_of(*players):
    return round_robin(len(players)).with_players(dict(enumerate(players)))


def test_a_key_finds_its_player_under_another_seat_or_spelling_and_never_a_namesake():
    first = field_of(Player("Gukesh, D"), Player("Müller, Jörg"), Player("Li, Wei", 2400), Player("Li, Wei", 2100))
    assert player_keys.keys(first) == ["gukesh-d", "muller-jorg", "li-wei_2400", "li-wei_2100"]
    later = field_of(
        Player("Li, Wei", 2100), Player("Jorg Muller").renamed("Jo"), Player("Gukesh Dommaraju"), Player("?/")
    )
    assert [player_keys.find(later, key) for key in ("gukesh-d", "muller-jorg", "li-wei_2400")] == [2, 1, None]
    assert player_keys.keys(later)[3] == "unnamed"
    assert player_keys.find(first, "li-wei") is None
    assert player_keys.find(league().with_players({0: Player("India 2")}), "india") is None


@pytest.mark.parametrize("tiebreak", [Tiebreak.WINS, Tiebreak.SONNEBORN_BERGER])
def test_ranks_go_by_the_events_own_tie_breaks_and_say_when_those_are_assumed(tiebreak):
    # The first two seats have a point each: one beat a player who has none, and the other drew twice.
    event = round_robin(6)
    played = games("1:0-5=W 1:1-2=D 1:3-4=D 2:3-0=W 2:4-1=D 2:2-5=*")
    event = replace(event, format=Format.SWISS, games=played, rules=replace(event.rules, tiebreaks=(tiebreak,)))
    document = html.fromstring(page.body(view_of(event), "cup", ""))
    shown = {row.findtext("th/a"): int(row.findtext("td")) for row in document.xpath("//section[@id='odds']//tbody/tr")}
    first, second = (event.labels[seat] for seat in (0, 1))
    assert (shown[first] < shown[second]) is (tiebreak is Tiebreak.WINS)
    assert "then by the event's tie-breaks" in document.text_content()
    assert "tie-breaks that we assume" in page.body(view_of(event.with_guesses(Guess.RULES)), "cup", "")


def test_a_knockout_match_that_was_lost_with_a_draw_is_told_as_lost():
    event = replace(round_robin(4), format=Format.KNOCKOUT, rounds=2, games=games("1:0-3=W 1:3-0=D 1:1-2=W 1:2-1=D"))
    assert Profiles(view_of(event)).lines(3) == [f"{event.labels[3]} lost to {event.labels[0]} in round 1."]


@pytest.mark.parametrize("event", [CUP.tournament, league(6, played=2), examples.tournament("candidates-2018")])
def test_every_name_opens_a_page_that_agrees_with_the_table(listen, event):
    async def visit(get):
        front = parsed(await get("/e/cup"))
        assert "simulat" not in " ".join(front.xpath("//main//text()[not(parent::script)]"))
        for row in front.xpath("//section[@id='odds']//tbody/tr"):
            (address,) = row.xpath("th/a/@href")
            own = parsed(await get(address))
            followed = (await get(f"{address}.json")).json()
            assert own.find_class("lead")[0].text == followed["headline"]
            assert followed["headline"].startswith(row.findtext("th/a"))
            assert own.xpath("//a[@class='back']/@href") == ["http://site/e/cup"]
        for address in {
            *own.xpath("//td/a/@href"),
            *own.xpath("//th/a/@href"),
            *front.xpath("//p[@class='more']/a/@href"),
        }:
            assert (await get(address)).status_code == 200
        lost = await get("/e/cup/players/<b>nobody")
        assert lost.status_code == 404 and "<b>nobody" not in lost.text

    listen(Scenario(event, QUICK), visit)


def test_the_talk_of_simulations_and_recognition_is_behind_one_link(listen):
    async def visit(get):
        front = await get("/e/cup")
        (address,) = parsed(front).xpath("//a[.='How these odds are made']/@href")
        method = await get(address)
        for words in ("4,000 simulated finishes", "All 8 players recognised"):
            assert words in method.text and words not in front.text

    listen(Scenario(examples.tournament("candidates-2026"), QUICK), visit)


def test_a_crawler_is_refused_new_pages_while_the_event_and_its_followers_are_served(listen, monkeypatch):
    async def visit(get):
        monkeypatch.setattr(linked_pages, "_pages", bounded.BoundedCache(100, window=600, most_seconds=1e-9))
        first, second, *_ = parsed(await get("/e/cup")).xpath("//th/a/@href")
        statuses = [(await get(address)).status_code for address in (first, second, first, f"{second}.json", "/e/cup")]
        assert statuses == [200, 429, 200, 200, 200]

    listen(CUP, visit)


def test_one_address_leaves_new_pages_for_the_others(monkeypatch):
    monkeypatch.setattr(limits, "NEW_PAGES_BY_ADDRESS", (3, 1e-6))

    async def crawl():
        cache = bounded.BoundedCache(1000, most_seconds=600)
        askers = ["203.0.113.1"] * 2 * limits.WAITING_PAGES + ["198.51.100.1"]
        asked = (cache.get(number, int, address) for number, address in enumerate(askers))
        return await asyncio.gather(*asked, return_exceptions=True)

    *crawled, listeners = asyncio.run(crawl())
    assert (crawled.count(0), listeners) == (3, 0)


def test_only_so_many_wait_for_new_pages():
    async def crowd():
        cache = bounded.BoundedCache(1000, most_seconds=600)
        asked = (cache.get(number, int) for number in range(limits.WAITING_PAGES + 3))
        return await asyncio.gather(*asked, return_exceptions=True)

    assert sum(isinstance(reply, bounded.Busy) for reply in asyncio.run(crowd())) == 3


@pytest.mark.parametrize(("played", "heading"), [(2, "The story of round 2"), (5, "The story of the event")])
def test_the_odds_come_first_and_the_recap_follows(listen, monkeypatch, played, heading):
    may_tell = threading.Event()
    real = published_recaps._story
    monkeypatch.setattr(published_recaps, "_story", lambda *arguments: may_tell.wait(120) and real(*arguments))

    async def visit(get):
        before = (await get("/e/cup.json")).json()
        assert "The story of" not in (await get("/e/cup")).text
        may_tell.set()
        while heading not in (await get("/e/cup")).text:
            await asyncio.sleep(0.05)
        assert (await get("/e/cup.json")).json() == before

    try:
        listen(Scenario(round_robin(6, played=played, seed=5), QUICK), visit)
    finally:
        may_tell.set()


def test_a_published_recap_reads_only_its_rounds_moves_and_keeps_none():
    names = [player.name for player in CUP.tournament.players]
    played = [game for game in CUP.tournament.games if not game.pending]
    text = "".join(pgn_game(names[g.white], names[g.black], "1-0", "1. e4 e5", Round=g.round) for g in played)
    sources = (Source("cup.pgn", text.encode()),)
    tournament = read_tournament(sources).tournament
    event = Mock(tournament=tournament, sources=sources, scenario=Scenario(tournament, QUICK))
    moves = recaps.moves_once(event, recaps.replay(tournament, QUICK, 3))
    assert [tournament.games[index].round for index in moves] == [3, 3, 3]
    one = weakref.ref(moves.popitem()[1])
    gc.collect()
    assert one() is None


def test_a_shared_what_if_previews_as_one_until_its_game_is_played(listen, monkeypatch):
    event = CUP.tournament
    index = next(index for index, game in enumerate(event.games) if game.round == 4)
    white, black = (event.labels[seat] for seat in (event.games[index].white, event.games[index].black))
    supposed = CUP.suppose(index, Result.WHITE_WINS)
    token = views.spelt(supposed, CUP)["what_if"]
    favourite = whole_view(supposed).odds.race.chances.max()
    drawn = []
    monkeypatch.setattr(Canvas, "write", lambda self, at, words, *rest: drawn.append(words))

    async def visit(get):
        shared = await get(f"/e/cup?what_if=junk.{token}")
        assert tag(shared, "title") == f"What if {white} beats {black}? · Test Masters"
        assert tag(shared, "url") == f"http://site/e/cup?what_if={token}"
        assert tag(shared, "description").startswith(f"A what-if. Supposed, not played: {white} beats {black}.")
        assert f" {percent(favourite)} (now " in tag(shared, "description")
        await get(tag(shared, "image"))
        assert f"Supposed, not played: {white} beats {black}." in " ".join(drawn) and percent(favourite) in drawn

        overtaken = views.Tokens(CUP).of(Place(0), Result.DRAW)
        assert tag(await get(f"/e/cup?what_if={overtaken}"), "title") == "Test Masters"
        for name in ("_pages", "_pictures"):
            monkeypatch.setattr(shared_what_ifs, name, bounded.BoundedCache(1, most_made=0))
        assert (await get(tag(shared, "image"))).status_code == 429
        assert (await get(f"/e/cup?what_if={token}")).status_code == 200

    listen(CUP, visit)


def preview(query):
    headers = [(b"host", b"site")]
    return site._preview(Request({"type": "http", "path": "/", "query_string": query, "headers": headers}))


def test_without_time_for_it_a_what_if_still_never_previews_as_the_real_odds(listen, monkeypatch):
    index = next(index for index, game in enumerate(CUP.tournament.games) if game.round == 4)
    result = "what_if=" + views.spelt(CUP.suppose(index, Result.WHITE_WINS), CUP)["what_if"]
    strength = "strength=Elm,+Eve%3D2820"
    labelled = (tags.card_of_a_what_if("Test Masters"), "")

    async def visit(get):
        for name in ("_pages", "_cards", "_found"):
            monkeypatch.setattr(shared_what_ifs, name, bounded.BoundedCache(1, most_made=0))
            shared = await get(f"/e/cup?{result}")
            assert [tag(shared, part) for part in ("title", "image", "url")] == ["A what-if · Test Masters", "", ""]
        assert tag(await get("/e/cup"), "title") == "Test Masters"
        for query in (result, strength, f"after=1&{strength}"):
            assert await preview(f"event=cup&{query}".encode()) == labelled
        for query in (strength, f"{result}&{strength}"):
            assert (await get(f"/e/cup.png?{query}")).status_code == 429

        on_its_way = page_cache.Absent("Soon.", card=tags.Card("Test Masters"))
        monkeypatch.setattr(listener, "latest", AsyncMock(return_value=on_its_way))
        assert await preview(f"event=cup&{result}".encode()) == labelled
        assert await preview(b"event=cup&after=1") == (tags.Card("Test Masters"), "")

    listen(CUP, visit)


def test_the_apps_address_previews_its_strength_and_spoils_no_look_back(listen, monkeypatch):
    drawn = []
    monkeypatch.setattr(Canvas, "write", lambda self, at, words, *rest: drawn.append(words))

    async def visit(get):
        card, picture = await preview(b"event=cup&strength=Elm,+Eve%3D2820")
        assert card.title == "What if Elm plays at 2820? · Test Masters"
        await get(picture)
        assert "Supposed strength: Elm plays at 2820" in " ".join(drawn)
        assert await preview(b"event=cup&strength=Nobody%3D2820&after=99") == await preview(b"event=cup")
        assert await preview(b"event=cup&after=1") == (tags.card_without_odds(CUP.after_round(1)), "")

    listen(CUP, visit)


def in_play(event, round):
    """The event with every board of this round under way, and a middlegame on each."""
    event = event.after_round(round - 1)
    begun = {"begun": True, "evaluation": 30, "ply": 30}
    playing = set()
    all_games = list(event.games)
    for index, game in enumerate(all_games):
        if game.round == round and playing.isdisjoint(game.pair):
            playing |= set(game.pair)
            boards = tuple(replace(board, **begun) for board in game.boards)
            all_games[index] = replace(game, boards=boards) if boards else replace(game, **begun)
    return replace(event, games=tuple(all_games))


def middlegame(seed):
    rng = random.Random(seed)
    board = chess.Board()
    while board.ply() < 30 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    address = f"https://lichess.org/broadcast/-/-/{rng.getrandbits(32):08x}/{rng.getrandbits(32):08x}"
    return Position(board.fen(), 30, "15... Nf6", (1, 18), rng.random() * 5000, rng.random() * 5000, address)


@pytest.mark.parametrize(
    ("file", "round", "boards"),
    [
        ("events/grand_swiss_2025_lichess.pgn", 7, 58),
        ("teams/olympiad_2024.pgn", 7, 48),
        ("events/world_cup_2025_chessforge.pgn", 1, 78),
    ],
)
def test_the_page_of_a_large_event_in_play_is_sent_in_under_100_kb(corpus, file, round, boards):
    event = in_play(read_tournament([Source(file, (corpus / "data" / file).read_bytes())]).tournament, round)
    view = whole_view(Scenario(event, Settings(simulations=500)))
    places = [Place(index, board) for index in view.live_chances for board in range(len(event.games[index].boards))]
    places = places or [Place(index) for index in view.live_chances]
    view = replace(view, positions={place: middlegame(seed) for seed, place in enumerate(places)})
    text = page.served(tags.card_of(view), "", page.body(view, "cup", ""), "", "first")
    assert text.count('class="diagram"') >= boards
    assert len(Reply.of(text.encode(), HTML).compressed) < 100_000 - ROOM_FOR_THE_REST


def test_a_what_ifs_change_is_never_said_to_count_from_an_episode():
    real = replace(whole_view(CUP), since=Mock(words="episode 2"))
    supposed = event_views.supposing(real, CUP.suppose(real.joint.games[0], Result.WHITE_WINS))
    assert real.change_note.endswith("since episode 2.") and supposed.change_note.endswith("from the what-ifs.")
