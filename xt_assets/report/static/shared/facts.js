"use strict";
// Facts about players, such as their foot or market value. The site holds only those that may be public.

// A list's column may be named like something that a row of ours has.
const OWN_KEYS = ["line", "key", "clubs", "ranking", "covers", "credit"];
const MULTIPLES = { "": 1, k: 1e3, m: 1e6, bn: 1e9 };

/** A season's facts, each with its `kind` and `title`, and a player's `value` and `words` by their id. */
async function loadFacts(season) {
  const { ids = [], columns = [], learnt_feet = [] } = await load(`facts/${season || "latest"}`);
  const [places, learnt] = [new Map(ids.map((id, at) => [id, at])), new Set(learnt_feet)];
  return columns.map(({ fact, kind, values, words }) => ({
    fact,
    kind,
    values,
    key: OWN_KEYS.includes(fact) ? `list_${fact}` : fact,
    title: fact === "height" ? "Height (cm)" : capital(fact.replaceAll("_", " ")),
    value: (id) => values[places.get(id)] ?? null,
    words: (id) => (words ?? values)[places.get(id)] ?? null,
    isLearnt: (id) => fact === "foot" && learnt.has(id),
  }));
}

/** Such as 185, 800k or 12.5m. */
function amountOf(text) {
  const [, digits, multiple = ""] = /^[€£$]? ?(-?[\d.]+) ?(k|m|bn)?$/i.exec(text.replace(/,(?=\d{3}\b)/g, "")) ?? [];
  return round(Number(digits) * MULTIPLES[multiple.toLowerCase()], 1e6);
}

/** `facts.py`: gives a function that tests a known value, or nothing if that fact cannot be tested so. */
function factTest({ fact, kind }, sign, wanted) {
  if (kind === "text") {
    const parts = (text) => [text, ...text.split(/[,/;|]/)].map((part) => fileName(part.trim())).filter(Boolean);
    const sought = parts(wanted);
    return (
      ["=", "!="].includes(sign) && ((value) => parts(value).some((each) => sought.includes(each)) === (sign === "="))
    );
  }
  const holds = (value, other) => sign.replace("!=", "<>").includes(value < other ? "<" : value > other ? ">" : "=");
  // A year or a month stands for all its days.
  if (kind === "date")
    return /^\d{4}(-\d\d){0,2}$/.test(wanted) && ((day) => holds(day.slice(0, wanted.length), wanted));
  const typed = amountOf(fact === "height" ? wanted.replace(/ ?c?m$/, "") : wanted);
  const amount = fact === "height" && typed < 3 ? Math.round(100 * typed) : typed;
  return Number.isFinite(amount) && ((value) => holds(value, amount));
}
