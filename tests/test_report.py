"""The report, used in a real browser as its readers use it. The oracle is the CSV files beside it."""

import html
import json
import re
import shutil
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

import streamclust as sc
from streamclust.cli.main import app
from streamclust.evaluate.trends import grouped_cells, trends_of
from streamclust.models.base import TopicModel
from streamclust.present import pagedata, sample

HOSTILE = "<img src=x onerror=alert(1)> </script><script>alert(2)</script> $data"
ZONE = "America/New_York"
ENDING = "and so the long document ends"
PRIVATE = "a column that is nobody's business"


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("needs Chromium or Chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    """A page whose reader is far from the report's time zone. Any error, dialog or request fails the test."""
    page = browser.new_page(viewport={"width": 1280, "height": 800}, timezone_id="Asia/Tokyo")
    problems = []
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith("http") and problems.append(request.url))
    yield page
    page.close()
    assert problems == []


def run(*arguments):
    app([str(argument) for argument in arguments], standalone_mode=False)


def read_result(out):
    tables = {path.stem: pd.read_csv(path) for path in out.glob("*.csv")}
    tables["rows"] = pd.read_parquet(out / "rows.parquet")
    return SimpleNamespace(url=(out / "report.html").as_uri(), path=out / "report.html", **tables)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    """Two months of news, split by desk, and then a day that brings a story of its own."""
    folder = tmp_path_factory.mktemp("report")
    table = sc.newswire().table.sort_values("time", ignore_index=True)
    table["time"] = table.time.dt.tz_localize(None)
    table["desk"] = np.random.default_rng(0).choice(
        [HOSTILE, "North", "South"], len(table), p=[0.2, 0.5, 0.3]
    )
    table.loc[table.label == "cycling", "text"] += " Erdoğan &amp; a tariff, a bag."
    table.loc[table.label == "courts", "text"] += f" {HOSTILE}"
    table.loc[table.label == "floods", "text"] = table.text.str.repeat(8) + f" {ENDING}"
    table.loc[::100, "text"] = ""
    table.loc[7::150, "time"] = pd.NaT
    table = table[["time", "text", "desk"]].assign(remark=PRIVATE)
    story = [
        f"Volcano erupts and lava and ash cover the island {place}" for place in table.text[1].split()[:12]
    ]
    today = pd.DataFrame({"time": pd.date_range("2024-03-01 09:00", periods=12, freq="7min"), "text": story})
    table.to_csv(folder / "<b>.csv", index=False)
    today.assign(desk="North").to_csv(folder / "today.csv", index=False)
    reading = ["--text", "text", "--timezone", ZONE, "--window", "1d", "--by", "desk"]
    run("cluster", folder / "<b>.csv", "-o", folder / "out", *reading)
    run("update", folder / "out", folder / "today.csv")
    run("rename", folder / "out", 0, HOSTILE)
    found = read_result(folder / "out")
    found.documents["time"] = pd.to_datetime(found.documents.time)
    return found


def visit(page, result, address=""):
    page.goto("about:blank")
    page.goto(f"{result.url}#{address}")


def go(page, address):
    """Change the view without loading the file again."""
    page.evaluate(
        """address => new Promise(done => {
            if (location.hash.slice(1) === address) done();
            addEventListener("hashchange", done, {once: true});
            location.hash = address;
        })""",
        address,
    )


def unfold(page):
    while (buttons := page.locator("button.more:visible")).count():
        buttons.first.click()


def items(page, selector):
    """The texts of the cells of each row or item, by the number in its first link."""
    found = page.locator(selector).evaluate_all(
        "rows => rows.map(row => [row.querySelector('a').hash, [...row.children].map(cell => cell.innerText)])"
    )
    return {int(re.search(r"id=(\d+)", link)[1]): cells for link, cells in found}


def bars(page):
    return page.evaluate(
        "Chart.getChart(document.querySelector('.chart canvas')).data.datasets.map(set => set.data)"
    )


def percent(share):
    return pytest.approx(100 * share, abs=0.0501)


def value(text):
    return float(re.search(r"[-+]?[\d,.]+", text.replace("−", "-"))[0].replace(",", ""))


def day(time):
    time = pd.Timestamp(str(time)[:19])
    return f"{time.day} {time:%b %Y}"


