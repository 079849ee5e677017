// Charts, drawn by Chart.js on canvases, where text can only ever be text.
const INK = "#1b1f24",
  MUTED = "#59616b",
  RULE = "#e4e6e9";
Object.assign(Chart.defaults, { animation: false, color: MUTED, maintainAspectRatio: false, locale: "en" });
Object.assign(Chart.defaults.font, { family: getComputedStyle(document.body).fontFamily, size: 12 });
Chart.defaults.plugins.legend.display = false;
Object.assign(Chart.defaults.plugins.tooltip, { backgroundColor: INK, padding: 9, boxPadding: 4, cornerRadius: 3 });

const TICK_ROOM = 75; // pixels

/** A canvas that gets its chart once it is in the page and has a size. */
function canvasFor(configure, attributes, drawn) {
  const canvas = el("canvas", attributes);
  page.drawings.push(() => {
    const chart = new Chart(canvas, configure());
    drawn?.(chart);
  });
  return canvas;
}

/** The chart again at a fixed size, with its title, key and source, as a PNG file. */
function savePicture(title, configure, keyed) {
  const configuration = configure();
  const paper = {
    id: "paper",
    beforeDraw: ({ ctx, width, height }) => {
      ctx.fillStyle = "#fff";
      ctx.fillRect(0, 0, width, height);
    },
  };
  configuration.plugins = [paper, ...(configuration.plugins ?? [])];
  Object.assign(configuration.options, { responsive: false, devicePixelRatio: 2, layout: { padding: 24 } });
  Object.assign(configuration.options.plugins, {
    title: { display: true, text: shortened(title, 110), align: "start", color: INK, font: { size: 18 } },
    subtitle: {
      display: true,
      text: between([data.title, zoneNote()], " · ").join(""),
      align: "start",
      padding: { bottom: 16 },
    },
    legend: { display: keyed, position: "bottom", align: "start", labels: { boxWidth: 12 } },
  });
  const chart = new Chart(el("canvas", { width: 1100, height: 620 }), configuration);
  el("a", { href: chart.toBase64Image(), download: `${title.match(WORD).join("-").slice(0, 80)}.png` }).click();
  chart.destroy();
}

const zoneNote = () => dated && `Times are in ${data.time.zone}`;

function figure({ title, caption = title, description, configure, controls, key = [], note, height = 260, drawn }) {
  const save = el("button.plain", { onclick: () => savePicture(title, configure, key.length > 0) }, "Save as picture");
  return el(
    "figure",
    el("figcaption", el("strong", { dir: "auto" }, caption), el("div.controls", controls, save)),
    el(
      "div.chart",
      { style: `height:${height}px` },
      canvasFor(configure, { role: "img", "aria-label": `${title}. ${description}` }, drawn),
    ),
    key.length > 0 &&
      el(
        "ul.key",
        key.map((item) => el("li", swatch(item), item.kind ? linkTo(item) : item.name)),
      ),
    note && el("p.hint.interactive", note),
  );
}

/** Shades the bars from `chart.shaded[0]` to `chart.shaded[1]`. */
const shading = (initial) => ({
  id: "shading",
  beforeDatasetsDraw(chart) {
    const [from, to] = chart.shaded ?? initial ?? [];
    if (from === undefined) return;
    const { ctx, chartArea, scales } = chart;
    const width = chartArea.width / chart.data.labels.length;
    ctx.fillStyle = "#ffe9a8";
    ctx.fillRect(
      scales.x.getPixelForValue(Math.min(from, to)) - width / 2 - 1,
      chartArea.top,
      (Math.abs(to - from) + 1) * width + 2,
      chartArea.height,
    );
  },
});

/** Let a click pick one bar, and a drag several. A finger only asks for the tooltip: it has the menus to pick with. */
function pickable(chart, steps, pick) {
  const { canvas } = chart;
  const barAt = ({ offsetX }) => Math.min(Math.max(chart.scales.x.getValueForPixel(offsetX), 0), steps.length - 1);
  const shade = (range) => {
    chart.shaded = range;
    chart.draw();
  };
  canvas.classList.add("pickable");
  canvas.onpointerdown = (event) => {
    if (event.button || event.pointerType === "touch") return;
    canvas.setPointerCapture(event.pointerId);
    shade([barAt(event), barAt(event)]);
  };
  canvas.onpointermove = (event) => chart.shaded && shade([chart.shaded[0], barAt(event)]);
  canvas.onpointerup = () => {
    if (!chart.shaded) return;
    const [from, to] = chart.shaded.sort((a, b) => a - b);
    shade(null);
    pick({ first: steps[from].first, last: steps[to].last });
  };
}

