"""The report in a real browser, and the plots."""

import shutil

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import streamclust as sc

HOSTILE = "<img src=x onerror=alert(1)> </script><script>alert(2)</script> $x^$"


@pytest.fixture
def page():
    browser = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if browser is None:
        pytest.skip("needs Chromium or Chrome on the PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=browser, args=["--disable-background-networking"]
        ).new_page()
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith("http") and problems.append(request.url))
        yield page
    assert problems == []


def test_search_sort_and_click_through(command, page, wire, tmp_path):
    table = wire.table.assign(text=f"{HOSTILE} " + wire.table.text, desk=HOSTILE)
    table.to_csv(tmp_path / "<b>.csv", index=False)
    out = tmp_path / "out"
    assert command("cluster", tmp_path / "<b>.csv", "-o", out, "--by", "desk", "--stability")[0] == 0
    command("rename", out, 0, HOSTILE)
    topics, events = pd.read_csv(out / "topics.csv"), pd.read_csv(out / "events.csv")
    assert set(pd.read_csv(out / "timeline.csv").desk) == {HOSTILE}
    page.goto((out / "report.html").as_uri())
    names = page.locator("#rows td:nth-child(2)")
    assert names.all_inner_texts() == topics.name.tolist() and page.title() == "Topics in <b>.csv"
    assert HOSTILE[:30] in page.locator("#overview").text_content()
    assert page.locator("body img, h1 b").count() == 0
    page.click("[data-sort=size]")
    assert [int(size) for size in page.locator("#rows .number").all_inner_texts()] == sorted(topics["size"])
    page.fill("#search", "PELOTON")
    assert names.count() == 1
    names.click()
    cycling = topics[topics.words.str.contains("peloton")].iloc[0]
    detail = page.inner_text("#detail")
    assert detail.startswith(cycling["name"])
    assert page.locator("blockquote").first.inner_text().startswith(HOSTILE)
    assert all(name in detail for name in events.name[events.topic == cycling.topic]) and "By desk" in detail
    page.locator("#overview .nsewdrag").click(position={"x": 50, "y": 8})
    assert page.inner_text("#detail h2") == page.locator("#overview .ytick").last.text_content().replace(
        "…", ""
    ) or (page.inner_text("#detail h2") == HOSTILE)
    assert "granularity" in page.locator("#settings").text_content()


def test_without_quotes_or_times(command, page, wire, wire_file, tmp_path):
    command("cluster", wire_file, "-o", tmp_path / "out", "--no-quotes", "--time", "none", "--stability")
    source = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert not any(text[:50] in source for text in wire.texts) and len(source) < 6e6
    page.goto((tmp_path / "out" / "report.html").as_uri())
    assert page.locator("#rows tr").count() > 3 and not page.is_visible("#overview")
    assert "stability" in page.inner_text("#detail")


@pytest.mark.parametrize("k", [1, 5, 200])
def test_plots_take_axes_and_stay_legible(wire, k):
    model = sc.StreamClustering(k).fit(wire).rename(0, HOSTILE[-20:])
    for draw in (sc.plot_timeline, sc.plot_map, lambda model, ax: sc.plot_bursts(model.bursts_, ax)):
        figure, axes = plt.subplots(figsize=(9, 8))
        assert draw(model, axes) is axes
        figure.canvas.draw()
        boxes = [label.get_window_extent() for label in (axes.texts or axes.get_yticklabels())]
        assert boxes and all(box.count_overlaps(boxes) == 1 for box in boxes)
        plt.close(figure)
