// The pieces that views are built from.

/** An element. Strings become text nodes, so nothing in the data is ever read as HTML. */
function el(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  const attributes = contents[0]?.constructor === Object ? contents.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  for (const child of contents.flat(Infinity)) if (child) node.append(child);
  return node;
}

const WHOLE = new Intl.NumberFormat("en");
const number = (value) => WHOLE.format(value);
const decimal = (value) => WHOLE.format(Number(value.toFixed(1)));
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => (share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const shortened = (text, length) =>
  text.length > length
    ? `${[...text]
        .slice(0, length - 1)
        .join("")
        .trimEnd()}…`
    : text;
const between = (items, separator) => items.filter(Boolean).flatMap((item, at) => (at ? [separator, item] : [item]));
const facts = (...items) => el("p.facts", between(items, " · "));
const hint = (...contents) => el("p.hint", contents);

// All that the reader has chosen is in the address, so a link or Back gives the same view.
const page = { state: {}, printing: false, lists: 0, drawings: [] };
const address = (state) => `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value !== undefined))}`;
const change = (changes) => (location.hash = address({ ...page.state, ...changes }));
const link = (state, ...contents) => el("a", { href: address(state) }, contents);
const stateOf = (item, period) => ({ view: item.kind, id: item.id, ...periodKeys(period) });
const linkTo = (item, period) => item && link(stateOf(item, period), el("bdi", item.name));
// A topic wears its theme's colour, except on that theme's page, where it must differ from its siblings.
const colourOf = (item) => (page.state.view === "theme" && item.colourInTheme) || item.colour;
const swatch = (item) => el("span.swatch", { style: `background:${colourOf(item)}` });
const onward = (state, text) => !page.printing && el("p.onward", link(state, `${text} →`));

const heading = (text) => el("h2", { tabindex: -1, dir: "auto" }, text);
const section = (title, ...contents) => el("section", el("h3", title), contents);
const columns = (...sides) =>
  el(
    "div.columns",
    sides.filter((side) => side.some(Boolean)).map((side) => el("div", side)),
  );
const bar = (share, colour) => el("span.meter", el("span", { style: `width:${100 * share}%;background:${colour}` }));

/** Buttons that set one part of the state. */
function choice(name, label, options, chosen) {
  const button = ([value, text]) =>
    el(
      "button",
      { id: `${name}-${value}`, "aria-pressed": String(value === chosen), onclick: () => change({ [name]: value }) },
      text,
    );
  return el("div.choice", { role: "group", "aria-label": label }, Object.entries(options).map(button));
}

function menu(id, label, options, chosen, choose) {
  const items = options.map(([value, text]) => el("option", { value, selected: value === chosen }, text));
  return el("label.menu", label, el("select", { id, onchange: ({ target }) => choose(target.value) }, items));
}

/** Put the first few items in `parent`, and give a button for more. Paper gets them all; Back, as many as before. */
function unfolding(parent, items, draw, few) {
  const key = `list-${page.lists++}`;
  const show = (count) => {
    for (const item of items.slice(parent.children.length, count)) parent.append(draw(item));
    button.textContent = `Show more (${number(items.length - parent.children.length)} left)`;
    button.hidden = count >= items.length;
  };
  const onclick = () => {
    const shown = parent.children.length;
    show(shown + Math.max(shown, 50));
    remember({ [key]: parent.children.length });
    parent.children[shown].querySelector("a, button")?.focus({ preventScroll: true });
  };
  const button = el("button.more", { onclick });
  show(page.printing ? items.length : (history.state?.[key] ?? few));
  return button;
}

const remember = (changes) => history.replaceState({ ...history.state, ...changes }, "");

function list(selector, items, draw, few = 10) {
  const node = el(selector);
  return [node, unfolding(node, items, draw, few)];
}

/**
 * A table. Each column has a `title` and a `cell`; `numeric` aligns it, `optional` hides it on a phone, and `key`
 * lets the reader sort by it. The first column heads its row.
 */
function table(name, label, shown, items, few = 25) {
  const all = shown.filter(Boolean);
  const order = page.state[name] ?? "";
  const sorted = all.find(({ id }) => id && order.replace(/^-/, "") === id);
  const direction = order.startsWith("-") ? -1 : 1;
  if (sorted) {
    const compare = (a, b) => (typeof a === "string" ? a.localeCompare(b) : a - b);
    items = [...items].sort((a, b) => direction * compare(sorted.key(a), sorted.key(b)));
  }
  const classes = ({ numeric, optional }) => `${numeric ? ".numeric" : ""}${optional ? ".optional" : ""}`;
  const header = (column) => {
    const downward = column === sorted ? direction > 0 : column.numeric;
    const onclick = () => change({ [name]: `${downward ? "-" : ""}${column.id}` });
    return el(
      `th${classes(column)}`,
      { scope: "col", "aria-sort": column === sorted && (direction > 0 ? "ascending" : "descending") },
      column.key ? el("button", { id: `${name}-${column.id}`, onclick }, column.title) : column.title,
    );
  };
  const cell = (item, column, at) =>
    el(
      `${at ? "td" : "th"}${classes(column)}`,
      { scope: !at && "row", style: column.style?.(item) },
      column.cell(item),
    );
  const body = el("tbody");
  const more = unfolding(
    body,
    items,
    (item) =>
      el(
        "tr",
        all.map((column, at) => cell(item, column, at)),
      ),
    few,
  );
  const grid = el(`table.${name}`, el("thead", el("tr", all.map(header))), body);
  return [el("div.scroll", { role: "group", "aria-label": label, tabindex: all.length > 5 && 0 }, grid), more];
}

const nameColumn = (kind, period, beneath) => ({
  id: "name",
  title: capital(kind),
  key: (item) => item.name,
  cell: (item) => [swatch(item), linkTo(item, period), beneath && el("small", { dir: "auto" }, beneath(item))],
});
const countColumn = (id, title, key, format = number) => ({
  id,
  title,
  key,
  numeric: true,
  cell: (item) => format(key(item)),
});

/** Themes or topics with their sizes: over all time, or in one period beside their usual share. */
function subjectTable(name, subjects, period, few) {
  const kind = subjects[0].kind;
  const sizes = new Map(
    subjects.map((subject) => [subject, period ? total(counts.overTime(subject), period) : subject.size]),
  );
  const size = (subject) => sizes.get(subject);
  const whole = period ? total(volume, period) : data.rows;
  const present = descending(subjects.filter(size), (subject) => (subject.leftovers ? 0 : size(subject)));
  if (!present.length) return hint("No documents in this period.");
  const words = (subject) => [
    subject.words,
    page.state.view !== "theme" && subject.parent && ` · in ${subject.parent.name}`,
  ];
  return table(
    name,
    `${capital(kind)}s`,
    [
      nameColumn(kind, period, !period && words),
      countColumn("size", "Documents", size),
      countColumn("share", "Share", (subject) => size(subject) / whole, percent),
      period && {
        ...countColumn("usual", "All-time share", (subject) => subject.size / data.rows, percent),
        optional: true,
      },
      !period &&
        timed && {
          id: "peak",
          title: `Busiest ${mainWidth().name}`,
          key: (subject) => peakOf(subject)?.first ?? nSlots,
          cell: (subject) => peakOf(subject) && periodName(peakOf(subject)),
          optional: true,
        },
    ],
    present,
    few,
  );
}

const eventFacts = (event) => [
  counted(event.size, "document"),
  event.weight !== null && `weight ${decimal(event.weight)}`,
];

function eventItem(event) {
  const where =
    page.state.view !== "topic" &&
    event.parent &&
    el("span", swatch(event.parent), link(stateOf(event.parent), shortened(event.parent.name, 30)));
  return el(
    "li",
    el(
      "p.date",
      el("strong", spanName(event.start, event.end)),
      data.quotes && ` · ${event.words.split(", ", 3).join(", ")}`,
    ),
    el("p.headline", { dir: "auto" }, linkTo(event)),
    facts(...eventFacts(event), where),
  );
}

const EVENT_ORDERS = { weight: (_) => 0, date: (event) => -event.start, size: (event) => event.size };

function eventList(found, few) {
  const order = Object.hasOwn(EVENT_ORDERS, page.state.order) ? page.state.order : "weight";
  return [
    found.length > 2 &&
      choice("order", "Order of events", { weight: "Heaviest", date: "By date", size: "Largest" }, order),
    list("ol.events", descending(found, EVENT_ORDERS[order]), eventItem, few),
  ];
}

function burstTable(found, few = 8) {
  const period = ({ start, end }) => slotsOf({ start, end });
  return table(
    "bursts",
    "Words that burst",
    [
      { title: "Word", cell: ({ term }) => link({ view: "search", q: term }, term) },
      {
        title: "Unusually frequent in",
        cell: (burst) => link({ view: "dates", ...periodKeys(period(burst)) }, periodName(period(burst))),
      },
    ],
    found,
    few,
  );
}

const OPENING = 500; // characters shown before "Read all"

function documentItem(item, query) {
  const long = item.text.length > 1.3 * OPENING && !page.printing;
  const body = el("blockquote", { dir: "auto" });
  const show = (whole) =>
    body.replaceChildren(...highlighted(whole ? item.text : passage(item.text, query, OPENING), query));
  const onclick = ({ target }) => {
    const whole = target.ariaExpanded === "false";
    Object.assign(target, { ariaExpanded: String(whole), textContent: whole ? "Show less" : "Read all" });
    show(whole);
  };
  show(!long);
  const { view } = page.state;
  const event = view !== "event" && known.event.get(item.event);
  return el(
    "li",
    el("p.date", item.time === null ? item.slot >= 0 && slotName(item.slot) : momentName(item.time)),
    body,
    long && el("button.plain", { "aria-expanded": "false", onclick }, "Read all"),
    facts(
      `Row ${item.row}`,
      groups[item.group]?.name,
      item.cut && "only its opening is in this file",
      view !== "topic" && (linkTo(known.topic.get(item.topic)) ?? "in no topic"),
      event && link(stateOf(event), `Event: ${shortened(event.name, 50)}`),
    ),
  );
}

const timeOf = (item) => item.time ?? edges[item.slot] ?? null;
const inOrderOfTime = (items) => descending(items, (item) => -(timeOf(item) ?? Number.MAX_VALUE));
const MOST_PRINTED = 200; // documents; a topic may have a hundred thousand

/** Those of some `size` documents that the file holds. */
function documentSection(found, size, order, few = 8) {
  if (!data.quotes) return null;
  const which =
    found.length >= size ? `All ${number(size)}` : `This file holds ${number(found.length)} of the ${number(size)}`;
  const printed = page.printing && found.length > MOST_PRINTED;
  return section(
    "Documents",
    hint(`${which}${found.length > 1 ? `, ${order}` : ""}.`, printed && ` The first ${MOST_PRINTED} are printed.`),
    list("ol.documents", printed ? found.slice(0, MOST_PRINTED) : found, (item) => documentItem(item), few),
  );
}

// What several views share.
const OVERVIEW_BARS = 200;
const FEW = 5;
const openPeriod = (period) => (location.hash = address({ view: "dates", ...periodKeys(period) }));
const choosePeriod = (period) => change(periodKeys(period));
const overlaps = (period) => (item) => item.start < edges[period.last + 1] && item.end >= edges[period.first];
const shareOf = (subject) => percent(subject.size / data.rows);
