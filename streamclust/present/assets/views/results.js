// What a search found.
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
