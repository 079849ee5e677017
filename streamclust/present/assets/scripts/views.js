// One function for each view. It reads `page.state` and gives the view's contents.
const OVERVIEW_BARS = 200;
const FEW = 5;
const openPeriod = (period) => (location.hash = address({ view: "dates", ...periodKeys(period) }));
const choosePeriod = (period) => change(periodKeys(period));
const overlaps = (period) => (item) => item.start < edges[period.last + 1] && item.end >= edges[period.first];
const shareOf = (subject) => percent(subject.size / data.rows);
const typicalOf = (subject) => documents().find((item) => item.typical && liesIn(subject)(item));

const LINE = 68; // characters

/** The first items, at least one, whose names fit on so many lines. */
function fitting(items, name, lines = 1) {
  let length = 0;
  return items.filter((item, at) => (length += name(item).length + 3) <= lines * LINE || !at);
}

function rankedItem(subject) {
  const inside = subject.kind === "theme" && subject.topics.length > 1 ? subject.topics : [];
  const named = fitting(inside, ({ name }) => name, Math.ceil(6 / leading.length));
  const more =
    inside.length > named.length && link(stateOf(subject), `${number(inside.length - named.length)}\u00a0more`);
  const typical = !timed && !subject.leftovers && typicalOf(subject);
  return el(
    "li",
    el("p.headline", linkTo(subject)),
    el("p.share", el("strong", shareOf(subject)), el("small", number(subject.size))),
    timed && sparkline(subject),
    bar(subject.size / Math.max(...leading.map(({ size }) => size)), subject.colour),
    inside.length
      ? facts(...named.map((topic) => linkTo(topic)), more)
      : facts(fitting(subject.words.split(", "), String).join(", ")),
    typical && el("blockquote", { dir: "auto" }, passage(typical.text, null, 160)),
  );
}

/** On a phone the columns stand one under the other, so the first screen gets a line from each. */
function brief() {
  const line = (label, item, ...rest) => item && [el("dt", label), el("dd", linkTo(item), " ", el("span.facts", rest))];
  const [largest, heaviest, rising] = [leading[0], events[0], growing[0]];
  return (
    (heaviest || rising) &&
    el(
      "dl.brief",
      line(`Largest ${leadingKind}`, largest, shareOf(largest)),
      heaviest && line("Heaviest event", heaviest, spanName(heaviest.start, heaviest.end)),
      rising && line("Growing", rising.subject, `${percent(rising.before)} → ${percent(rising.after)}`),
    )
  );
}

function overview() {
  const shown = leading.slice(0, themes.length ? 20 : 12);
  const happenings = events.length
    ? section(
        "Heaviest events",
        el("ol.events", events.slice(0, data.trends && shown.length < 12 ? 3 : FEW).map(eventItem)),
        onward({ view: "events" }, `All ${counted(data.nEvents, "event")}`),
      )
    : bursts.length > 0 && section("Words that burst", burstTable(bursts.slice(0, 8)));
  const notPlaced =
    data.unlabelled > 0 &&
    hint(
      `${counted(data.unlabelled, "document")} (${percent(data.unlabelled / data.rows)}) had no usable words, and no topic.`,
    );
  const roomy = shown.length <= 8; // a short list leaves room for the chart beside the events
  const chart =
    timed &&
    timeChart({
      subject: `${capital(leadingKind)}s`,
      series: stacked(leading, volume),
      most: OVERVIEW_BARS,
      pick: openPeriod,
      height: roomy ? 240 : 320,
    });
  return [
    el("h2.unseen", { tabindex: -1 }, "Overview"),
    latestSection(),
    brief(),
    el(
      "div.front",
      columns(
        [
          section(
            shown.length < leading.length
              ? `The largest ${leadingKind}s`
              : `${capital(leadingKind)}s, by share of documents`,
            el(timed ? "ol.ranked" : "ol.ranked.untimed", shown.map(rankedItem)),
            notPlaced,
            onward({ view: "topics" }, `All ${counted(topics.length, "topic")}`),
          ),
          roomy && chart,
        ],
        [happenings, growingSection()],
      ),
    ),
    !roomy && chart,
  ];
}

