// From the address to the view.
const SECTIONS = Object.fromEntries(
  [
    ["overview", { label: "Overview", draw: overview }],
    ["topics", { label: "Topics", draw: topicsView }],
    events.length > 0 && ["events", { label: "Events", draw: eventsView }],
    timed && ["dates", { label: "Dates", draw: datesView }],
    (data.trends || alerts.length > 0) && ["trends", { label: "Trends", draw: trendsView }],
    groups.length > 0 && ["groups", { label: `By ${shortened(data.groups.by, 16)}`, draw: groupsView }],
    ["about", { label: "About", draw: aboutView }],
  ].filter(Boolean),
);
const SECTION_OF = { theme: "topics", topic: "topics", event: "events" };

function contents() {
  const { view = "overview", id } = page.state;
  if (view === "search") return searchView();
  if (Object.hasOwn(SECTIONS, view)) return SECTIONS[view].draw();
  const item = Object.hasOwn(known, view) && known[view].get(Number(id));
  if (item) return view === "event" ? eventView(item) : subjectView(item);
  return [
    heading("Not in this report"),
    el("p", "The link may be from an earlier version of it. ", link({}, "Go to the overview.")),
  ];
}

/** Every section but Dates, which only arranges the others' rows by time. */
const wholeReport = () =>
  Object.entries(SECTIONS)
    .filter(([view]) => view !== "dates")
    .map(([, { draw }]) => el("div.part", draw()));

function render(draw = contents) {
  Object.values(Chart.instances).forEach((chart) => chart.destroy());
  Object.assign(page, { lists: 0, drawings: [] });
  byId("view").replaceChildren(el("div", draw()));
  page.drawings.forEach((drawing) => drawing());
}

function show() {
  const [before, focused, height] = [page.state, document.activeElement, scrollY];
  page.state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { view = "overview", id, q = "" } = page.state;
  render();
  const title = byId("view").querySelector("h2");
  document.title = view === "overview" ? data.title : `${title.textContent} · ${data.title}`;
  for (const tab of byId("sections").children)
    tab.ariaCurrent = tab.dataset.view === (SECTION_OF[view] ?? view) ? "page" : null;
  if (byId("search").value !== q) byId("search").value = q;
  // A control keeps the focus and the place on the page. A new view starts at its heading, or where Back left it.
  const same = view === (before.view ?? "overview") && id === before.id;
  if (focused !== byId("search") && page.shown) ((same && byId(focused.id)) || title).focus({ preventScroll: true });
  scrollTo(0, history.state?.scroll ?? (same ? height : 0));
  page.shown = true;
}

function searchFor(typed) {
  const target = address({ view: "search", q: typed });
  if (page.state.view === "search")
    location.replace(target); // Back does not retrace each letter
  else if (typed) location.hash = target;
}

function afterPause(milliseconds, act) {
  let timer;
  const later = () => {
    clearTimeout(timer);
    timer = setTimeout(act, milliseconds);
  };
  addEventListener("hashchange", () => clearTimeout(timer));
  return later;
}

byId("title").textContent = data.title;
byId("scope").append(
  ...between(
    [
      counted(data.rows, "document"),
      timed && `${periodName(ALL_TIME)}${dated ? ` (${data.time.zone})` : ""}`,
      themes.length > 0 && counted(themes.length, "theme"),
      counted(topics.length, "topic"),
      events.length > 0 && counted(data.nEvents, "event"),
    ].map((fact) => fact && el("span", fact)),
    " · ",
  ),
);
for (const [view, { label }] of Object.entries(SECTIONS)) {
  byId("sections").append(el("a", { href: address({ view }), "data-view": view }, label));
}
byId("footer").append(
  el("p", holdings(), dated && ` ${zoneNote()}.`),
  el(
    "button.plain",
    {
      onclick: () => {
        page.whole = true;
        print();
      },
    },
    "Print the whole report",
  ),
);

byId("search").oninput = afterPause(200, () => searchFor(byId("search").value));
byId("search-form").onsubmit = (event) => {
  event.preventDefault();
  searchFor(byId("search").value);
};
history.scrollRestoration = "manual";
addEventListener(
  "scroll",
  afterPause(100, () => page.printing || remember({ scroll: scrollY })),
);
addEventListener("click", () => remember({ scroll: scrollY }), { capture: true });
addEventListener("hashchange", show);
addEventListener("beforeprint", () => {
  page.printing = true;
  document.body.classList.add("paper");
  render(page.whole || (page.state.view ?? "overview") === "overview" ? wholeReport : contents);
});
addEventListener("afterprint", () => {
  page.printing = page.whole = false;
  document.body.classList.remove("paper");
  show();
});
show();
