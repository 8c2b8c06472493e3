import re
import sqlite3
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psutil
import pytest
import sqlalchemy as sql

from core.errors import InputError
from core.odds.scenario import Scenario
from core.publishing import drafts
from core.publishing.content import Broadcast
from core.publishing.store import TABLES, Conflict, Store
from scripts import serving
from scripts.corpus import ROOT
from scripts.visitor import view, visitor
from tests import servers
from tests.helpers import round_robin
from tests.publishing.samples import SCENARIO

FIRST, SECOND = Scenario(round_robin(played=1)), Scenario(round_robin(played=2))


@pytest.fixture(scope="module")
def postgres():
    with servers.postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    return request.getfixturevalue("postgres") if request.param == "postgres" else f"sqlite:///{tmp_path}/new/events.db"


@pytest.fixture
def name():
    return uuid.uuid4().hex


def test_of_simultaneous_edits_one_wins_and_the_others_are_told(url, name):
    def edit(_):
        try:
            return Store(url).publish(name, FIRST, 0)
        except Conflict:
            return 0

    with ThreadPoolExecutor(4) as hosts:
        assert sorted(hosts.map(edit, range(4))) == [0, 0, 0, 1]


def test_every_version_is_kept(url, name):
    store = Store(url)
    for after, event in enumerate((SCENARIO, Broadcast("AbCd1234"))):
        store.publish(name.upper(), event, after, "'; DROP TABLE kibitz_versions; --")
    store.set_home(name)
    assert [store.content(name, version.number) for version in store.versions(name)] == [
        Broadcast("AbCd1234"),
        SCENARIO,
    ]
    assert (store.home(), name in store.names()) == (name, True)


def test_unpublishing_adds_a_version_and_keeps_the_others(url, name):
    store = Store(url)
    store.unpublish(name, store.publish(name, FIRST, 0))
    assert [version.unpublishes for version in store.versions(name)] == [True, False]
    assert store.newest_versions()[name] == store.versions(name)[0]
    assert store.content(name, 1) == FIRST
    with pytest.raises(Conflict):
        store.publish(name, SECOND, 1)


def test_a_table_that_an_older_database_lacks_reads_as_empty_until_a_write_makes_it(url, name):
    store = Store(url)
    store.publish(name, FIRST, 0)
    later = sql.Table(f"later_{name}", TABLES, sql.Column("number", sql.Integer))
    try:
        assert store.read(sql.select(later.c.number)) == []
        store.write(lambda connection: connection.execute(later.insert().values(number=7)))
        assert store.read(sql.select(later.c.number)) == [(7,)]
    finally:
        TABLES.remove(later)


def test_a_draft_is_kept_until_discarded_and_a_damaged_one_is_left_out(url, name):
    store = Store(url)
    store.set_fact("draft damaged", "{")
    key = drafts.new_key()
    drafts.save(store, key, name, 3, "After round 1", FIRST)
    (draft,) = drafts.kept(store)
    assert (draft.key, draft.name, draft.after, draft.content()) == (key, name, 3, FIRST)
    drafts.discard(store, key)
    assert drafts.kept(store) == []


@pytest.mark.parametrize("column", ["saved", "note", "content"])
@pytest.mark.parametrize("value", ["''", "'x'", "x'ff00'", "CAST(x'ff' AS TEXT)"])
def test_a_damaged_cell_spoils_no_more_than_itself(tmp_path, column, value):
    store = Store(f"sqlite:///{tmp_path}/events.db")
    store.publish("cup", SECOND, store.publish("cup", FIRST, 0))
    with closing(sqlite3.connect(tmp_path / "events.db", isolation_level=None)) as connection:
        connection.execute(f"UPDATE kibitz_versions SET {column} = {value} WHERE number = 2")
    damaged, _ = store.versions("cup")
    assert (damaged.saved is None) == (column == "saved")
    assert isinstance(damaged.note, str)
    assert store.content("cup", 1) == FIRST
    if column == "content":
        with pytest.raises(InputError, match="Version 2 of “cup” cannot be opened"):
            store.content("cup", 2)
    else:
        assert store.content("cup", 2) == SECOND


def test_a_kill_during_a_publish_leaves_whole_versions(url, name):
    script = (
        "from tests.publishing.test_store import *\n"
        f"for after in range(10**6): print(Store({url!r}).publish({name!r}, (SECOND, FIRST)[after % 2 == 0], "
        "after), flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        time.sleep(0.2)
        writer.kill()
        confirmed = len(writer.stdout.readlines()) + 1
    store = Store(url)
    last = store.versions(name)[0].number
    assert last in (confirmed, confirmed + 1)
    assert store.content(name, last) == (SECOND, FIRST)[last % 2]
    assert store.publish(name, FIRST, last) == last + 1


def test_reading_creates_nothing(tmp_path):
    assert Store(f"sqlite:///{tmp_path}/a/events.db").names() == []
    assert not any(tmp_path.iterdir())


def test_an_unreachable_database_does_not_give_its_password_away():
    with pytest.raises(InputError, match="cannot be used") as error:
        Store(f"postgresql://me:hunter2@127.0.0.1:{serving.free_port()}/x").names()
    assert "hunter2" not in str(error.value)


def test_two_replicas_behind_nginx_serve_one_event(postgres, name):
    Store(postgres).publish(name, FIRST, 0)
    settings = {"KIBITZ_DATABASE_URL": postgres}
    with serving.app(settings) as one, serving.app(settings) as other, servers.nginx([one, other]) as proxy:

        def visit(number):
            with visitor(proxy.port, f"kibitz_visitor={number}") as socket:
                after_any_estimate = view(socket, f"event={name}").partition('class="lead"')[2]
                table = re.search("<table.*</table>", after_any_estimate)[0]
                counts = [
                    sum(
                        c.status == "ESTABLISHED" and c.laddr.port == r.port
                        for c in psutil.Process(r.pid).net_connections()
                    )
                    for r in (one, other)
                ]
            time.sleep(0.05)
            return counts.index(max(counts)), table

        visits = [visit(number) for number in range(14)]
        assert {replica for replica, _ in visits} == {0, 1}
        assert len({table for _, table in visits}) == 1 and "Birch" in visits[0][1]
        assert [visit(number) for number in range(4)] == visits[:4]

        home = httpx.get(proxy.url, trust_env=False, timeout=60)
        script = f"{proxy.url}/{re.search(r'static/js/index[^ ]*js', home.text)[0]}"
        for encoding in ("zstd", "gzip"):  # A browser that lacks one must not get the other's cached copy.
            headers = {"Accept-Encoding": encoding}
            *_, again = (httpx.get(script, headers=headers, trust_env=False, timeout=60) for _ in range(2))
            assert (again.headers["Content-Encoding"], again.headers["X-Cache"]) == (encoding, "HIT")
        assert "kibitz_visitor" in home.cookies
