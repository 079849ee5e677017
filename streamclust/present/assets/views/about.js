// The terms, notes and settings.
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
