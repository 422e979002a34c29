"use strict";
// Controls: their state is in the address, so that any view can be linked to.

let state = new URLSearchParams(location.hash.slice(1));
let drawPage;
let drawing = Promise.resolve();
let waiting = 0;
let insteads = [];
const control = (name) => find(`[name="${name}"]`);

/** Gives a list its `[value, label, group]` options, unless it has them already. */
function offer(select, options) {
  const offered = JSON.stringify(options);
  if (select.offered === offered) return;
  select.offered = offered;
  const nodes = [...groups(options, 2)].map(([label, members]) => {
    const each = members.map(([value, text]) => html("option", { value }, text));
    return label ? html("optgroup", { label }, each) : each;
  });
  select.replaceChildren(...nodes.flat());
}

/** Offers options in a named control, and returns the value chosen. With none, the control is hidden. */
function choose(name, options, usual) {
  const select = control(name);
  const values = options.map(([value]) => String(value));
  offer(select, options);
  select.parentNode.hidden = !options.length;
  const chosen = [state.get(name), usual, values[0]].find((value) => values.includes(value));
  select.value = chosen;
  return chosen;
}

/** A row of buttons for a few `[value, label]` options, in the node `#name`. Returns the value chosen. */
function chooseTab(name, options, usual) {
  const values = options.map(([value]) => String(value));
  const chosen = [state.get(name), usual, values[0]].find((value) => values.includes(value));
  const box = fill(find(`#${name}`), { class: "tabs", role: "group" }, []);
  const hadFocus = box.contains(document.activeElement);
  show(
    box,
    options.map(([value, label]) =>
      html(
        "button",
        {
          type: "button",
          value,
          "aria-pressed": String(String(value) === chosen),
          click: () => change({ [name]: value }),
        },
        label,
      ),
    ),
  );
  box.hidden = options.length < 2;
  if (hadFocus) box.querySelector("[aria-pressed=true]")?.focus();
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
  const season = choose(
    "season",
    [...seasons].map(([key, [first]]) => [key, seasonName(first)]),
  );
  const all = seasons.get(season);
  if (state.get("season") && state.get("season") !== season)
    sayInstead(`There is no season ${state.get("season")} here, so this is ${seasonName(all[0])}.`);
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

/** Tells the reader that the page shows something other than what the address asked for. */
const sayInstead = (sentence) => insteads.push(sentence);

/** Puts what the page took the address to mean into it, so that a link keeps its meaning when more data arrives. */
function pin(values) {
  // A later change by the reader is waiting to be drawn, and must not be undone.
  if (waiting === 1) remember(values);
}

function redraw() {
  waiting += 1;
  find("main").setAttribute("aria-busy", true);
  drawing = drawing.then(async () => {
    let problem = "";
    insteads = [];
    try {
      if (find("#content")) find("#content").hidden = false;
      if (waiting === 1) await drawPage();
    } catch (error) {
      if (!(error instanceof Absent)) console.error(error);
      problem = error.message;
    }
    show("#problem", problem);
    find("#problem").hidden = !problem;
    show("#instead", insteads.join(" ")).hidden = Boolean(problem) || !insteads.length;
    if (find("#content")) find("#content").hidden = Boolean(problem);
    waiting -= 1;
    find("main").setAttribute("aria-busy", waiting > 0);
  });
}

/** Puts values in the address. A list repeats its name, and an empty value is left out. */
function remember(values) {
  for (const [name, value] of Object.entries(values)) {
    state.delete(name);
    for (const each of [value ?? []].flat()) if (each !== "") state.append(name, each);
  }
  history.replaceState(null, "", `#${state}`);
}

/** Other rows will be listed, so it returns to their first page. */
function change(values) {
  remember({ page: "", ...values });
  redraw();
}

function typedIn(input) {
  if (input.type !== "checkbox") return input.value;
  return [...document.querySelectorAll(`[name="${input.name}"]:checked`)].map((each) => each.value);
}

/** Draws the page now, and again whenever a named control or the address changes. */
function start(draw) {
  drawPage = draw;
  find("main").addEventListener("input", ({ target }) => target.name && change({ [target.name]: typedIn(target) }));
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", () => {
    const before = state;
    state = new URLSearchParams(location.hash.slice(1));
    if (state.get("id") !== before.get("id")) scrollTo(0, 0);
    redraw();
  });
  PHONE.addEventListener("change", redraw);
  // On a phone the last pages' names are off the edge.
  const [pages, here] = [find("header nav"), find("header [aria-current]")];
  if (here) pages.scrollLeft = here.offsetLeft - innerWidth / 2;
  redraw();
}
