import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from core import limits
from core.errors import InputError
from core.readers import Options
from core.services.lichess import Client, reference
from core.sharing import following
from core.sharing.following import Follower, Followers
from tests.helpers import pgn, round_robin
from tests.services import stand_in
from tests.services.stand_in import TOKEN, TOUR


@pytest.fixture
def lichess():
    with stand_in.lichess(pgn(round_robin(played=1))) as server:
        yield server


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(following, "PAUSE_SECONDS", 0)


def follower(server, broadcast=TOUR, token=TOKEN, seconds=10):
    return Follower(Client(server.url, token, seconds), broadcast, Options())


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        ("https://lichess.org/broadcast/fide-candidates/AbCd1234#players", "AbCd1234"),
        ("lichess.org/broadcast/name/round-1/AbCd1234", "round-AbCd1234"),
        ("https://lichess.org/broadcast/name/tiebreak/AbCd1234/GameId12", "round-AbCd1234"),
        ("http://127.0.0.1:1/broadcast/x/AbCd1234?y=/../z", "AbCd1234"),
    ],
)
def test_only_the_id_is_taken(pasted, kept):
    assert reference(pasted) == kept


@pytest.mark.parametrize("pasted", ["", "https://lichess.org/AbCd1234", "../../account", "/broadcast/x/..%2f..x"])
def test_other_addresses_are_refused(pasted):
    with pytest.raises(InputError, match="not the address"):
        reference(pasted)


def test_one_fetch_serves_all_visitors_and_none_follows_without_them(lichess):
    followers = Followers(Client(lichess.url, TOKEN))
    with ThreadPoolExecutor(8) as visitors:
        feeds = list(visitors.map(lambda _: followers.of("round-Round001", Options()).look(10), range(20)))
    assert {feed.reading.tournament.last_round for feed in feeds} == {1}
    time.sleep(0.1)
    assert lichess.requests == [f"/api/broadcast/{path}" for path in ("-/-/Round001", TOUR, f"{TOUR}.pgn")]


def test_later_fetches_take_only_rounds_that_changed(lichess, eager):
    lichess.tours[0].rewind(1)
    watched = follower(lichess)
    watched.look(10)
    lichess.tours[0].round(1).finish()
    lichess.requests.clear()
    assert watched.look(10).reading.tournament.last_round == 1
    assert f"/api/broadcast/{TOUR}.pgn" not in lichess.requests


@pytest.mark.parametrize(
    ("failure", "reason"),
    [
        (401, "KIBITZ_LICHESS_TOKEN"),
        (404, "no such"),
        (429, "pause"),
        (302, "status 302"),
        ("stall", "in time"),
        ("cut", "cut off"),
    ],
)
def test_a_failure_keeps_the_last_good_state(lichess, eager, failure, reason):
    watched = follower(lichess, seconds=1.5)
    good = watched.look(10)
    lichess.failure = failure
    feed = watched.look(10)
    assert (feed.reading, feed.fetched) == (good.reading, good.fetched)
    assert good.reading and reason in feed.trouble and TOKEN not in feed.trouble
    lichess.failure, asked = None, len(lichess.requests)
    assert bool(watched.look(10).trouble) == (len(lichess.requests) == asked) == (failure == 429)
    assert "/elsewhere" not in lichess.requests


def test_a_reply_past_the_limit(lichess, monkeypatch):
    monkeypatch.setattr(limits, "REPLY_BYTES", 500)
    assert "past the limit" in follower(lichess).look(10).trouble
