// What is changing: alerts and trends.
const ALERT_KINDS = { event: "New event", surge: "Surge", new: "New topic", return: "Back again" };

function alertItem(alert) {
  const subject = subjectOf(alert);
  const target = known.event.get(alert.event) ?? subject;
  const title = alert.title ?? target?.name ?? "(withheld)";
  const period = alert.kind === "surge" && timed ? slotsOf({ start: alert.since, end: edges.at(-1) }) : null;
  const since = alert.since < alert.time ? ` since ${momentName(alert.since)}` : "";
  return el(
    "li",
    el("p.date", el("span.tag", ALERT_KINDS[alert.kind]), " ", momentName(alert.time)),
    el("p.headline", { dir: "auto" }, target ? link(stateOf(target, period), title) : title),
    alert.kind !== "event" && alert.example && el("blockquote", { dir: "auto" }, passage(alert.example, null, 140)),
    facts(
      `${counted(alert.observed, "document")}${since}, against ${alert.expected < 0.05 ? "under 0.1" : decimal(alert.expected)} expected`,
      subject?.name !== title && linkTo(subject),
    ),
  );
}

/** What the latest update brought. */
function latestSection() {
  if (!data.update) return null;
  const gains = records(data.update.gains).filter(({ topic }) => known.topic.has(topic));
  const gain = ({ topic, count }) => el("span", linkTo(known.topic.get(topic)), ` (+${number(count)})`);
  const latest = alerts.filter((alert) => alert.latest);
  return el(
    "section.latest",
    el("h3", "What changed in the latest update"),
    el(
      "p",
      `It added ${counted(data.update.rows, "document")}`,
      gains.length > 0 && [", most of all to ", between(gains.map(gain), "; ")],
      ".",
    ),
    latest.length
      ? list("ol.alerts", latest, alertItem, 3)
      : hint("It raised no alert. ", alerts.length > 0 && link({ view: "trends" }, "See earlier ones.")),
  );
}

const sure = (trend) => trend.verdict !== "unclear";
const overall = (trend) => trend.group === null;
const points = (change) => `${change < 0 ? "−" : "+"}${Math.abs(100 * change).toFixed(1)}`;
const sinceName = () => momentName(data.trends.since);
const growing = trends.filter((trend) => overall(trend) && trend.verdict === "up");

function trendItem(trend) {
  return el(
    "li",
    el("p.headline", linkTo(trend.subject)),
    facts(
      capital(trend.subject.kind),
      el("span.up", `▲ from ${percent(trend.before)} to ${percent(trend.after)} of documents`),
    ),
  );
}

function growingSection() {
  return (
    data.trends &&
    section(
      `Growing since ${sinceName()}`,
      growing.length
        ? el("ol.events", growing.slice(0, 3).map(trendItem))
        : hint("No share has grown by more than chance would explain."),
      onward({ view: "trends" }, "All trends"),
    )
  );
}

function trendTable(name, label, found) {
  const share = (id, title) => ({
    ...countColumn(id, title, (trend) => trend[id]),
    cell: (trend) => [percent(trend[id]), el("small", number(trend[`count_${id}`]))],
  });
  const beneath = (trend) =>
    between([capital(trend.subject.kind), trend.group !== null && `within ${groups[trend.group].name}`], ", ");
  return table(
    name,
    label,
    [
      {
        title: "Theme or topic",
        cell: (trend) => [swatch(trend.subject), linkTo(trend.subject), el("small", beneath(trend))],
      },
      share("before", "Before"),
      share("after", "Since"),
      {
        ...countColumn("change", "Change", (trend) => trend.change),
        cell: (trend) => [
          el(`span.${trend.verdict}`, points(trend.change)),
          el("small", `${points(trend.low)} to ${points(trend.high)}`),
        ],
      },
    ],
    found,
    12,
  );
}

function trendsView() {
  const part = (name, title, found) =>
    section(title, found.length ? trendTable(name, title, found) : hint("None beyond chance."));
  const grouped = trends.filter((trend) => !overall(trend) && sure(trend));
  const unsure = trends.filter((trend) => !sure(trend));
  return [
    alerts.length > 0 && [
      heading("Alerts"),
      hint("What updates have raised, the latest first."),
      list("ol.alerts", alerts, alertItem, 6),
    ],
    data.trends && [
      heading(`Trends since ${sinceName()}`),
      hint(
        "The last third of the time is set against the rest. These are shares of all documents, with the counts beneath. The change is in percentage points, ",
        "with its 95% interval. The surest come first.",
      ),
      data.trends.notes.map((note) => el("p.note", note)),
      columns(
        [part("growing", "Growing", growing)],
        [
          part(
            "shrinking",
            "Shrinking",
            trends.filter((trend) => overall(trend) && trend.verdict === "down"),
          ),
        ],
      ),
      groups.length > 0 && data.groups.timed && part("within", `Within one ${data.groups.by}`, grouped),
      unsure.length > 0 &&
        section(
          "Could be chance",
          hint("Among so many comparisons, changes like these turn up by luck."),
          trendTable("unsure", "Could be chance", unsure),
        ),
    ],
  ];
}

/** A sentence on a subject's own trend, if it has one. */
function trendNote(subject) {
  const trend = trends.find((each) => each.subject === subject && overall(each) && sure(each));
  return (
    trend &&
    el(
      `p.${trend.verdict}`,
      `${trend.verdict === "up" ? "▲ Growing" : "▼ Shrinking"}: ${percent(trend.before)} of documents before ${sinceName()}, and ${percent(trend.after)} since.`,
    )
  );
}