function topicsView() {
  return [
    heading(themes.length ? "Themes and topics" : "Topics"),
    themes.length > 0 && section(counted(themes.length, "theme"), subjectTable("themes", themes, null, 25)),
    section(counted(topics.length, "topic"), subjectTable("topics", topics, null, 100)),
  ];
}

const MOST_CHIPS = 40;

/** Menus for the two ends of a period, steps to its neighbours, and a link to each of its years, months or days. */
function periodPicker(period) {
  const { first, last } = period ?? ALL_TIME;
  const to = (target, text) => el("a.chip", { href: address({ ...page.state, ...periodKeys(target) }) }, text);
  const options = slotOptions();
  const parts = widths()
    .filter(({ name }, at) => !at || !["week", "quarter"].includes(name))
    .toReversed()
    .map(({ key }) => runs(key, { first, last }))
    .filter((found) => found.length > 1 && found.length <= MOST_CHIPS);
  const inside = parts.find((found) => found.length > 4) ?? parts.at(-1) ?? [];
  // The neighbours of March are February and April, however many days each has.
  const peers =
    period &&
    widths()
      .map(({ key }) => runs(key))
      .find((found) => found.some((run) => run.first === first && run.last === last));
  const length = last - first + 1;
  const neighbour = (slot, sign) =>
    period &&
    slot >= 0 &&
    slot < nSlots &&
    (peers?.find((run) => run.first <= slot && slot <= run.last) ?? {
      first: Math.max(first + sign * length, 0),
      last: Math.min(last + sign * length, nSlots - 1),
    });
  const [earlier, later] = [neighbour(first - 1, -1), neighbour(last + 1, 1)];
  return el(
    "div.picker.interactive",
    el(
      "div.controls",
      menu("from", "From", options, first, (slot) =>
        choosePeriod({ first: +slot, last: period ? Math.max(last, slot) : +slot }),
      ),
      menu("to", "to", options, last, (slot) => choosePeriod({ first: Math.min(first, slot), last: +slot })),
      earlier && to(earlier, "← Earlier"),
      later && to(later, "Later →"),
      period && to(null, "All time"),
    ),
    el(
      "div.chips",
      inside.map((part) => to(part, periodName(part, "short"))),
    ),
  );
}
const slotOptions = once(() => edges.slice(1).map((_, slot) => [slot, slotName(slot)]));

function eventSections(found, period, few) {
  if (!events.length) return [];
  const begun = period ? found.filter((event) => during(period)(event.start)) : found;
  const running = period ? found.filter((event) => overlaps(period)(event) && !during(period)(event.start)) : [];
  return [
    section(`${counted(begun.length, "event")}${period ? " began" : ""}`, eventLimit(), eventList(begun, few)),
    running.length > 0 &&
      section(`${number(running.length)} went on from earlier`, list("ol.events", running, eventItem, 3)),
  ];
}
const eventLimit = () =>
  data.nEvents > events.length &&
  hint(
    `This file holds the ${number(events.length)} heaviest of ${number(data.nEvents)} events. All are in events.csv.`,
  );

function datesView() {
  const period = periodFrom(page.state);
  const size = total(volume, period ?? ALL_TIME);
  const zoomed = period && period.last - period.first >= 6;
  const found = period ? bursts.filter(overlaps(period)) : bursts;
  const held = period && data.quotes && inOrderOfTime(documents().filter((item) => during(period)(timeOf(item))));
  return [
    heading(periodName(period ?? ALL_TIME)),
    facts(counted(size, "document"), size < data.rows && `${percent(size / data.rows)} of all`),
    periodPicker(period),
    timeChart({
      subject: `${capital(leadingKind)}s`,
      series: stacked(leading, volume),
      ...(period && (zoomed ? { period } : { period: around(period), marked: period })),
      most: OVERVIEW_BARS,
      pick: choosePeriod,
      height: 200,
    }),
    columns(
      [
        ...eventSections(events, period, 10),
        !events.length && found.length > 0 && section("Words that burst", burstTable(found)),
      ],
      [
        section("Topics", subjectTable("topics", topics, period ?? ALL_TIME, 12)),
        themes.length > 0 && section("Themes", subjectTable("themes", themes, period ?? ALL_TIME, 12)),
      ],
    ),
    held && documentSection(held, size, "in order of time", FEW),
  ];
}

