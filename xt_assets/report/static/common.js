"use strict";
// What every page uses. Names reach a page only as text nodes, never as markup.

const COLOURS = { home: "#0072b2", away: "#d55e00", ink: "#1b1f24", muted: "#59616b", faint: "#d9dde2" };
const SIDES = ["home", "away"];
const THIRDS = [["", "Whole pitch"], ["defensive", "Defensive"], ["middle", "Middle"], ["attacking", "Attacking"]];
const PHONE = matchMedia("(max-width: 700px)");
const find = (selector) => document.querySelector(selector);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function show(selector, ...children) {
  find(selector).replaceChildren();
  fill(find(selector), {}, children);
}

// Words and numbers

const capital = (text) => (text ? text[0].toUpperCase() + text.slice(1) : "");
const unique = (values) => [...new Set(values)];
const total = (rows, name) => rows.reduce((sum, row) => sum + row[name], 0);
const whole = (value) => Math.round(value).toLocaleString("en");
const counted = (count, one, several = one + "s") => `${whole(count)} ${count === 1 ? one : several}`;
const byText = new Intl.Collator("en").compare;

function fixed(value, places, plus = "") {
  if (!Number.isFinite(value)) return "–";
  const digits = Math.abs(value).toFixed(places);
  return (Number(digits) === 0 ? "" : value < 0 ? "−" : plus) + digits;
}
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

const dayName = (kickoff) =>
  new Date(`${kickoff.slice(0, 10)}T12:00Z`).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

const playerLink = (row, season) =>
  html("a", { href: `player.html#${new URLSearchParams({ id: row.player_id, season })}` }, row.player);

/** The declared ratings' totals and rates that pass a test, in reading order. */
const metrics = (isWanted) => Object.entries(xt.metrics).map(([metric, each]) => ({ metric, ...each })).filter(isWanted);

/** A table's column for a metric. */
function metricColumn(name) {
  const { label, meaning, places } = xt.metrics[name];
  return { name, title: label, meaning, places };
}

/** Says what the page now covers, and credits that data alone. Each of `held` has `covers` and `credit`. */
function showBasis(held, lead = "Covers") {
  const covers = held.map((each) => each.covers).filter(Boolean).join(" ");
  xt.credit = unique(held.map((each) => each.credit)).join(" ");
  show("#covers", covers && `${lead} ${covers}`);
  for (const place of [".credit", "#credit"]) show(place, xt.credit);
}

// Data: a script for each key, loaded when first wanted

const loaded = new Map();
const received = new Map();
xt.receive = (key, columns, rows) =>
  received.set(key, rows.map((row) => {
    const record = {};
    columns.forEach((name, at) => (record[name] = row[at]));
    return record;
  }));

function load(key) {
  if (!xt.files[key]) return Promise.resolve([]);
  if (!loaded.has(key)) {
    loaded.set(key, new Promise((resolve, reject) => document.head.append(html("script", {
      src: xt.files[key],
      load: () => resolve(received.get(key)),
      error: () => {
        loaded.delete(key);
        reject(new Absent("These figures could not be loaded. The report may have been rebuilt: reload the page."));
      },
    }))));
  }
  return loaded.get(key);
}

// Controls: their state is in the address, so that any view can be linked to

class Absent extends Error {}
let state = new URLSearchParams(location.hash.slice(1));
let drawPage;
let drawing = Promise.resolve();
let waiting = 0;
const control = (name) => find(`[name="${name}"]`);

/** Offers `[value, label, group]` options, and returns the value chosen. With none, the control is hidden. */
function choose(name, options, usual) {
  const select = control(name);
  const values = options.map(([value]) => String(value));
  const offered = JSON.stringify(options);
  if (select.offered !== offered) {
    select.offered = offered;
    const nodes = [...groups(options, 2)].map(([label, members]) => {
      const each = members.map(([value, text]) => html("option", { value }, text));
      return label ? html("optgroup", { label }, each) : each;
    });
    select.replaceChildren(...nodes.flat());
  }
  select.parentNode.hidden = !options.length;
  const chosen = [state.get(name), usual, values[0]].find((value) => values.includes(value));
  select.value = chosen;
  return chosen;
}

function typed(name) {
  const text = state.get(name) ?? "";
  if (control(name) !== document.activeElement) control(name).value = text;
  return text;
}

function typedNumber(name, usual) {
  control(name).placeholder = usual;
  const value = parseFloat(typed(name));
  return value >= 0 ? value : usual;
}

const seasonName = (held) => (held.is_tournament ? `${leagueName(held.league)} ${held.season}` : held.season);

/** The season and league controls. Returns the season's key, its league-seasons and those chosen. */
function chooseSeason(held, absent) {
  if (!held.length) throw new Absent(absent);
  const seasons = groups(held, "ranking");
  const season = choose("season", [...seasons].map(([key, [first]]) => [key, seasonName(first)]));
  const all = seasons.get(season);
  const leagues = unique(all.map((each) => each.league));
  const league = choose("league", [["", "All leagues"], ...leagues.map((each) => [each, leagueName(each)])]);
  return { season, league, all, chosen: all.filter((each) => !league || each.league === league) };
}

/** Says which leagues are not held in full, as their totals do not compare with the others'. */
function partlyHeld(held) {
  const short = held.filter((each) => !each.is_whole);
  if (short.length > 3) return `${short.length} of these leagues are only partly held.`;
  return short.map((each) => each.covers).join(" ");
}

function redraw() {
  waiting += 1;
  find("main").setAttribute("aria-busy", true);
  drawing = drawing.then(async () => {
    let problem = "";
    try {
      if (find("#content")) find("#content").hidden = false;
      if (waiting === 1) await drawPage();
    } catch (error) {
      if (!(error instanceof Absent)) console.error(error);
      problem = error.message;
    }
    show("#problem", problem);
    find("#problem").hidden = !problem;
    if (find("#content")) find("#content").hidden = Boolean(problem);
    waiting -= 1;
    find("main").setAttribute("aria-busy", waiting > 0);
  });
}

function change(values) {
  for (const [name, value] of Object.entries(values)) value === "" ? state.delete(name) : state.set(name, value);
  history.replaceState(null, "", `#${state}`);
  redraw();
}

function start(draw) {
  drawPage = draw;
  const form = find("form");
  form?.addEventListener("input", ({ target }) => change({ [target.name]: target.value }));
  form?.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", () => {
    state = new URLSearchParams(location.hash.slice(1));
    redraw();
  });
  PHONE.addEventListener("change", redraw);
  redraw();
}
