"""The app as others get it: from a wheel, from git, and from `requirements.txt` alone."""

import datetime
import json
import shutil
import subprocess
import sys
import zipfile
from importlib import metadata

import httpx
import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from playwright.sync_api import expect

from core.odds import Settings
from core.odds.scenario import Scenario
from core.publishing import links
from core.publishing.store import Store
from core.tournament import Format, Game, Player, Tournament
from pages.backend.routes import site as site_routes
from pages.ui.kit.navigation import PAGES
from scripts import serving
from scripts.corpus import ROOT
from scripts.visitor import view, visitor
from tests.browser.actions import go, settle, sideways_scroll
from tests.helpers import round_robin
from tests.publishing.samples import FOLDER, store_of
from tests.publishing.samples_3 import LISTENERS_TOKEN


@pytest.fixture(scope="module")
def requirements(tmp_path_factory):
    """A folder of only what `requirements.txt` brings, linked from this environment so that nothing is fetched."""
    site, seen = tmp_path_factory.mktemp("site-packages"), set()
    listed = map(Requirement, (ROOT / "requirements.txt").read_text().splitlines())
    wanted = [requirement for requirement in listed if not requirement.marker or requirement.marker.evaluate()]
    for requirement in wanted:
        if (key := (requirement.name, *requirement.extras)) not in seen:
            seen.add(key)
            package, extras = metadata.distribution(requirement.name), {"", *requirement.extras}
            needs = map(Requirement, package.requires or [])
            wanted += [
                need for need in needs if not need.marker or any(need.marker.evaluate({"extra": e}) for e in extras)
            ]
            for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                if not (site / top).exists():
                    (site / top).symlink_to(package.locate_file(top))
    assert not (site / "pytest").exists()
    return site


def install(target, site):
    options = ("-q", "--no-deps", "--no-index", "--no-build-isolation", "--no-compile")
    subprocess.run([sys.executable, "-m", "pip", "install", *options, "--target", site, target], check=True)


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def visit_every_page(page, server):
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(252, 250, 244)")
    for title in PAGES.values():
        go(page, title)
        expect(page).to_have_title(f"{title} · Kibitz")
        settle(page)
        expect(page.locator("p.lead").first).to_be_visible()
        assert sideways_scroll(page) == 0, title
        expect(page.locator('[data-testid="stPlotlyChart"]:not([aria-label]):not(:has([aria-label]))')).to_have_count(0)
    assert "Traceback" not in server.log.read_text()
    assert "deprecat" not in server.log.read_text().lower()


def masters_at_play():
    """Its odds need the table of players, their draws, and the coefficients for games to come and in progress."""
    players = (Player("Carlsen, Magnus", 2835, fide_id="1503014"), Player("Caruana, Fabiano", 2792, fide_id="2020009"))
    games = (Game(1, 0, 1, evaluation=150, ply=40), Game(2, 1, 0))
    match = Tournament("Masters", players, games, 2, Format.MATCH, date=datetime.date(2024, 6, 1))
    return Scenario(match, Settings(simulations=1000))


# An address for each of the listener's routes, and a part of its answer. `cup` is in release 3's database.
ADDRESSES = {
    "/e": b"Sixty-Four",
    "/e/": b"Sixty-Four",
    "/e/_show/logo.png": b"\x89PNG",
    "/e/_show/card.png": b"\x89PNG",
    "/e/masters": b"Carlsen",
    "/e/masters/": b"Carlsen",
    "/e/masters.png": b"\x89PNG",
    "/e/masters.json": b"Carlsen",
    "/e/masters/overlay": b"Carlsen",
    "/e/masters/method": b"How these odds are made",
    "/e/cup/what-ifs.json": b"{",
    "/e/cup/players": b"Dogwood",
    "/e/cup/players/birch-ben": b"Birch",
    "/e/cup/players/birch-ben.json": b"Birch",
    "/e/cup/episodes/1": b"69% chance",
    "/e/cup/episodes/1/": b"69% chance",
    "/e/cup/episodes/1.png": b"\x89PNG",
    "/e/cup/picks.json": b"Yan",
    "/e/cup/entry.json": b"1st of 4",
    "/preview.png": b"\x89PNG",
}


