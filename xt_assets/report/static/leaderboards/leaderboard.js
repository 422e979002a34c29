"use strict";
// What the leaderboards and the shortlist share: the filters of who is ranked, and the table.

const TOP = 25;
const NO_EVENTS = "Players are rated from match events, and none are held here.";
// The season that the page put in the address, where the reader had chosen none.
let seasonPinned = "";

function numberAsked(name) {
  const value = parseFloat(control(name) ? typed(name) : state.get(name));
  return value >= 0 ? value : null;
}

/** Tick boxes for `[value, label, group]` options, which the address holds as a list. */
function showTicks(place, options, chosen, set) {
  const [box, offered] = [find(place), JSON.stringify(options)];
  const ticked = () => [...box.querySelectorAll(":checked")].map((each) => each.value);
  if (box.offered !== offered) {
    box.offered = offered;
    const tick = ([value, label]) => html("label", {}, html("input", { type: "checkbox", value }), label);
    show(
      box,
      [...groups(options, 2)].map(([group, members]) =>
        html("div", {}, group && html("b", {}, group), members.map(tick)),
      ),
    );
  }
  box.onchange = () => set(ticked());
  for (const each of box.querySelectorAll("input")) each.checked = chosen.includes(each.value);
}

/** Offers ratings as columns. Gives the metrics that the reader ticked, or else the `usual` ones. */
function tickedColumns(offered, usual) {
  const names = state.has("column") ? state.getAll("column") : usual.map((each) => xt.metrics[each].name);
  // In the order given, and a new one goes last.
  showTicks(
    "#columns",
    offered.map((each) => [each.name, each.label, each.family]),
    names,
    (ticked) =>
      change({
        column: ticked.length ? unique([...names.filter((each) => ticked.includes(each)), ...ticked]) : "none",
      }),
  );
  find("#usual").hidden = !state.has("column");
  find("#usual").onclick = () => change({ column: "" });
  return unique(names).flatMap((name) => offered.find((each) => each.name === name)?.metric ?? []);
}

function showLeagues({ all, leagues, season }) {
  const names = (held) =>
    unique(held.map((each) => each.league))
      .sort()
      .map((each) => [each, leagueName(each)]);
  const several = leagues.length > 1 ? [["several", `${leagues.length} leagues`]] : [];
  const own = names(all);
  const elsewhere = names(xt.held.filter((each) => each.has_events && !own.some(([league]) => league === each.league)));
  const options = [["", "All leagues"], ...several, ...own, ...elsewhere.map((each) => [...each, "Other seasons"])];
  choose("league", own.length + elsewhere.length > 1 ? options : []);
  control("league").value = several.length ? "several" : (leagues[0] ?? "");
  // Of two leagues, both are all.
  const together = names(all.filter((each) => !each.is_tournament));
  find("#leagues").parentNode.hidden = together.length < 3;
  showTicks("#leagues", together, leagues, (league) => change({ league, season }));
}

/** Says which of the address's filters could not be kept, and takes them out, so that none comes back unasked. */
function settle(asked, clubs) {
  const [season, role, team] = ["season", "position", "team"].map((name) => state.get(name));
  const here = asked.season ? seasonName(asked.all[0]) : "these seasons";
  if (season && !asked.all.some((each) => [each.ranking, each.season].includes(season) && asked.season))
    sayInstead(`No players are rated in ${season}, so this is ${asked.season ? here : "every season"}.`);
  if (role && !asked.position) sayInstead(`There is no role called ${role}, so no role is chosen.`);
  for (const league of state.getAll("league").filter((each) => !asked.leagues.includes(each)))
    sayInstead(
      `${Object.hasOwn(xt.leagues, league) ? leagueName(league) : league} has no players in ${here}, so that filter is off.`,
    );
  if (team && asked.team === null) {
    const name = clubs.find((club) => String(club.team_id) === team)?.team ?? `Team ${team}`;
    sayInstead(`${name} is not in the leagues chosen for ${here}, so that filter is off.`);
  }
  if (!season) seasonPinned = asked.season;
  pin({ season: asked.season, league: asked.leagues, team: asked.team, position: asked.position?.name });
}

