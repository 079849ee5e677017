// Themes, topics and events: all of them, and each on its own.
function topicsView() {
  return [
    heading(themes.length ? "Themes and topics" : "Topics"),
    themes.length > 0 && section(counted(themes.length, "theme"), subjectTable("themes", themes, null, 25)),
    section(counted(topics.length, "topic"), subjectTable("topics", topics, null, 100)),
  ];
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
