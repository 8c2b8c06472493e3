"""Regenerates the README's screenshot."""

from . import serving
from .corpus import ROOT

if __name__ == "__main__":
    with serving.app() as server, serving.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 815})
        page.goto(server.url)
        page.locator(".race").wait_for()
        page.screenshot(path=ROOT / "docs/screenshot.png")
