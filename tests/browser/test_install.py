"""The built package, run from outside the checkout. Its dependencies are this environment's."""

import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from pages.components.frame import PAGES
from scripts import serving
from scripts.corpus import ROOT
from tests.browser.actions import settle, sideways_scroll


def test_the_wheel_is_one_package_that_serves_every_page(tmp_path, phone):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    files = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in files if ".dist-info" not in name} == {"kibitz"}
    assert not any("secrets" in name for name in files)
    site = tmp_path / "site"
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-deps",
            "--no-index",
            "--no-compile",
            "--target",
            site,
            wheel,
        ],
        check=True,
    )
    with serving.app({"PYTHONPATH": str(site)}, [site / "bin/kibitz"], tmp_path) as server:
        page = phone(server.url)
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(253, 252, 249)")
        for title in PAGES.values():
            page.get_by_role("link", name=title, exact=True).first.click()
            expect(page).to_have_title(f"{title} · Kibitz")
            expect(page.locator("p.lead").first).to_be_visible()
            settle(page)
            assert sideways_scroll(page) == 0, title
        assert "Traceback" not in server.log.read_text()
        assert "deprecat" not in server.log.read_text().lower()
