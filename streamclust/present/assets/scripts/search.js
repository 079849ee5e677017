// Search by scanning. The texts are bounded, so this needs no index, and works in scripts without spaces.
const LIGATURES = { ß: "ss", ı: "i", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ς: "σ", "’": "'" };
const ASCII = /^[\0-\x7f]*$/;
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Arabic}\p{sc=Hebrew}]/u;
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const [WORD_START, WORD_END] = ["(?<![\\p{Ll}\\p{N}])", "(?![\\p{Ll}\\p{N}])"];

/** Text without case or accents. */
function folded(text) {
  const lower = text.toLowerCase();
  if (ASCII.test(lower)) return lower;
  const bare = lower.normalize("NFKD").replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "");
  return bare.replace(/[ßıøłđæœς’]/g, (letter) => LIGATURES[letter]).normalize("NFC");
}

const SHORTEST_PREFIX = 4; // "iran" finds "Iranian", but "war" does not find "warning"

/** A pattern for a word with any English ending. `slack` letters may go from its end, for other languages and typing. */
function wordPattern(word, slack) {
  const start = slack > 1 ? word.slice(0, Math.max(word.length - slack + 1, SHORTEST_PREFIX)) : word;
  if (UNSPACED.test(word)) return start; // these scripts join words, or join particles to them
  const stem = word.replace(/(?<=^.{3,})(?:ies|ied|(?<=[sxz]|[cs]h)es|(?<!s)s|(?<=^.{4,})(?:ing|ed|e|y))$/, "");
  const root = stem === word ? word : stem.replace(/([bdglmnprt])\1$/, "$1");
  const endings = root.length > 3 || /i(es|ed)$/.test(word) ? "e|y|s|es|ies|ied|ed|ing" : "s|es";
  const forms = `${root}(?:${endings}|${root.at(-1)}(?:ed|ing)|${stem.slice(root.length)})?${WORD_END}`;
  return `${WORD_START}(?:${forms}${slack || word.length >= SHORTEST_PREFIX ? `|${start}` : ""})`;
}

const FILLER = /^(an?|the|and|or|of|in|on|at|to|for|from|with|about|my|our|is|are|was|were)$/;

/** What was typed, as one pattern for each word and each "phrase in quotes". */
function parsed(typed, slack) {
  const pieces = folded(typed).match(/["“][^"“”]+["”]|[^\s"“”]+/g) ?? [];
  const telling = pieces.filter((piece) => !FILLER.test(piece));
  return (telling.length ? telling : pieces).flatMap((piece) => {
    const words = piece.match(WORD) ?? [];
    const exact = /^["“]/.test(piece) || words.length > 1;
    if (!words.length)
      return /\p{Extended_Pictographic}/u.test(piece)
        ? [new RegExp(piece.match(/\p{Extended_Pictographic}/u)[0], "u")]
        : [];
    const phrase = words.join("[^\\p{L}\\p{N}]*");
    return [
      new RegExp(
        !exact ? wordPattern(words[0], slack) : UNSPACED.test(phrase) ? phrase : WORD_START + phrase + WORD_END,
        "u",
      ),
    ];
  });
}

const matches = (query, text) => query.every((pattern) => pattern.test(text));
const isHit = (query, word) => query.some((pattern) => pattern.test(folded(word)));

function highlighted(text, query) {
  if (!query) return [text];
  const pieces = text.split(/([\p{L}\p{N}\p{M}]+)/u);
  const marked = (word) => {
    // Where words are not spaced, only the part that matches is marked.
    const part = UNSPACED.test(word) && query.map((pattern) => pattern.exec(word)).find(Boolean);
    return part
      ? [word.slice(0, part.index), el("mark", part[0]), word.slice(part.index + part[0].length)]
      : el("mark", word);
  };
  return [
    el(
      "span",
      pieces.map((piece, at) => (at % 2 && isHit(query, piece) ? marked(piece) : piece)),
    ),
  ];
}

/** About `length` characters of a long text: its opening, or the part around the first match. */
function passage(text, query, length) {
  const hit = query ? ([...text.matchAll(WORD)].find(([word]) => isHit(query, word))?.index ?? 0) : 0;
  const start = hit < length * 0.8 ? 0 : Math.min(text.indexOf(" ", hit - length / 3) + 1 || hit, hit);
  const piece = text.slice(start, start + length);
  return `${start ? "…" : ""}${start + length < text.length ? `${piece.replace(/\s+\S{0,30}$|[\ud800-\udbff]$/, "")}…` : piece}`;
}

const foldedName = (item) => (item.foldedName ??= folded(item.name));
const foldedWords = (item) => (item.foldedWords ??= folded(`${item.name} ${item.words}`));
const foldedTerms = (item) => (item.foldedTerms ??= `${foldedWords(item)} ${folded(item.terms ?? "")}`);

/** Items that match in their name, then in their words, then by how high the match stands among their other terms. */
function ranked(items, query) {
  const depth = (item) => Math.max(...query.map((pattern) => foldedTerms(item).search(pattern)));
  const score = (item) => (matches(query, foldedName(item)) ? 2 : matches(query, foldedWords(item)) ? 1 : -depth(item));
  return descending(
    items.filter((item) => matches(query, foldedTerms(item))),
    score,
  );
}

/** A subject's words, with those of its other terms that match if none of them does. */
function wordsFound(subject, query) {
  const others = matches(query, foldedWords(subject))
    ? []
    : (subject.terms ?? "").split(" ").filter((term) => isHit(query, term));
  return others.length ? `${subject.words} … ${others.slice(0, 3).join(", ")}` : subject.words;
}

/** Everything that matches. If nothing does, the words are taken more loosely until something does. */
function search(typed) {
  for (let slack = 0; ; slack++) {
    const query = parsed(typed, slack);
    if (!query.length) return null;
    const texts = documents().filter((item) => matches(query, (item.folded ??= folded(item.text))));
    const withHolders = (items, kind) => [...new Set([...ranked(items, query), ...holders(texts, kind)])];
    const found = {
      themes: ranked(themes, query),
      topics: withHolders(topics, "topic"),
      events: withHolders(events, "event"),
      documents: texts,
    };
    const any = Object.values(found).some((items) => items.length);
    if (any || slack === 3) return { ...found, query, any, loose: slack > 1 };
  }
}

/** The topics or events of some documents, those with the most first. */
function holders(texts, kind) {
  const tally = new Map();
  for (const item of texts) tally.set(item[kind], (tally.get(item[kind]) ?? 0) + 1);
  return descending([...tally.keys()], (id) => tally.get(id))
    .map((id) => known[kind].get(id))
    .filter(Boolean);
}