function eventsView() {
  return [
    heading("Events"),
    hint(
      "An event is one story: documents that are alike and close in time. Its weight is how far it stands above chance.",
    ),
    timed && eventChart(events),
    el("div.reading", eventSections(events, null, 30)),
  ];
}

function trail(...steps) {
  return el("nav.trail", { "aria-label": "Where this is" }, between(steps, " › "));
}

function groupSection(subject) {
  if (!groups.length) return null;
  const sizes = groupCounts.byGroup(subject);
  const share = (group) => sizes[group.id] / group.size;
  return section(
    `By ${data.groups.by}`,
    table(
      "by",
      `By ${data.groups.by}`,
      [
        { title: data.groups.by, cell: (group) => group.name },
        countColumn("size", "Documents", (group) => sizes[group.id]),
        countColumn("share", "Share of its documents", share, percent),
      ],
      descending(groups, share),
      8,
    ),
    data.groups.timed && onward({ view: "groups", of: `${subject.kind}-${subject.id}` }, "Compare them over time"),
  );
}

/** A theme or a topic. */
function subjectView(subject) {
  const period = timed ? periodFrom(page.state) : null;
  const isTheme = subject.kind === "theme";
  const series = counts.overTime(subject);
  const size = period ? total(series, period) : subject.size;
  const mine = documents().filter((item) => liesIn(subject)(item) && (!period || during(period)(timeOf(item))));
  const found = bursts.filter((burst) => liesIn(subject)(burst) && (!period || overlaps(period)(burst)));
  const own = events.filter(liesIn(subject));
  const chart = {
    subject: subject.name,
    headed: true,
    height: 220,
    series: isTheme ? stacked(subject.topics, series) : [seriesOf(subject)],
    marked: period,
    pick: choosePeriod,
  };
  return [
    trail(
      link({ view: "topics" }, themes.length ? "Themes" : "Topics"),
      linkTo(subject.parent, period),
      `${capital(subject.kind)} ${subject.id}`,
    ),
    heading(subject.name),
    facts(
      counted(subject.size, "document"),
      `${shareOf(subject)} of all`,
      subject.distinct < subject.size && `${number(subject.distinct)} without copies`,
      timed && peakOf(subject) && `busiest ${mainWidth().name}: ${periodName(peakOf(subject))}`,
      typeof subject.stability === "number" && `stability ${subject.stability.toFixed(2)}`,
      timed && data.update && subject.status && `now ${subject.status}`,
    ),
    subject.leftovers
      ? hint("These documents fit no topic, or were set aside.")
      : el("p.words", { dir: "auto" }, subject.words),
    trendNote(subject),
    timed && timeChart(chart),
    timed &&
      el("details.interactive", { open: Boolean(period) }, el("summary", "Choose a period"), periodPicker(period)),
    period && el("p.note", `Showing ${periodName(period)}: ${counted(size, "document")}.`),
    columns(
      isTheme
        ? [
            section(counted(subject.topics.length, "topic"), subjectTable("topics", subject.topics, period, 20)),
            groupSection(subject),
          ]
        : [
            documentSection(
              period ? inOrderOfTime(mine) : descending(mine, (item) => item.typical),
              size,
              period ? "in order of time" : "the most typical first",
            ),
          ],
      [
        ...(own.length ? eventSections(own, period, 8) : []),
        !isTheme && groupSection(subject),
        found.length > 0 && section("Words that burst", burstTable(found)),
        isTheme &&
          !own.length &&
          documentSection(
            descending(mine, (item) => item.typical),
            size,
            "typical ones first",
            FEW,
          ),
      ],
    ),
  ];
}