def test_every_route_has_an_address():
    routes = site_routes.routes()
    reached = {next(route.path for route in routes if route.path_regex.match(path)) for path in ADDRESSES}
    assert reached == {route.path for route in routes}


def fetch_every_route(server):
    headers = {"Kibitz-Token": LISTENERS_TOKEN}
    with httpx.Client(
        base_url=server.url, headers=headers, follow_redirects=True, trust_env=False, timeout=60
    ) as client:
        figures = client.get("/e/masters.json").json()
        assert [player["federation"] for player in figures["players"]] == ["NOR", "USA"]
        assert [game["evaluation"] for game in figures["live"]] == [150]
        for path, part in ADDRESSES.items():
            query = {"t": links.pack(masters_at_play())} if path == "/preview.png" else None
            assert part in client.get(path, params=query).raise_for_status().content, path
        assert client.get("/e/nothing").status_code == 404


def test_a_wheel_and_git_give_one_package_that_serves_every_page_and_route(tmp_path, phone):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name: archive.read(name) for name in archive.namelist() if ".dist-info" not in name}
    copy = shutil.copytree(
        ROOT,
        tmp_path / "copy",
        ignore=shutil.ignore_patterns(".git", ".venv", ".tools", ".*_cache", "__pycache__", ".DS_Store"),
    )
    (copy / ".streamlit/secrets.toml").write_text('KIBITZ_HOST_PASSWORD = "never shipped"')
    for words in (
        ["init"],
        ["add", "--all", "--force"],
        ["-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Test"],
    ):
        subprocess.run(["git", *words], cwd=copy, check=True, capture_output=True)
    site = tmp_path / "site"
    install(f"git+file://{copy}", site)
    assert shipped == {f"kibitz/{name}": content for name, content in files_in(site / "kibitz").items()}
    for folder in ("core", "pages"):  # With their data, scripts and styles.
        assert files_in(site / "kibitz" / folder).keys() == files_in(copy / folder).keys()
    assert not (site / "kibitz/.streamlit/secrets.toml").exists()

    store_of(FOLDER / "events-3.sql", tmp_path).set_home(None)
    settings = {
        "PYTHONPATH": str(site),
        "KIBITZ_DATABASE_URL": f"sqlite:///{tmp_path}/events-3.db",
        "KIBITZ_EVENTS": json.dumps({"masters": links.pack(masters_at_play())}),
    }
    with serving.app(settings, [site / "bin/kibitz"], tmp_path) as server:
        page = phone(server.url)
        settle(page)
        fetch_every_route(server)
        with visitor(server.port) as socket:
            assert "Carlsen" in view(socket, "event=masters", "embed")
            assert "Publish" in view(socket, "", "publish")
        visit_every_page(page, server)


def test_app_py_works_alone_on_the_requirements_and_a_pinned_name_outlives_the_database(requirements, tmp_path, phone):
    pinned, database = Scenario(round_robin(played=1)), tmp_path / "events.db"
    Store(f"sqlite:///{database}").publish("cup", Scenario(round_robin(played=2)), 0)
    settings = {
        "PYTHONPATH": str(requirements),
        "KIBITZ_DATABASE_URL": f"sqlite:///{database}",
        "KIBITZ_EVENTS": json.dumps({"cup": links.pack(pinned)}),
    }
    with serving.app(settings, [sys.executable, "-S", *serving.APP_ALONE[1:]]) as server:
        page = phone(f"{server.url}/?event=cup")
        expect(page.get_by_text("After round 2 of 3")).to_be_visible()
        database.unlink()
        with visitor(server.port) as socket:
            for name in PAGES:
                assert 'class="lead"' in view(socket, "event=cup", name), name
        assert "Traceback" not in server.log.read_text()
        expect(phone(f"{server.url}/?event=cup").get_by_text("After round 1 of 3")).to_be_visible()
