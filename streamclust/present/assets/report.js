"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const timed = data.times.length > 1;
const BLUE = "#2b6cb0";
const OVERVIEW_ROWS = 25;
const chartOptions = { displayModeBar: false, responsive: true };
const font = { family: "system-ui, sans-serif", size: 12 };
const view = { sort: "size", direction: -1, chosen: null };

// Strings are appended as text nodes, so nothing in the data is ever read as HTML.
function element(tag, children, className = "") {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...[children].flat());
  return node;
}

// Plotly reads a subset of HTML in its labels.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const count = (number) => number.toLocaleString("en");
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const cell = (children, className) => element("td", children, className);
const table = (rows) => element("table", rows.map((cells) => element("tr", cells)));
const section = (title, items, draw) => (items.length ? [element("h3", title), draw(items)].flat() : []);
const peakOf = (topic) => topic.counts.indexOf(Math.max(...topic.counts));

function drawOverview(topics) {
  const shown = [...topics].sort((a, b) => b.size - a.size).slice(0, OVERVIEW_ROWS);
  shown.sort((a, b) => peakOf(b) - peakOf(a));
  const which = shown.length < topics.length ? `The ${shown.length} largest of ${count(topics.length)} topics. ` : "";
  byId("overview-hint").textContent =
    `${which}Darker means more documents, on each topic's own scale. Click a row to open it.`;
  const room = innerWidth < 800 ? 18 : 44;
  const label = (topic) => plain(topic.name.length > room ? `${topic.name.slice(0, room)}…` : topic.name);
  const heat = {
    type: "heatmap",
    x: data.times,
    z: shown.map(({ counts }) => {
      const most = Math.max(1, ...counts);
      return counts.map((value) => value / most);
    }),
    customdata: shown.map(({ counts }) => counts),
    hovertemplate: "%{x}: %{customdata} documents<extra></extra>",
    colorscale: [[0, "#f7fafc"], [0.35, "#90b8e0"], [1, "#12355b"]],
    showscale: false,
    ygap: 3,
  };
  const yaxis = { tickvals: shown.map((_, row) => row), ticktext: shown.map(label), automargin: true };
  const layout = {
    height: 60 + 21 * shown.length,
    margin: { t: 5, r: 10, b: 35 },
    font,
    xaxis: { showgrid: false, zeroline: false },
    yaxis: { ...yaxis, ticks: "", fixedrange: true, showgrid: false, zeroline: false },
  };
  Plotly.react("overview", [heat], layout, chartOptions);
  byId("overview").removeAllListeners("plotly_click");
  byId("overview").on("plotly_click", ({ points }) => choose(shown[points[0].y], true));
}

function drawTrend(topic, node) {
  const bars = {
    type: "bar",
    x: data.times,
    y: topic.counts,
    customdata: topic.counts.map((value, at) => percent(value / Math.max(data.totals[at], 1))),
    hovertemplate: "%{x}: %{y} documents, %{customdata} of all<extra></extra>",
    marker: { color: BLUE },
  };
  const yaxis = { title: { text: `documents per ${data.step}` }, fixedrange: true, automargin: true };
  Plotly.newPlot(node, [bars], { height: 200, margin: { t: 10, r: 5, b: 35 }, bargap: 0, font, yaxis }, chartOptions);
}

function choose(topic, scroll) {
  view.chosen = topic;
  const facts = [`${count(topic.size)} documents (${percent(topic.size / data.rows)} of all)`];
  if (topic.distinct < topic.size) facts.push(`${count(topic.distinct)} distinct`);
  if (topic.period) facts.push(`active ${topic.period}`);
  if (timed && topic.status) facts.push(`now ${topic.status}`);
  if ("stability" in topic) facts.push(`stability ${topic.stability.toFixed(2)}`);
  const trend = element("div", [], "trend");
  byId("detail").querySelectorAll(".trend").forEach(Plotly.purge);
  byId("detail").replaceChildren(
    element("h2", topic.name),
    element("p", facts.join(" · "), "hint"),
    element("p", topic.words),
    trend,
    ...section("Events", topic.events, (events) =>
      table(events.map(([period, name, size, text]) =>
        [cell(period, "brief"), cell([name, element("small", text)]), cell(count(size), "number")]))),
    ...section("Typical documents", topic.documents, (documents) =>
      documents.map(([row, text]) => element("blockquote", [text, element("small", ` row ${row}`)]))),
    ...section(`By ${data.by}`, topic.split, (groups) =>
      table(groups.map(([value, size, share]) =>
        [cell(String(value)), cell(count(size), "number"), cell(`${percent(share)} of its rows`, "number")]))),
    ...section("Words that burst", topic.bursts, (bursts) =>
      table(bursts.map(([word, period]) => [cell(word), cell(period, "brief")]))),
  );
  if (timed) drawTrend(topic, trend);
  for (const row of byId("rows").children) row.classList.toggle("chosen", row.topic === topic);
  if (scroll) byId("detail").scrollIntoView();
}

function matching() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  return data.topics.filter((topic) => {
    const text = [topic.name, topic.words, ...topic.events.map((event) => event[1])].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function drawList() {
  const key = (topic) => (view.sort === "peak" ? peakOf(topic) : topic[view.sort]);
  const compare = (a, b) => (view.sort === "name" ? a.localeCompare(b) : a - b);
  const topics = matching().sort((a, b) => view.direction * compare(key(a), key(b)));
  const rows = topics.map((topic) => {
    const cells = [cell(String(topic.topic), "brief"), cell(topic.name), cell(count(topic.size), "number")];
    const row = element("tr", [...cells, cell(topic.peak, "brief")], topic === view.chosen ? "chosen" : "");
    const open = () => choose(topic, true);
    const onkeydown = (event) => event.key === "Enter" && open();
    return Object.assign(row, { topic, tabIndex: 0, onclick: open, onkeydown });
  });
  byId("rows").replaceChildren(...rows);
  byId("nothing").hidden = rows.length > 0;
  for (const button of document.querySelectorAll("[data-sort]")) {
    const order = view.direction > 0 ? "ascending" : "descending";
    button.parentElement.setAttribute("aria-sort", button.dataset.sort === view.sort ? order : "none");
  }
}

document.title = byId("title").textContent = data.title;
byId("notes").textContent = data.notes.join(" ");
byId("settings").append(...Object.entries(data.settings).map((pair) => element("tr", pair.map((text) => cell(text)))));
byId("search").oninput = drawList;
for (const button of document.querySelectorAll("[data-sort]")) {
  button.onclick = () => {
    const { sort } = button.dataset;
    view.direction = sort === view.sort ? -view.direction : sort === "size" ? -1 : 1;
    view.sort = sort;
    drawList();
  };
}
byId("overview-section").hidden = !timed;
if (timed) drawOverview(data.topics);
drawList();
if (data.topics.length) choose(data.topics[0], false);