function eventView(event) {
  const marked = slotsOf(event);
  const siblings = events.filter((other) => other !== event && other.topic === event.topic);
  const nearby = descending(siblings, (other) => -Math.abs(other.start - event.start)).slice(0, FEW);
  return [
    trail(linkTo(event.parent?.parent), linkTo(event.parent), `Event ${event.id}`),
    heading(event.name),
    facts(
      el("strong", spanName(event.start, event.end)),
      ...eventFacts(event),
      event.distinct < event.size && `${number(event.distinct)} without copies`,
    ),
    el("p.words", { dir: "auto" }, event.words),
    columns(
      [
        documentSection(
          inOrderOfTime(documents().filter((item) => item.event === event.id)),
          event.size,
          "in order of time",
          12,
        ),
      ],
      [
        timed &&
          event.parent &&
          timeChart({
            subject: `Its topic, ${event.parent.name}`,
            series: [seriesOf(event.parent)],
            period: around(marked),
            marked,
            most: OVERVIEW_BARS,
            height: 170,
          }),
        timed && onward({ view: "dates", ...periodKeys(marked) }, `Everything in ${periodName(marked)}`),
        nearby.length > 0 &&
          section(
            "Before and after, in this topic",
            el("ol.events", descending(nearby, EVENT_ORDERS.date).map(eventItem)),
          ),
      ],
    ),
  ];
}

function groupsView() {
  const [kind, id] = (page.state.of ?? "").split("-");
  const subject = ["theme", "topic"].includes(kind) ? known[kind].get(Number(id)) : undefined;
  const shares = page.state.cells !== "counts";
  const rows = page.state.rows === "topics" ? topics : leading;
  const sizes = new Map(rows.map((row) => [row, groupCounts.byGroup(row)]));
  const value = (row, group) => sizes.get(row)[group.id] / (shares ? group.size : 1);
  const greatest = rows.reduce(
    (most, row) => (row.leftovers ? most : Math.max(most, ...groups.map((group) => value(row, group)))),
    1e-9,
  );
  const column = (group) => ({
    ...countColumn(
      `group${group.id}`,
      [el("bdi", group.name), el("small", number(group.size))],
      (row) => value(row, group),
      shares ? percent : number,
    ),
    style: (row) => !row.leftovers && `background:rgb(68 119 170 / ${(0.55 * value(row, group)) / greatest})`,
  });
  const series = groups
    .slice(0, PALETTE.length)
    .map((group) => ({
      ...group,
      counts: groupCounts.overTime(subject, group),
      whole: subject ? groupCounts.overTime(undefined, group) : volume,
    }));
  const options = [
    ["", "All documents"],
    ...[...themes, ...topics].map((each) => [
      `${each.kind}-${each.id}`,
      `${capital(each.kind)}: ${shortened(each.name, 60)}`,
    ]),
  ];
  const overTime =
    timed &&
    data.groups.timed &&
    section(
      "Over time",
      el(
        "div.controls",
        menu("of", "Show", options, page.state.of ?? "", (of) => change({ of: of || undefined })),
      ),
      timeChart({
        subject: `${subject?.name ?? "All documents"}, by ${data.groups.by}`,
        series,
        lines: true,
        most: 60,
        measure: subject && "shares",
        height: 300,
      }),
      subject &&
        hint(`A share is of that ${data.groups.by}'s own documents at the time. A line breaks where it has none.`),
      groups.length > series.length && hint(`The chart shows the ${series.length} largest.`),
    );
  const side = section(
    "Side by side",
    el(
      "div.controls",
      themes.length > 0 &&
        choice("rows", "Rows", { themes: "Themes", topics: "Topics" }, rows === topics ? "topics" : "themes"),
      choice("cells", "Cells", { counts: "Counts", shares: "Shares" }, shares ? "shares" : "counts"),
    ),
    hint(shares ? "Each share is of the column's documents, whose number is under its name." : "Numbers of documents."),
    table("compared", `By ${data.groups.by}`, [nameColumn(rows[0].kind), ...groups.map(column)], rows, 25),
  );
  return [heading(`By ${data.groups.by}`), subject ? [overTime, side] : [side, overTime]];
}

