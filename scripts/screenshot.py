"""Regenerates the README's screenshot: the example's last round, paused on its first moment."""

import io

from PIL import Image

from . import serving
from .corpus import ROOT

_COLOURS = 128  # Few enough for a small file, and enough for smooth letters.

if __name__ == "__main__":
    with serving.app({"KIBITZ_EXAMPLE": ""}) as server, serving.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 935})
        page.goto(server.url)
        page.get_by_role("button", name="Watch the last round").click()
        page.get_by_role("button", name="Next moment").click()
        page.get_by_role("link", name="in the game").wait_for()
        page.locator('[data-test-script-state="notRunning"]').wait_for()
        page.mouse.move(0, 0)
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        picture.quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(ROOT / "docs/screenshot.png", optimize=True)