/** Reads the filters that every list has from the address, and shows what they were taken to mean. */
async function whoIsAsked(matches = { from: "", to: "" }, usualFacts = []) {
  const held = xt.held.filter((each) => each.has_events);
  if (!held.length) throw new Absent(NO_EVENTS);
  const filters = await load("board/filters");
  if (numberAsked("under") >= 1)
    remember({ under: "", max_age: Math.min(numberAsked("under") - 1, numberAsked("max_age") ?? Infinity) });
  const [min_age, max_age] = ["min_age", "max_age"].map((name) => {
    control(name).parentNode.hidden = !filters.ages;
    return filters.ages ? numberAsked(name) : null;
  });
  const role = choose("position", [["", "All roles"], ...filters.positions.map(({ name }) => [name, capital(name)])]);
  const asked = meant(
    {
      ...matches,
      season: state.get("season"),
      leagues: unique(state.getAll("league")),
      team: parseInt(state.get("team"), 10),
      position: filters.positions.find(({ name }) => name === role),
      minutes: numberAsked("minutes"),
      min_age,
      max_age,
    },
    filters.clubs,
  );

  const seasons = [...groups(held, "ranking")].map(([key, [first]]) => [key, seasonName(first)]);
  choose("season", seasons.length > 1 ? [...(hasDates(asked) ? [["", "All seasons"]] : []), ...seasons] : []);
  control("season").value = asked.season;
  showLeagues(asked);
  const offered = asked.all.filter((each) => !asked.leagues.length || asked.leagues.includes(each.league));
  const isOffered = (club) => offered.some((each) => each.season === club.season && each.league === club.league);
  choose("team", [
    ["", "All teams"],
    ...new Map(filters.clubs.filter(isOffered).map((club) => [club.team_id, club.team])),
  ]);
  control("team").value = asked.team ?? "";
  settle(asked, filters.clubs);
  const facts = await loadFacts(asked.season && asked.all[0].season);
  const { tests, shown } = factsAsked(facts, usualFacts);
  return { asked: { ...asked, tests, facts: shown }, filters, facts };
}

/** The folded filters that are in use, each with a button that takes it away. */
function showInUse({ team, minutes, min_age, max_age, tests, chips = [] }) {
  const chip = (name, words) => ({ words, off: { [name]: "" } });
  const inUse = [
    ...chips,
    team !== null && chip("team", control("team").selectedOptions[0].text),
    minutes !== null && chip("minutes", `Over ${whole(minutes)} minutes`),
    min_age !== null && chip("min_age", `Age ${min_age} or over`),
    max_age !== null && chip("max_age", `Age ${max_age} or under`),
    ...tests,
  ].filter(Boolean);
  show(
    "#in-use",
    inUse.map(({ words, off }) =>
      html("button", { type: "button", class: "chip", title: "Remove this filter", click: () => change(off) }, words),
    ),
  );
  return inUse.filter(({ off }) => !("minutes" in off)).map(({ words }) => words);
}

function showTop(rows, used) {
  const leagues = unique(used.map((each) => each.league));
  const top = groups(
    rows.filter((row) => row.rank <= TOP),
    "league",
  );
  const counts = leagues.map((league) => [league, top.get(league)?.length ?? 0]).sort((a, b) => b[1] - a[1]);
  find("#top").hidden = leagues.length < 2 || rows.length <= TOP;
  show(
    "#top",
    html("span", {}, `Top ${TOP} by league`),
    counts.map(([league, count]) => html("span", { class: "chip" }, leagueName(league), " ", html("b", {}, count))),
  );
}

/** Bars on one scale for all the rows. `ends` gives a row's `value`, `low` and `high`. */
function barsOf(rows, ends, title) {
  let [least, most] = [0, 0];
  for (const row of rows) {
    const { value, low, high } = ends(row);
    least = Math.min(least, value || 0, low || 0);
    most = Math.max(most, value || 0, high || 0);
  }
  const column = bars([{ value: least }, { value: most }], "value", title);
  const drawn = ({ value, low, high }) => column.cell(Number.isFinite(low) ? { value, low, high } : { value });
  return { ...column, cell: (row) => drawn(ends(row)) };
}

