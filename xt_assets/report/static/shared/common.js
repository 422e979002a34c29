"use strict";
// What every page uses. Names reach a page only as text nodes, never as markup.

// The style sheet gives each a light and a dark value.
const COLOURS = Object.fromEntries(
  ["home", "away", "accent", "good", "bad", "ink", "muted", "faint", "wash", "paper"].map((name) => [
    name,
    `var(--${name})`,
  ]),
);
const SERIES = [1, 2, 3, 4, 5, 6].map((number) => `var(--series-${number})`);
const SIDES = ["home", "away"];
const THIRDS = [
  ["", "Whole pitch"],
  ["defensive", "Defensive"],
  ["middle", "Middle"],
  ["attacking", "Attacking"],
];
const PHONE = matchMedia("(max-width: 700px)");
const find = (selector) => document.querySelector(selector);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces what a node, or the one that a selector finds, holds. */
function show(place, ...children) {
  const node = typeof place === "string" ? find(place) : place;
  node.replaceChildren();
  return fill(node, {}, children);
}

function saveFile(name, blob) {
  html("a", { href: URL.createObjectURL(blob), download: name }).click();
}

// Words and numbers

const capital = (text) => (text ? text[0].toUpperCase() + text.slice(1) : "");
const unique = (values) => [...new Set(values)];
const total = (rows, name) => rows.reduce((sum, row) => sum + row[name], 0);
const round = (value, scale) => (Math.sign(value) * Math.round(Math.abs(value) * scale)) / scale;
const NUMBERS = new Intl.NumberFormat("en");
const whole = (value) => NUMBERS.format(Math.round(value) || 0).replace("-", "−");
const counted = (count, one, several = `${one}s`) => `${whole(count)} ${count === 1 ? one : several}`;
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const byText = new Intl.Collator("en").compare;

function fixed(value, places, plus = "") {
  if (!Number.isFinite(value)) return "–";
  const digits = Math.abs(value).toFixed(places);
  return (Number(digits) === 0 ? "" : value < 0 ? "−" : plus) + digits;
}
const ordinal = (number) => number + ({ one: "st", two: "nd", few: "rd" }[ORDINALS.select(number)] ?? "th");
const signed = (value, places) => fixed(value, places, "+");

function groups(rows, key) {
  const grouped = new Map();
  for (const row of rows) {
    if (!grouped.has(row[key])) grouped.set(row[key], []);
    grouped.get(row[key]).push(row);
  }
  return grouped;
}

const leagueName = (league) => xt.leagues[league];

const dayIn = (style) => {
  const format = new Intl.DateTimeFormat("en-GB", { ...style, timeZone: "UTC" });
  return (kickoff) => format.format(new Date(`${kickoff.slice(0, 10)}T12:00Z`));
};
const [dayName, shortDay] = [dayIn({ dateStyle: "long" }), dayIn({ day: "numeric", month: "short" })];

const LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
/** For finding and sorting names, with or without accents. */
const plain = (text) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[øłđðıßæœþ]/g, (letter) => LETTERS[letter]);
const fileName = (text) => plain(text).replace(/[^\p{L}\p{N}]+/gu, "-");

// Links. `season` is a ranking's key, as `rankingOf` gives it.

function address(page, values) {
  const given = Object.entries(values).flatMap(([name, value]) => [value ?? []].flat().map((each) => [name, each]));
  return `${page}.html#${new URLSearchParams(given.filter(([, value]) => value !== ""))}`;
}
const heldOf = (league, season) =>
  xt.held.find((held) => held.league === league && [held.season, held.ranking].includes(season));
const rankingOf = (league, season) => heldOf(league, season)?.ranking;
const playerLink = (row, season, text = row.player) =>
  html("a", { href: address("player", { id: row.player_id, season }) }, text);
const teamLink = (id, name, season, more = {}) => html("a", { href: address("team", { id, season, ...more }) }, name);
const matchLink = (id, ...text) => html("a", { href: `match-${id}.html` }, text);
const roundLink = (league, season, round, text) =>
  html("a", { href: address("round", { league, season, round }) }, text);
const tableLink = (league, season, text = leagueName(league)) =>
  html("a", { href: address("table", { league, season }) }, text);
const termLink = (term, text) => html("a", { href: `glossary.html#${term}`, class: "term" }, text);

/** The same name as a link inside a chart. */
const svgLink = (link, ...children) => svg("a", { href: link.getAttribute("href") }, children);

/** The declared ratings' totals and rates that pass a test, in reading order. */
const metrics = (isWanted) =>
  Object.entries(xt.metrics)
    .map(([metric, each]) => ({ metric, ...each }))
    .filter(isWanted);

/** A table's column for a metric. */
function metricColumn(name) {
  const { label, meaning, places } = xt.metrics[name];
  return { name, title: label, meaning, places };
}

/** Says what the page now covers, and credits that data alone. Each of `held` has `covers` and `credit`. */
function showBasis(held, lead = "Covers") {
  const covers = held
    .map((each) => each.covers)
    .filter(Boolean)
    .join(" ");
  xt.credit = unique(held.map((each) => each.full_credit ?? xt.credits[each.credit] ?? each.credit)).join(" ");
  xt.data_credit = unique(held.map((each) => each.credit)).join(" ");
  show("#covers", covers && `${lead} ${covers}`);
  show("#credit", xt.credit);
}

/** Ids and code names, which stay out of the running text. */
const showFootnote = (...sentences) => show("#footnote", sentences.filter(Boolean).join(" "));

/** The heading, and the browser's title. */
function showTitle(text) {
  document.title = `${text} · Expected Threat`;
  show("h1", text);
}

/** A headline figure. Several go in a `.tiles`. */
const tile = (label, value, beneath) =>
  html("div", { class: "tile" }, html("span", {}, label), html("b", {}, value), beneath && html("small", {}, beneath));

// Data: a script for each key, loaded when first wanted

/** A sentence for the reader in place of the page. It is not a fault. */
class Absent extends Error {}

const loaded = new Map();
const received = new Map();
xt.receive = (key, value) => received.set(key, value);

/** Turns each `{ $: columns }` back into rows. */
function unpacked(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(unpacked);
  if (!value.$) return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, unpacked(each)]));
  const columns = Object.entries(value.$);
  return (columns[0]?.[1] ?? []).map((_, at) => {
    const row = {};
    for (const [name, cells] of columns) row[name] = cells[at];
    return row;
  });
}

/** As it was written, with rows as `{ $: columns }`, or nothing if there is no such key. */
function loadPacked(key) {
  if (!xt.files[key]) return Promise.resolve(undefined);
  if (!loaded.has(key)) {
    loaded.set(
      key,
      new Promise((resolve, reject) =>
        document.head.append(
          html("script", {
            src: xt.files[key],
            load: () => resolve(received.get(key)),
            error: () => {
              loaded.delete(key);
              reject(new Absent("These figures could not be loaded. The site may have been rebuilt: reload the page."));
            },
          }),
        ),
      ),
    );
  }
  return loaded.get(key);
}

const opened = new Map();
/** With no such key, no rows. */
async function load(key) {
  if (!opened.has(key)) opened.set(key, unpacked((await loadPacked(key)) ?? []));
  return opened.get(key);
}

/** The figures that a page holds within itself. */
const ownData = () => unpacked(JSON.parse(find("#own").textContent));
