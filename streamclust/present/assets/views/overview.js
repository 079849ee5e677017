// The front page.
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