def per_day(documents):
    counts = documents.time.dt.normalize().value_counts()
    return counts.reindex(pd.date_range("2024-01-01", "2024-03-01"), fill_value=0)


def views(result):
    event = result.events.event.iloc[0]
    sections = [
        "overview",
        "topics",
        "events",
        "dates",
        "trends",
        "groups",
        "about",
        "search&q=river",
        "theme&id=0",
    ]
    inner = ["topic&id=0", f"event&id={event}", "dates&from=2024-02-01&to=2024-02-29", "groups&of=topic-1"]
    return [f"view={view}" for view in sections + inner]


def test_topics_equal_the_csv_files(page, result):
    visit(page, result, "view=topics")
    rows = items(page, "table.topics tbody tr")
    assert sorted(rows) == result.topics.topic.tolist()
    assert f"{len(result.documents):,} documents" in page.inner_text("#scope")
    for topic in result.topics.itertuples():
        name, size, share, peak = rows[topic.topic]
        assert name.startswith(f"{topic.name}\n{topic.words}")
        assert (value(size), value(share)) == (topic.size, percent(topic.size / len(result.documents)))
        go(page, f"view=topic&id={topic.topic}")
        counts = per_day(result.documents[result.documents.topic == topic.topic])
        assert bars(page) == [counts.tolist()]
        assert peak == day(counts.idxmax()) == day(topic.peak)
        assert f"{topic.size:,} documents" in page.inner_text("h2 + .facts")
        assert (f"{topic.distinct} without copies" in page.inner_text("h2 + .facts")) == (
            topic.distinct < topic.size
        )


def test_the_first_screen(page, result):
    visit(page, result)
    rows = items(page, "ol.ranked > li")
    themes = result.themes.sort_values(["leftovers", "size"], ascending=[True, False], kind="stable")
    assert list(rows) == themes.theme.tolist() and len(themes) < len(result.topics)
    for theme in themes.itertuples():
        name, numbers = rows[theme.theme][:2]
        assert [name, *map(value, numbers.split())] == [theme.name, percent(theme.share), theme.size]
    assert np.sum(bars(page), axis=0).tolist() == per_day(result.documents).tolist()
    heaviest = items(page, "section:has(> h3:text('Heaviest events')) li")
    assert list(heaviest) == result.events.nlargest(3, "weight").event.tolist()
    assert "It added 12 documents" in page.inner_text(".latest")
    for heading in ("What changed", "Themes, by share", "Heaviest events", "Growing since"):
        expect(page.locator("h3", has_text=heading)).to_be_in_viewport()
    page.click("ol.ranked .headline a")
    expect(page.locator("h2")).to_have_text(themes.name.iloc[0])
    inside = result.topics.topic[result.topics.theme == themes.theme.iloc[0]]
    assert sorted(items(page, "table.topics tbody tr")) == inside.tolist()


def test_trends_equal_the_librarys(page, result):
    cells = grouped_cells(result.documents.topic, result.rows.window, result.documents.desk)
    table = trends_of(sc.load(result.path.parent), cells)
    sure = table[table.group.isna() & (table.level == "topic") & table.verdict.isin(["up", "down"])]
    visit(page, result, "view=trends")
    unfold(page)
    rows = items(page, "table:is(.growing, .shrinking) tbody tr:has(a[href*='view=topic'])")
    assert sorted(rows) == sorted(sure.topic) and len(sure)
    assert page.locator("h2").last.inner_text() == f"Trends since {day(table.since[0])}"
    for trend in sure.itertuples():
        shown = [
            value(word)
            for word in " ".join(rows[trend.topic][1:]).replace("<0.1", "0").split()
            if word != "to"
        ]
        sides = [percent(trend.before), trend.count_before, percent(trend.after), trend.count_after]
        assert shown == sides + [percent(share) for share in (trend.change, trend.low, trend.high)]


def test_alerts_equal_the_csv_file(page, result):
    visit(page, result)
    shown = [item.locator("> p").all_inner_texts() for item in page.locator(".latest li").all()]
    assert shown and "olcano" in shown[0][1]
    for (when, title, facts), alert in zip(shown, result.alerts[:3].itertuples(), strict=True):
        expected = value(facts.split("against")[1].replace("under 0.1", "0"))
        assert (title, value(facts), expected) == (
            alert.title,
            alert.observed,
            pytest.approx(alert.expected, abs=0.0501),
        )
        assert day(alert.time) in when
    page.click(".latest .headline a")
    expect(page.locator("blockquote").first).to_contain_text("Volcano erupts")


