// Going in by date.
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
