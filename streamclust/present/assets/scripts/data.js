// The tables that Python wrote, joined up, and the sums that the views ask of them.
"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

/** A table, which arrives as columns, as one object per row. */
function records(table) {
  const names = Object.keys(table ?? {});
  return (table?.[names[0]] ?? []).map((_, row) => {
    const record = {};
    for (const name of names) record[name] = table[name][row];
    return record;
  });
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const descending = (items, key) => [...items].sort((a, b) => key(b) - key(a));
const bySize = (items) => descending(items, (item) => (item.leftovers ? -1 : item.size)); // leftovers go last
const once = (make) => {
  let made;
  return () => (made ??= make());
};

// Colours that stay apart for most colour-blind readers (Paul Tol's sets), and a grey for the rest.
const PALETTE = [
  "#4477aa",
  "#ee7733",
  "#228833",
  "#aa3377",
  "#66ccee",
  "#ccbb44",
  "#332288",
  "#ee99aa",
  "#44aa99",
  "#994455",
];
const GREY = "#c3c8ce";

const entities = (kind, table) => records(table).map((row) => Object.assign(row, { kind, id: row[kind] }));
const indexed = (items) => new Map(items.map((item) => [item.id, item]));
const topics = bySize(entities("topic", data.topics));
const allThemes = bySize(entities("theme", data.themes));
// Themes say nothing if there is only one, or if each is a single topic.
const themes =
  allThemes.filter(({ leftovers }) => !leftovers).length > 1 && allThemes.length < topics.length ? allThemes : [];
const events = entities("event", data.events); // the heaviest first
const bursts = records(data.bursts);
const known = { theme: indexed(themes), topic: indexed(topics), event: indexed(events) };

// What the front page ranks: themes, or topics if the method has no themes.
const leading = themes.length ? themes : topics;
const leadingKind = themes.length ? "theme" : "topic";
leading.forEach((subject, rank) => (subject.colour = (!subject.leftovers && PALETTE[rank]) || GREY));
for (const theme of themes) theme.topics = [];
for (const topic of topics) {
  topic.parent = known.theme.get(topic.theme);
  topic.colourInTheme = PALETTE[topic.parent?.topics.length] ?? GREY;
  topic.parent?.topics.push(topic);
  topic.colour ??= topic.parent?.colour ?? GREY;
  topic.topics = [topic];
}
for (const event of events) event.parent = known.topic.get(event.topic);

/** Whether an event, a burst or a document lies in a theme or topic. */
const liesIn = (subject) => (item) =>
  subject.id === (subject.kind === "topic" ? item.topic : known.topic.get(item.topic)?.theme);

// Time is cut into slots: the model's windows, or runs of them in a very long stream. Slot -1 is "no time".
const edges = data.time.edges;
const nSlots = Math.max(edges.length - 1, 0);
const timed = nSlots > 1;
const ALL_TIME = { first: 0, last: nSlots - 1 };
const total = (counts, period) => sum(counts.subarray(period.first, period.last + 1));

/** Counts that are sorted by topic, with sums by slot for a theme, a topic or (given none) everything. */
class Counts {
  constructor(cells) {
    this.cells = cells;
    this.ranges = new Map();
    cells.topic.forEach((topic, at) => {
      if (!this.ranges.has(topic)) this.ranges.set(topic, { start: at });
      this.ranges.get(topic).stop = at + 1;
    });
  }

  each(subject, visit) {
    const ranges = subject ? subject.topics.map(({ id }) => this.ranges.get(id)) : this.ranges.values();
    for (const range of ranges) for (let at = range?.start; at < range?.stop; at++) visit(at);
  }

  overTime(subject, group) {
    const { slot, count, group: groups } = this.cells;
    const counts = new Float64Array(nSlots);
    this.each(subject, (at) => {
      if (slot[at] >= 0 && (!group || groups[at] === group.id)) counts[slot[at]] += count[at];
    });
    return counts;
  }

  byGroup(subject) {
    const counts = data.groups.names.map(() => 0);
    this.each(subject, (at) => (counts[this.cells.group[at]] += this.cells.count[at]));
    return counts;
  }
}

const counts = new Counts(data.cells);
const volume = counts.overTime();
const groupCounts = data.groups && new Counts(data.groups.cells);
const groupSizes = groupCounts?.byGroup();
const groups = (data.groups?.names ?? []).map((name, id) => ({
  id,
  name,
  size: groupSizes[id],
  colour: PALETTE[id] ?? GREY,
}));

const subjectOf = (row) => known.topic.get(row.topic) ?? known.theme.get(row.theme);
const trends = records(data.trends?.table)
  .map((trend) => Object.assign(trend, { subject: subjectOf(trend) }))
  .filter(({ subject }) => subject && (subject.kind === "topic" || subject.topics.length > 1)); // or it would be told twice
const alerts = records(data.alerts);

// The documents are most of the file, so they are parsed only when a view needs them.
const documents = once(() => records(JSON.parse(byId("documents").textContent)));
