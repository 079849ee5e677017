"""Take the README's picture: the first screen of the demo's report. It needs Chromium or Chrome on the PATH."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from streamclust.cli.main import app

browser = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    app(["demo", "-o", f"{scratch}/demo"], standalone_mode=False)
    page = playwright.chromium.launch(
        executable_path=browser, args=["--disable-background-networking"]
    ).new_page(viewport={"width": 1200, "height": 860})
    page.goto(Path(scratch, "demo", "report.html").as_uri())
    page.screenshot(path=Path(__file__).parent.parent / "nbs" / "demo.png")