def test_an_alert_is_no_quotation_without_quotes(page, wire, tmp_path):
    secret = "Volcano erupts and lava covers the island, ring 482913"
    times = wire.times.max() + pd.to_timedelta(np.arange(12) + 1500, "min")
    model = sc.StreamClustering().fit(wire)
    model.partial_fit(
        [f"{secret} {word}" for word in sorted(set(wire.texts[0].split()))[:10]], times=times[:10]
    )
    written(page, tmp_path, model, quotes=False)
    assert page.locator(".latest li").count() == min(len(model.alerts_), 3) > 0
    assert not re.search("482913|lava covers the island", (tmp_path / "report.html").read_text("utf-8"))


def test_a_week_of_hours_peaks_on_its_tallest_bar(page, wire, tmp_path):
    stream = sc.Stream(wire.texts, wire.times.min() + (wire.times - wire.times.min()) / 8, window="1h")
    written(page, tmp_path, model := sc.StreamClustering().fit(stream), stream=stream)
    for topic in model.topics_.itertuples():
        go(page, f"view=topic&id={topic.topic}")
        assert f"busiest day: {day(topic.peak)}" in page.inner_text("h2 + .facts")
        assert np.argmax(bars(page)) == topic.peak.day - 1


def test_events_equal_the_csv_files(page, result):
    visit(page, result, "view=events")
    unfold(page)
    rows = items(page, "ol.events > li")
    assert sorted(rows) == result.events.event.tolist() and len(rows) > 5
    assert result.events.set_index("event").weight[list(rows)].is_monotonic_decreasing
    for event in result.events.itertuples():
        dates, title, facts = rows[event.event]
        size, weight = map(value, facts.split("·")[:2])
        assert (size, weight) == (event.size, pytest.approx(event.weight, abs=0.0501))
        assert title == html.unescape(event.title)
        dates = dates.split(" · ")[0]
        assert dates.endswith(day(event.end)) and value(dates) == value(day(event.start))


def test_groups_equal_the_csv_files(page, result):
    visit(page, result, "view=groups&rows=topics")
    sizes = result.documents.desk.value_counts()
    headings = page.locator("table.compared thead th").all_inner_texts()[1:]
    assert headings == [f"{desk}\n{size:,}" for desk, size in sizes.items()]
    shares = items(page, "table.compared tbody tr")
    page.click("#cells-counts")
    expect(page.locator("#cells-counts")).to_have_attribute("aria-pressed", "true")
    counts = items(page, "table.compared tbody tr")
    for row in result.topics_by.itertuples():
        column = 1 + sizes.index.get_loc(row.desk)
        assert (value(counts[row.topic][column]), value(shares[row.topic][column])) == (
            row.count,
            percent(row.share),
        )
    for measure, column in {"counts": "count", "shares": "share"}.items():
        go(page, f"view=groups&of=topic-1&per=day&as={measure}")
        lines, cells = bars(page), result.timeline.query("topic == 1")
        drawn = [lines[sizes.index.get_loc(cell.desk)][cell.window] for cell in cells.itertuples()]
        assert drawn == pytest.approx(cells[column].tolist())
        assert np.nansum(np.array(lines, float)) == pytest.approx(cells[column].sum())


def test_going_in_by_date(page, result):
    visit(page, result)
    page.click("nav >> text=Dates")
    page.click(".chips >> text=Feb 2024")
    expect(page.locator("h2")).to_have_text("Feb 2024")
    unfold(page)
    february = result.documents[result.documents.time.dt.month == 2]
    sizes = february.topic[february.topic >= 0].value_counts()
    rows = items(page, "table.topics tbody tr")
    assert {topic: (value(cells[1]), value(cells[2])) for topic, cells in rows.items()} == {
        topic: (size, percent(size / len(february))) for topic, size in sizes.items()
    }
    assert np.sum(bars(page), axis=0).tolist() == per_day(february)["2024-02"].tolist()
    during = result.events[(result.events.start < "2024-03") & (result.events.end >= "2024-02")]
    assert sorted(items(page, "ol.events > li")) == during.event.tolist()
    page.click("text=← Earlier")
    expect(page.locator("h2")).to_have_text("Jan 2024")
    page.select_option("#to", label="9 Jan 2024")
    expect(page.locator("h2")).to_have_text(re.compile(r"1\s*–\s*9 Jan 2024"))


