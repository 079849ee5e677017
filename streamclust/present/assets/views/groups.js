// The groups of --by, compared.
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