function timeAxis(times, place = (at) => at) {
  return {
    grid: { drawOnChartArea: false, offset: false, tickLength: 5, tickColor: MUTED },
    border: { color: MUTED },
    afterBuildTicks: (scale) => {
      scale.named = ticksAmong(times, Math.max(scale.maxWidth / TICK_ROOM, 4));
      scale.ticks = scale.named.map(({ at }) => ({ value: place(at) }));
    },
    ticks: {
      maxRotation: 0,
      autoSkip: false,
      callback(_, at) {
        return this.named[at].label;
      },
    },
  };
}

/**
 * Documents over time. Each of `series` has a name, a colour, `counts` by slot and the `whole` that its shares are of.
 * They are stacked, unless `lines`. The chart spans `period`, shades `marked`, and has `most` bars, if that is
 * given, until the reader asks for another width. `headed` says that the page has already named the `subject`.
 */
function timeChart({ subject, headed, series, period = ALL_TIME, marked, pick, lines, most, measure, height }) {
  const width = widths().find(({ name }) => name === page.state.per) ?? (most ? widthFor(most, period) : mainWidth());
  const shares = (page.state.as ?? measure) === "shares";
  const steps = runs(width.key, period);
  const sums = series.map(({ counts }) => steps.map((step) => total(counts, step)));
  const wholes = series.map(({ whole = volume }) => steps.map((step) => total(whole, step)));
  const stepOf = (slot) =>
    Math.max(
      steps.findLastIndex(({ first }) => first <= slot),
      0,
    );
  const label = ({ datasetIndex: line, dataIndex: at }) =>
    `${series.length > 1 ? `${shortened(series[line].name, 32)}: ` : ""}${counted(sums[line][at], "document")}, ${percent(sums[line][at] / (wholes[line][at] || 1))}`;
  const configure = () => ({
    type: lines ? "line" : "bar",
    data: {
      labels: steps.map((_, at) => String(at)),
      datasets: series.map(({ name, colour }, line) => ({
        label: shortened(name, 50),
        data: sums[line].map((count, at) => (!shares ? count : wholes[line][at] ? count / wholes[line][at] : null)),
        backgroundColor: colour,
        borderColor: colour,
        ...(lines
          ? { borderWidth: 2, pointRadius: steps.length > 60 ? 1 : 2.5 }
          : {
              categoryPercentage: 1,
              barPercentage: steps.length > 130 ? 1 : 0.86,
              inflateAmount: steps.length > 130 ? 0.33 : 0,
            }),
      })),
    },
    plugins: [shading(marked && [stepOf(marked.first), stepOf(marked.last)])],
    options: {
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { ...timeAxis(steps.map(({ first }) => edges[first])), stacked: !lines, offset: true },
        y: {
          stacked: !lines,
          beginAtZero: true,
          max: shares && series.length > 1 && !lines && series.complete ? 1 : undefined,
          border: { display: false },
          grid: { color: RULE, drawTicks: false },
          ticks: {
            maxTicksLimit: 6,
            padding: 6,
            ...(shares ? { callback: (share) => `${plain(100 * share)}%` } : { precision: 0 }),
          },
        },
      },
      plugins: {
        tooltip: {
          filter: (item) => series.length === 1 || item.raw > 0,
          itemSort: (a, b) => b.raw - a.raw,
          callbacks: { title: ([item]) => (item ? periodName(steps[item.dataIndex]) : ""), label },
        },
      },
    },
  });
  const measured = `${shares ? "share of documents" : "documents"} per ${width.name}`;
  const overall = steps.map((_, at) => sum(sums.map((line) => line[at])));
  const busiest = overall.indexOf(Math.max(...overall));
  return figure({
    title: `${subject}: ${measured}`,
    caption: headed ? capital(measured) : undefined,
    description: `Most in ${periodName(steps[busiest])}, with ${counted(overall[busiest], "document")}.`,
    configure,
    height,
    controls: [
      choice("as", "Measure", { counts: "Counts", shares: "Shares" }, shares ? "shares" : "counts"),
      widths().length > 1 &&
        menu(
          "per",
          "per",
          widths().map(({ name }) => [name, name]),
          width.name,
          (per) => change({ per }),
        ),
    ],
    key: series.length > 1 ? series : [],
    note: pick && "Click a bar, or drag across several, to see that period.",
    drawn: pick && ((chart) => pickable(chart, steps, pick)),
  });
}