def middle_of_bar(page, at):
    page.locator(".chart canvas").scroll_into_view_if_needed()
    return page.evaluate(
        """at => {
            const canvas = document.querySelector(".chart canvas"), box = canvas.getBoundingClientRect();
            return [box.x + Chart.getChart(canvas).getDatasetMeta(0).data[at].x, box.y + box.height / 2];
        }""",
        at,
    )


def test_a_bar_is_named_for_all_that_it_counts(page, result):
    visit(page, result, "view=topic&id=1&per=week")
    week = per_day(result.documents.query("topic == 1"))["2024-01-29":"2024-02-04"].sum()
    page.mouse.move(*middle_of_bar(page, 4))
    tooltip = """() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => {
        const {title, body} = Chart.getChart(document.querySelector(".chart canvas")).tooltip;
        done(`${title}: ${body[0].lines}`);
    })))"""
    assert re.match(rf"29 Jan\s*–\s*4 Feb 2024: {week} document", page.evaluate(tooltip))
    page.mouse.down()
    page.mouse.move(*middle_of_bar(page, 5))
    page.mouse.up()
    expect(page).to_have_url(re.compile("from=2024-01-29&to=2024-02-11"))


def test_from_the_front_page_to_whole_documents_and_back(page, result):
    visit(page, result)
    page.click("nav >> text=Topics")
    floods = result.documents[result.documents.text.str.endswith(ENDING, na=False)].query("event >= 0")
    event = result.events.set_index("event").loc[floods.event.mode()[0]]
    page.click(f"table.topics a[href$='id={event.topic}']")
    page.click(f"ol.events a[href='#view=event&id={event.name}']")
    expect(page.locator(".trail")).to_contain_text(f"Event {event.name}")
    for button in page.locator("button[aria-expanded]").all():
        button.click()
    shown = [item.locator("> *").all_text_contents() for item in page.locator("ol.documents > li").all()]
    rows = result.documents.loc[[value(cells[-1]) for cells in shown]]
    assert [cells[1] for cells in shown] == rows.text.tolist() and rows.text.str.len().max() > 700
    assert [cells[0] for cells in shown] == [f"{day(time)}, {time:%H:%M}" for time in rows.time]
    assert rows.time.is_monotonic_increasing and set(rows.event) == {event.name}
    assert ZONE in page.inner_text("#scope")
    text, link = page.inner_text("h2"), page.url
    page.go_back()
    expect(page.locator("h2")).to_have_text(result.topics.set_index("topic").name[event.topic])
    page.goto("about:blank")
    page.goto(link)
    assert page.inner_text("h2") == text
    go(page, "view=topic&id=9999")
    assert page.inner_text("h2") == "Not in this report"


@pytest.mark.parametrize(
    "typed", ["bags", "TARIFFS", "erdogan", "erdo", "the pelotons of my rider", "pelotonx"]
)
def test_search_as_people_type(page, result, typed):
    visit(page, result)
    page.locator("#search").press_sequentially(typed)
    expect(page.locator("h2")).to_have_text(f"Results for “{typed}”")
    cycling = result.documents.topic[result.documents.text.str.contains("Erdoğan", na=False)].mode()[0]
    assert page.locator(f"ol.events .headline a[href='#view=topic&id={cycling}']").count() == 1
    quoted = page.locator("blockquote").all_inner_texts()
    assert quoted and all("Erdoğan & a tariff" in text for text in quoted) and page.locator("mark").count()
    expect(page.locator("#search")).to_be_focused()
    page.go_back()
    expect(page.locator("ol.ranked")).to_be_visible()


def test_the_keyboard_and_sorting(page, result):
    visit(page, result, "view=topics")
    page.focus("#topics-peak")
    page.keyboard.press("Enter")
    expect(page.locator("table.topics [aria-sort]")).to_have_text("Busiest day")
    expect(page.locator("#topics-peak")).to_be_focused()
    rows = items(page, "table.topics tbody tr")
    assert pd.to_datetime([cells[-1] for cells in rows.values()]).is_monotonic_increasing
    page.evaluate("addEventListener('keydown', event => (window.cancelled ||= event.defaultPrevented))")
    for key in ("Tab", "ArrowDown", "Control+f", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(f"id={list(rows)[1]}$"))
    expect(page.locator("h2")).to_be_focused()
    assert page.evaluate("window.cancelled") is False


