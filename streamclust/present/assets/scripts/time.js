// Naming and grouping times. Dates arrive as the report's own clock reads them, counted as if in UTC,
// so every reader sees the same times wherever they are.
const SECOND = 1000,
  MINUTE = 60 * SECOND,
  HOUR = 60 * MINUTE,
  DAY = 24 * HOUR;
const dated = data.time.zone !== null;

const months = (time) => 12 * new Date(time).getUTCFullYear() + new Date(time).getUTCMonth();
const formatter = (options) => new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...options });
const CLOCK = { hour: "2-digit", minute: "2-digit" };
const DATE = { day: "numeric", month: "short", year: "numeric" };

// `key` is the same for all times in one unit, and `digits` is how much of an ISO date names one.
const unit = (key, digits, long, short) => ({
  key,
  digits,
  long: once(() => formatter(long)),
  short: once(() => formatter(short)),
});
const UNITS = {
  year: unit((time) => Math.floor(months(time) / 12), 4, { year: "numeric" }, { year: "numeric" }),
  month: unit(months, 7, { month: "short", year: "numeric" }, { month: "short", year: "numeric" }),
  day: unit((time) => Math.floor(time / DAY), 10, DATE, { day: "numeric", month: "short" }),
  minute: unit((time) => Math.floor(time / MINUTE), 16, { ...DATE, ...CLOCK }, CLOCK),
  second: unit(
    (time) => Math.floor(time / SECOND),
    19,
    { ...DATE, ...CLOCK, second: "2-digit" },
    { ...CLOCK, second: "2-digit" },
  ),
};
const begins = (key, time) => key(time) !== key(time - 1);
const coarsestUnit = (times) =>
  Object.values(UNITS).find(({ key }) => times.every((time) => begins(key, time))) ?? UNITS.second;
const hasClock = (chosen) => chosen.digits > UNITS.day.digits;

const slotLength = (edges.at(-1) - edges[0]) / nSlots;
const wholeNumbers = !dated && edges.every(Number.isInteger);
const plain = (number) => String(Number(number.toPrecision(12)));
const numberRange = (from, to) => (from === to ? plain(from) : `${plain(from)}${from < 0 ? " to " : "–"}${plain(to)}`);

/** A run of slots by name: "March 2011" only if it is all of March and nothing else. */
function periodName({ first, last }, style = "long") {
  let [start, end] = [edges[first], edges[last + 1]];
  if (!dated) return numberRange(start, wholeNumbers ? end - 1 : end);
  // The stream's first and last day are all there is of them, whatever hour they begin or end at.
  const [opens, closes] = [first === 0, last === nSlots - 1];
  if (last > first && mainWidth().name === "day" && (opens || start % DAY === 0) && (closes || end % DAY === 0)) {
    [start, end] = [Math.floor(start / DAY) * DAY, Math.ceil(end / DAY) * DAY];
  }
  const chosen = coarsestUnit([start, end]);
  return chosen[style]().formatRange(start, hasClock(chosen) ? Math.max(start, end) : end - 1);
}

const slotName = (slot) => (slot < 0 ? "" : periodName({ first: slot, last: slot }));
const slotAt = (time) =>
  Math.min(
    Math.max(
      edges.findLastIndex((edge) => edge <= time),
      0,
    ),
    nSlots - 1,
  );
const slotsOf = ({ start, end }) => ({ first: slotAt(start), last: slotAt(end) });
const CONTEXT = 15; // slots

/** A period with some time before and after it. */
function around({ first, last }) {
  const reach = Math.max(CONTEXT, last - first);
  return { first: Math.max(first - reach, 0), last: Math.min(last + reach, nSlots - 1) };
}

const during =
  ({ first, last }) =>
  (time) =>
    time !== null && time >= edges[first] && time < edges[last + 1];

/** The first and last time of something, to the day, or to the minute in a stream of hours. */
function spanName(start, end = start) {
  if (start === null) return "";
  if (!dated) return numberRange(start, end);
  const chosen = slotLength > 0.9 * DAY ? UNITS.day : slotLength < MINUTE ? UNITS.second : UNITS.minute;
  return chosen.long().formatRange(start, Math.max(start, end));
}

/** A document's time, as exactly as it is known. */
const momentName = (time) => (dated ? UNITS[time % DAY ? "minute" : "day"].long().format(time) : plain(time));

// In a link a period is written as times, not slot numbers, so that it means the same after an update.
const slotKeys = once(() => {
  const digits = dated && coarsestUnit(edges).digits;
  return edges.slice(0, -1).map((edge) => (dated ? new Date(edge).toISOString().slice(0, digits) : plain(edge)));
});
const periodKeys = (period) => ({ from: slotKeys()[period?.first], to: slotKeys()[period?.last] });