function whoColumns(filters, used, isByAge) {
  const hasLeagues = unique(used.map((each) => each.league)).length > 1;
  const teams = (row) => [
    teamsOf(row.clubs).map((club, at) => [at > 0 && " / ", teamLink(club.team_id, club.team, row.ranking)]),
    row.latest_team && row.latest_team !== row.team && ` (now ${row.latest_team})`,
  ];
  const position = (row) =>
    filters.positions.find((each) => each.name === `${row.role_side} ${row.role}`) ??
    filters.positions.find((each) => each.name === row.role);
  const role = (row) => position(row) && html("abbr", { title: capital(position(row).name) }, position(row).short);
  return [
    RANK,
    {
      name: "player",
      title: "Player",
      look: "name",
      cell: (row) => [
        playerLink(row, row.ranking),
        html("small", {}, row.role && [role(row), " · "], isByAge && `${row.age} · `, teams(row)),
      ],
    },
    { name: "team", title: "Team", look: "roomy team", cell: teams },
    hasLeagues && LEAGUE,
    { name: "role", title: "Role", look: "roomy role", cell: role },
    filters.ages && {
      name: "age",
      title: filters.ages === "listed" ? "Listed age" : "Age",
      meaning: filters.age_note,
      places: 0,
      look: "roomy",
    },
    { name: "minutes", title: "Mins", places: 0, look: "quiet" },
  ].filter(Boolean);
}

/** `list` is what `placed` gave, with its `usualBar` and the league-seasons `used`. */
function showLeaderboard(
  asked,
  filters,
  list,
  { metric, columns, basis = "", aside, cautions = [], more = [], also, empty },
) {
  const isByAge = asked.min_age !== null || asked.max_age !== null;
  control("minutes").placeholder = list.usualBar;
  const inUse = showInUse(asked);
  const { lacking, learnt } = factNotes(asked, list.considered);
  showTop(list.rows, asked.in_league ? list.rows : list.used);
  showBasis(unique([...(list.used.length ? list.used : asked.all), ...(list.alsoUsed ?? [])]));
  const caution = [
    ...cautions,
    !filters.ages &&
      (state.has("min_age") || state.has("max_age")) &&
      "This data has no ages, so no one is left out by age.",
    isByAge &&
      list.ageless &&
      `${counted(list.ageless, "player is", "players are")} left out, as their age is unknown.`,
    ...lacking,
    // Their totals do not compare with the others'. Of one league, the foot of the page says it.
    list.used.length > 1 && partlyHeld(list.used),
  ]
    .filter(Boolean)
    .join(" ");
  show("#caution", caution).hidden = !caution;
  show("#notes", [isByAge && filters.age_note, learnt].filter(Boolean).join(" "));
  const facts = asked.facts.map(factColumn);
  const [{ league, season }] = asked.all;
  const only = asked.all.length === 1 && `${leagueName(league)} ${season}: `;
  // The filters are not printed.
  const printed = [
    !only && (asked.leagues.map(leagueName).join(", ") || "All leagues"),
    !only && asked.season,
    capital(asked.position?.name),
    ...inUse,
  ];
  showTable("leaderboard", {
    // On a phone, the figure that ranks must be in sight.
    columns: [
      ...whoColumns(filters, list.used, isByAge),
      ...(PHONE.matches ? [...columns, ...facts] : [...facts, ...columns]),
    ],
    rows: searched(list.rows, (row) => `${row.player} ${row.team}`),
    caption: [
      html("b", { class: "printed" }, printed.filter(Boolean).join(" · ")),
      only,
      `${counted(list.rows.length, "player")} over ${whole(list.bar)} minutes${basis}. `,
      html("span", { class: "roomy-text" }, aside),
    ],
    empty: list.rows.length
      ? "No one in this list has that name."
      : (empty ?? "No player fits. Lower the minutes, or widen the other filters."),
    file: [metric, ...asked.leagues.slice(0, 5), asked.season].filter(Boolean).join("-"),
    more: [...more, "league", "season", "matches", "player_id"],
    also: { min_minutes: list.bar, ...also },
  });
}

function startLeaderboard(draw) {
  find("#filters").addEventListener("input", ({ target }) => {
    // The season stays, unless the league is not in it.
    const isElsewhere = target.name === "league" && target.selectedOptions[0].parentNode !== target;
    if (isElsewhere) remember({ season: "", team: "" });
    if (target.name === "season") seasonPinned = "";
    // Dates may reach into other seasons, unless the reader chose one.
    if (target.type === "date" && state.get("season") === seasonPinned) remember({ season: "" });
    if (target.name === "metric") remember({ sort: "" });
  });
  for (const button of document.querySelectorAll("button[aria-controls]")) {
    button.onclick = () => {
      const fold = find(`#${button.getAttribute("aria-controls")}`);
      fold.hidden = !fold.hidden;
      button.setAttribute("aria-expanded", !fold.hidden);
    };
  }
  start(draw);
}