const seriesOf = (subject) => ({ ...subject, colour: colourOf(subject), counts: counts.overTime(subject) });

/** The largest of some subjects in colours, and the rest of `whole` in grey. */
function stacked(subjects, whole) {
  const series = subjects
    .filter(({ leftovers }) => !leftovers)
    .slice(0, PALETTE.length)
    .map(seriesOf);
  const rest = whole.map((count, slot) => count - sum(series.map(({ counts }) => counts[slot])));
  if (rest.some(Boolean)) series.push({ name: "The rest", colour: GREY, counts: rest });
  return Object.assign(series, { complete: whole === volume });
}

/** The shape of a subject over time, on its own scale. */
function sparkline(subject) {
  const series = counts.overTime(subject);
  const values = runs(widthFor(70).key).map((step) => total(series, step));
  const configure = () => ({
    type: "bar",
    data: {
      labels: values.map(String),
      datasets: [{ data: values, backgroundColor: subject.colour, categoryPercentage: 1, barPercentage: 0.85 }],
    },
    options: {
      responsive: false,
      events: [],
      scales: { x: { display: false }, y: { display: false, max: Math.max(...values, 1) } },
    },
  });
  return el("span.spark", canvasFor(configure, { width: 120, height: 30, "aria-hidden": "true" }));
}

const MOST_DOTS = 150;

/** Events as dots at their start, in a lane for each theme, sized by their number of documents. */
function eventChart(found) {
  const shown = found.slice(0, MOST_DOTS);
  const laneOf = (event) => event.parent?.parent ?? event.parent;
  const lanes = leading
    .filter((subject) => shown.some((event) => laneOf(event) === subject))
    .slice(0, 2 * PALETTE.length);
  const dots = shown.filter((event) => lanes.includes(laneOf(event)));
  const largest = Math.max(...dots.map(({ size }) => size));
  const configure = () => ({
    type: "bubble",
    data: {
      datasets: [
        {
          data: dots.map((event) => ({
            x: event.start,
            y: lanes.indexOf(laneOf(event)),
            r: Math.max(17 * Math.cbrt(event.size / largest), 3),
          })),
          backgroundColor: dots.map((event) => `${laneOf(event).colour}b0`),
          borderColor: "#fff",
          clip: false,
        },
      ],
    },
    options: {
      interaction: { mode: "nearest", intersect: true },
      elements: { point: { hitRadius: 4 } },
      onHover: (_, [dot], { canvas }) => (canvas.style.cursor = dot ? "pointer" : ""),
      onClick: (_, [dot]) => dot && (location.hash = address(stateOf(dots[dot.index]))),
      scales: {
        x: { ...timeAxis(edges, (at) => edges[at]), min: edges[0], max: edges.at(-1) },
        y: {
          reverse: true,
          min: -0.6,
          max: lanes.length - 0.4,
          border: { display: false },
          grid: { color: RULE, drawTicks: false },
          afterBuildTicks: (scale) => (scale.ticks = lanes.map((_, value) => ({ value }))),
          ticks: {
            autoSkip: false,
            padding: 10,
            color: INK,
            callback(lane) {
              return shortened(lanes[lane].name, Math.round(this.chart.width / 28) + 2);
            },
          },
        },
      },
      plugins: {
        tooltip: {
          displayColors: false,
          callbacks: {
            title: ([{ dataIndex }]) => shortened(dots[dataIndex].name, 130).match(/\S.{0,44}(?=\s|$)|\S.{0,44}/gu),
            label: ({ dataIndex }) =>
              `${spanName(dots[dataIndex].start, dots[dataIndex].end)} · ${counted(dots[dataIndex].size, "document")}`,
          },
        },
      },
    },
  });
  return (
    dots.length > 1 &&
    figure({
      title: `When ${dots.length < found.length ? `the ${dots.length} heaviest` : "the"} events began`,
      description: "The same events are listed below.",
      configure,
      height: 60 + 34 * lanes.length,
      note: "A larger dot has more documents. Click one to open it.",
    })
  );
}