function periodFrom({ from, to }) {
  const [first, last] = [slotKeys().indexOf(from), slotKeys().lastIndexOf(to)];
  return first >= 0 && last >= first ? { first, last } : null;
}

/** The runs of slots in `period` that have the same key. */
function runs(key, period = ALL_TIME) {
  const found = [];
  for (let slot = period.first; slot <= period.last; slot++) {
    if (found.length && key(edges[slot], slot) === key(edges[slot - 1], slot - 1)) found.at(-1).last = slot;
    else found.push({ first: slot, last: slot });
  }
  return found;
}

const every = (count, key) => (time) => Math.floor(key(time) / count + 1e-9);
const hours = every(60, UNITS.minute.key);
const weeks = (time) => Math.floor((time / DAY + 3) / 7); // from Monday; 1970 began on a Thursday

/** The widths in which a chart can count, the finest first. None cuts a slot in two. */
const widths = once(() => {
  const { count } = data.time;
  const name = data.time.unit || (wholeNumbers && edges[0] >= 1000 && edges.at(-1) <= 2200 ? "year" : "time unit");
  const several = (times) => (count * times === 1 ? name : `${plain(count * times)} ${name}s`);
  const finest = { name: several(1), key: (_, slot) => slot };
  const calendar = {
    hour: hours,
    day: UNITS.day.key,
    week: weeks,
    month: months,
    quarter: every(3, months),
    year: UNITS.year.key,
    decade: every(10, UNITS.year.key),
  };
  const whole = (key) => edges.slice(1).every((end, slot) => key(edges[slot]) === key(end - 1));
  const coarser = dated
    ? Object.entries(calendar)
        .filter(([, key]) => whole(key))
        .map(([name, key]) => ({ name, key }))
    : [];
  const useful = ({ key }) => runs(key).length > 2 && runs(key).length < nSlots;
  if (!coarser.some(useful)) {
    for (const times of name === "week" ? [4, 13] : [5, 10, 50]) {
      coarser.push({
        name: several(times),
        key: every(times, dated ? (time) => Math.round((time - edges[0]) / slotLength) : (time) => time / count),
      });
    }
  }
  return [finest, ...coarser.filter(useful)];
});
const widthFor = (most, period) => widths().find(({ key }) => runs(key, period).length <= most) ?? widths().at(-1);

// A stream of hours over more than three days is told by the day, since the busiest hour may be on a quiet day.
const mainWidth = once(() => widths().find(({ name, key }) => name === "day" && runs(key).length > 3) ?? widths()[0]);
const mainSteps = once(() => runs(mainWidth().key));

/** The first of the tallest bars in a theme's or topic's chart, or null if none of its documents is dated. */
function peakOf(subject) {
  if (subject.peak === undefined) {
    const series = counts.overTime(subject);
    const bars = mainSteps().map((step) => total(series, step));
    subject.peak = bars.some(Boolean) ? mainSteps()[bars.indexOf(Math.max(...bars))] : null;
  }
  return subject.peak;
}

/** At most `most` of `times`, each the first in a round unit of the calendar, as places in it with labels. */
function ticksAmong(times, most) {
  const ladder = dated
    ? [
        ...[1, 10, 30].map((count) => [every(count, UNITS.second.key), UNITS.second]),
        ...[1, 5, 15, 60, 180, 360, 720].map((count) => [every(count, UNITS.minute.key), UNITS.minute]),
        ...[UNITS.day.key, every(2, UNITS.day.key), weeks, every(2, weeks)].map((key) => [key, UNITS.day]),
        ...[1, 2, 3, 6].map((count) => [every(count, months), UNITS.month]),
        ...[1, 2, 5, 10, 25, 50, 100, 500].map((count) => [every(count, UNITS.year.key), UNITS.year]),
      ]
    : [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].map((count) => [every(count * data.time.count, (time) => time)]);
  const finest = dated && coarsestUnit(times.slice(times.length > 1));
  for (const [key, labelled] of ladder) {
    if (dated && labelled.digits > finest.digits) continue;
    const places = times.flatMap((time, at) =>
      key(time) !== key(at ? times[at - 1] : time - (dated ? 1 : data.time.count)) ? [at] : [],
    );
    const label = (time) =>
      dated ? (hasClock(labelled) && time % DAY === 0 ? UNITS.day : labelled).short().format(time) : plain(time);
    if (places.length <= most) return places.map((at) => ({ at, label: label(times[at]) }));
  }
  return [];
}