function searchView() {
  const typed = page.state.q ?? "";
  const found = search(typed);
  if (!found) return [heading("Search"), hint("Type a word. Put a phrase in quotes.")];
  const subjectItem = (subject) =>
    el(
      "li",
      el("p.headline", swatch(subject), linkTo(subject)),
      facts(
        capital(subject.kind),
        counted(subject.size, "document"),
        highlighted(wordsFound(subject, found.query), found.query),
      ),
    );
  const subjects = [...found.themes, ...found.topics];
  const sampled = data.held < data.rows;
  const matching = new Float64Array(nSlots);
  for (const { slot } of found.documents) if (slot >= 0) matching[slot]++;
  return [
    heading(found.any ? `Results for “${typed}”` : `Nothing matches “${typed}”`),
    found.loose && found.any && hint("Nothing matches exactly, so these match the start of your words."),
    sampled &&
      hint(
        data.quotes
          ? `Searched the words of every topic, the events, and the ${number(data.held)} of ${number(data.rows)} documents that this file holds.`
          : "Searched names and words. This file holds no documents.",
      ),
    // A sample is not spread evenly over time, so its matches would draw a false shape.
    timed &&
      !sampled &&
      matching.some(Boolean) &&
      timeChart({
        subject: `“${typed}”`,
        series: [{ name: typed, colour: PALETTE[0], counts: matching }],
        most: OVERVIEW_BARS,
        height: 160,
      }),
    columns(
      [
        subjects.length > 0 &&
          section(`Themes and topics (${number(subjects.length)})`, list("ol.events", subjects, subjectItem, FEW)),
      ],
      [
        found.events.length > 0 &&
          section(`Events (${number(found.events.length)})`, list("ol.events", found.events, eventItem, FEW)),
      ],
    ),
    found.documents.length > 0 &&
      el(
        "div.reading",
        section(
          `Documents (${number(found.documents.length)})`,
          page.printing && found.documents.length > MOST_PRINTED && hint(`The first ${MOST_PRINTED} are printed.`),
          list("ol.documents", page.printing ? found.documents.slice(0, MOST_PRINTED) : found.documents, (item) =>
            documentItem(item, found.query),
          ),
        ),
      ),
  ];
}

function holdings() {
  if (!data.quotes) return "This file holds no documents.";
  if (data.held >= data.rows) return `This file holds all ${counted(data.rows, "document")}.`;
  return `This file holds a sample of ${number(data.held)} of the ${counted(data.rows, "document")}. Counts and charts cover them all.`;
}

function aboutView() {
  const terms = [
    themes.length > 0 && ["Theme", "A broad subject, made of topics."],
    [
      "Topic",
      "A recurring subject. Each document is in one, unless it has no usable words: the CSV files give those the topic −1. Names are drawn from the documents' words, so read a few documents before you believe one.",
    ],
    events.length > 0 && [
      "Event",
      "One story: documents that are alike and close in time. Most documents are in none. Its title is taken from one of them.",
    ],
    events.length > 0 && [
      "Weight",
      "How far an event stands above chance. A few is barely above it, and hundreds is huge.",
    ],
    ["Share", "The part of all documents, or of those in the period or group that is shown."],
    ["Without copies", "The count when repeats of one text are counted once. The CSV files call it “distinct”."],
    bursts.length > 0 && ["Burst", "A stretch of time in which a word is far more frequent than usual."],
    alerts.length > 0 && ["Alert", "Something in an update that was far more frequent than the past led us to expect."],
    topics.some(({ stability }) => typeof stability === "number") && [
      "Stability",
      "From 0 to 1: how well a topic comes back when the method is run again on part of the documents.",
    ],
    data.quotes && ["Row", "A document's place in the input, from 0, as in documents.csv."],
  ].filter(Boolean);
  return [
    heading("About this report"),
    columns(
      [
        section(
          "Terms",
          el(
            "dl.terms",
            terms.map(([term, meaning]) => [el("dt", term), el("dd", meaning)]),
          ),
        ),
      ],
      [
        section(
          "How it was made",
          [...data.notes, holdings()].map((note) => el("p", note)),
        ),
        section(
          "Settings",
          table(
            "settings",
            "Settings",
            [
              { title: "Setting", cell: ([name]) => name },
              { title: "Value", cell: ([, value]) => value },
            ],
            Object.entries(data.settings),
            Infinity,
          ),
        ),
      ],
    ),
  ];
}