BROKEN_WORDS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [], range = new Range();
    while (walker.nextNode()) {
        if (walker.currentNode.parentElement.closest("script, option")) continue;
        for (const word of walker.currentNode.data.matchAll(/(?<!\\S)\\p{L}{2,16}(?=[\\s,]|$)/gu)) {
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


@pytest.mark.parametrize("width", [390, 820])
def test_narrow_screens(page, result, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, result)
    for view in views(result):
        go(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, view
        assert page.evaluate(BROKEN_WORDS) == [], view
        widths = page.locator(".columns > div").evaluate_all("sides => sides.map(side => side.offsetWidth)")
        assert min(widths, default=width) > 300, view


def test_every_view_is_accessible_and_text_stays_text(page, result):
    visit(page, result)
    assert page.title() == "Topics in <b>.csv"
    page.evaluate(Axe().axe_script)
    for view in views(result):
        go(page, view)
        faults = page.evaluate("axe.run({resultTypes: ['violations']}).then(found => found.violations)")
        assert [(view, fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []
        assert page.locator("body img, h1 b, main script, table:not(:has(thead th))").count() == 0
        assert not re.search(r"&amp;|undefined|NaN|null|\[object", page.inner_text("body")), view
    go(page, "view=topic&id=0")
    assert page.inner_text("h2") == HOSTILE


def test_a_chart_is_saved_as_a_picture(page, result, tmp_path):
    visit(page, result, "view=topic&id=1")
    with page.expect_download() as saving:
        page.click("text=Save as picture")
    saving.value.save_as(tmp_path / "chart.png")
    picture = plt.imread(tmp_path / "chart.png")
    coloured = np.ptp(picture[..., :3], axis=2) > 0.2
    assert saving.value.suggested_filename.endswith("documents-per-day.png")
    assert picture.shape[1] > 2000 and picture[..., 3].min() == 1 and coloured.mean() > 0.01


def test_the_sample_is_bounded_and_holds_no_other_column(page, result):
    source = result.path.read_text("utf-8")
    held = json.loads(re.search(r'id="documents">(.*?)</script>', source)[1])
    assert PRIVATE not in source and len(source) < 1e6 and len(held["row"]) < 0.7 * len(result.documents)
    visit(page, result, "view=about")
    assert f"a sample of {len(held['row'])} of the {len(result.documents):,} documents" in page.inner_text(
        "footer"
    )
    assert "topic −1" in page.inner_text("main") and "“distinct”" in page.inner_text("main")


def test_all_documents_up_to_a_limit(command, page, dated, tmp_path, monkeypatch):
    dated.loc[5, "text"] = ""
    dated[:500].assign(remark=PRIVATE).to_csv(tmp_path / "in.csv", index=False)
    dated[500:].to_csv(tmp_path / "more.csv", index=False)
    arguments = ["cluster", tmp_path / "in.csv", "-o", tmp_path / "out", "--text", "text", "--all-documents"]
    assert "cannot hold them all" in command(*arguments, "--no-quotes")[2]
    monkeypatch.setattr(sample, "MOST_DOCUMENTS", 499)
    assert "only up to 499" in command(*arguments)[2] and not (tmp_path / "out").exists()
    monkeypatch.setattr(sample, "MOST_DOCUMENTS", 500)
    assert command(*arguments)[0] == 0
    result = read_result(tmp_path / "out")
    visit(page, result, "view=search&q=%22river%22")
    count = dated.text[:500].str.contains(r"\briver\b").sum()
    assert f"Documents ({count})" in page.inner_text("main") and sum(bars(page)[0]) == count
    assert "all 500 documents" in page.inner_text("footer") and PRIVATE not in result.path.read_text("utf-8")
    assert command("update", tmp_path / "out", tmp_path / "more.csv")[0] == 0
    visit(page, result)
    assert "a sample of" in page.inner_text("footer")


def every_section(page):
    for link in page.locator("#sections a").evaluate_all("links => links.map(link => link.hash.slice(1))"):
        go(page, link)
        assert not re.search(r"undefined|NaN|null|\[object", page.inner_text("body")), link
    return page.locator("#sections a").all_inner_texts()


def test_without_quotes_or_times(command, page, wire, wire_file, tmp_path):
    command("cluster", wire_file, "-o", tmp_path / "out", "--no-quotes", "--time", "none", "--stability")
    result = read_result(tmp_path / "out")
    source = result.path.read_text("utf-8")
    assert not any(text[:50] in source for text in wire.texts)
    visit(page, result)
    assert every_section(page) == ["Overview", "Topics", "About"]
    go(page, "view=topic&id=0")
    assert f"stability {result.topics.stability[0]:.2f}" in page.inner_text("main")
    assert page.locator("canvas, blockquote").count() == 0 and "no documents" in page.inner_text("footer")


def written(page, path, model, **options):
    sc.write_report(model, path / "report.html", **options)
    page.goto("about:blank")
    page.goto((path / "report.html").as_uri())


def test_every_method_on_an_axis_of_years(page, wire, Model, tmp_path):
    stream = sc.Stream(wire.texts, 1900 + wire.window_index // 10, window=1)
    model = Model(6).fit(stream)
    written(page, tmp_path, model, split=sc.topics_by(model, wire.labels))
    assert "1900–1905" in page.inner_text("#scope") and "per year" in page.inner_text("figcaption strong")
    assert {"Topics", "Dates", "By value"} <= set(every_section(page))
    go(page, "view=topic&id=0")
    assert sum(bars(page)[0]) == model.topics_["size"][0]
    assert page.locator("blockquote").first.inner_text() in model.examples_.text.tolist()


def test_a_long_stream_is_added_up_by_the_calendar(page, wire, tmp_path, monkeypatch):
    monkeypatch.setattr(pagedata, "MOST_SLOTS", 100)
    stream = sc.Stream(wire.texts, wire.times, window="1h")
    written(page, tmp_path, model := sc.StreamClustering().fit(stream), stream=stream)
    go(page, "view=topic&id=0")
    days = np.bincount(wire.window_index[model.labels_ == 0], minlength=60)
    assert bars(page) == [days.tolist()] and "per day" in page.inner_text("figcaption strong")


def test_two_thousand_topics_are_all_printed(page, tmp_path):
    class OwnRow(TopicModel):
        def __init__(self, min_df=1):
            self._store(locals())

        def _cluster(self, corpus):
            return np.arange(len(corpus))

    words = ["".join(letters) for letters in np.random.default_rng(0).choice(list("bcdfgklmnprt"), (2000, 9))]
    written(page, tmp_path, OwnRow().fit(words))
    assert page.locator("ol.ranked > li").count() <= 20 and "All 2,000 topics" in page.inner_text("main")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("table.topics tbody tr:visible").count() == 2000
    clipped = "() => [...document.querySelectorAll('main div')].some(box => box.scrollHeight > box.clientHeight + 5)"
    assert not page.evaluate(clipped)


def test_printing_gives_every_section(page, result):
    visit(page, result)
    page.evaluate("addEventListener('beforeprint', () => (window.printed = document.body.textContent))")
    page.pdf()
    printed = page.evaluate("window.printed")
    assert all(name in printed for name in [*result.topics.name, "By desk", "Settings"])
    assert all(html.unescape(title) in printed for title in result.events.title)
    assert page.locator("h2").count() == 1


def test_jupyter_shows_themes_and_the_heaviest_events(wire):
    model = sc.StreamClustering().fit(wire)
    shown = model._repr_mimebundle_()["text/html"]
    assert all(
        f"{theme.name}</td>" in shown and f"{theme.share:.1%}" in shown
        for theme in model.themes_.itertuples()
    )
    titles = model.events_.sort_values("weight", ascending=False).title
    assert [title in shown for title in titles[:6]] == [True] * 5 + [False]


def test_bursts_equal_the_csv_file(page, result):
    visit(page, result)
    n_shown = 0
    for topic, bursts in result.bursts.groupby("topic"):
        go(page, f"view=topic&id={topic}")
        unfold(page)
        links = page.locator("table.bursts tbody tr").evaluate_all(
            "rows => rows.map(row => [row.children[0].innerText, row.querySelector('td:last-child a').hash])"
        )
        shown = [(term, *re.findall(r"\d{4}-\d\d-\d\d", link)) for term, link in links]
        written = list(zip(bursts.term, bursts.start.str[:10], bursts.end.str[:10], strict=True))
        assert shown == written[: len(shown)]
        n_shown += len(shown)
    assert n_shown > 20
