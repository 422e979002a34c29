"use strict";

const measure = (name, title, places = 2, plus = false) => ({ name, title, places, plus });

// Each gives its rows, its columns with the ranked one first, and what the figures rest on.
const TABLES = {
  threat: {
    label: "xT",
    data: "teams",
    meaning: `Threat created and conceded per 90 minutes. ${xt.rated_moves} Nothing is adjusted for the strength of a league.`,
    async read(teams) {
      const matrices = unique(teams.map((row) => row.matrix_id).filter(Boolean));
      return {
        rows: teams,
        columns: [
          measure("xt_difference_per90", "xT difference", 2, true),
          measure("xt_per90", "xT for"),
          measure("xt_conceded_per90", "xT against"),
          ...["pass", "carry", "take_on", "cross"].map((kind) =>
            measure(`${kind}_xt_per90`, xt.metrics[`${kind}_xt`].label),
          ),
          { ...measure("touches_percent", "Possession %", 1), meaning: "The share of touches" },
        ],
        more: ["matrix_id"],
        footnote: matrices.length === 1 && `xT is under the matrix ${matrices[0]}.`,
        unranked:
          matrices.length > 1 &&
          "Each league is rated under its own matrix, so the figures do not compare. Choose a league to rank its teams.",
      };
    },
  },
  contexg: {
    label: "contexG",
    data: "contexg",
    meaning:
      "Per match. contexG rates a performance on the scale of goals, weighting shots, deep passes, pressing and the state of the game by what predicts later results. Nothing is adjusted for the strength of a league.",
    async read(teams, { source }) {
      return {
        rows: teams,
        columns: [
          measure("contexg_difference", "contexG difference", 2, true),
          measure("contexg_for", "contexG for"),
          measure("contexg_against", "contexG against"),
          measure("xg_difference", "xG difference", 2, true),
          measure("xg_for", "xG for"),
          measure("xg_against", "xG against"),
          measure("goal_difference", "Goal difference", 2, true),
        ],
        more: ["source"],
        footnote: `contexG has ${xt.prior_weights.includes(source) ? "built-in" : "fitted"} weights.`,
      };
    },
  },
  passing: {
    label: "Passing",
    data: "teams",
    meaning: "Passes completed, against the number that an average team would complete from the same attempts.",
    async read(teams, { season, third }) {
      const thirds = (await load(`team_passing/${season}`)).filter((row) => !third || row.third === third);
      const rows = teams.map((team) => ({
        ...team,
        ...passingOver(thirds.filter((row) => row.team_id === team.team_id && row.league === team.league)),
        third: third || "all",
      }));
      const main = PASSING.at(rows.some((row) => Number.isFinite(row.over_expected)) ? -1 : 1);
      return {
        rows,
        columns: [main, ...PASSING.filter((each) => each !== main)],
        more: ["third"],
        basis: third ? `, passing from the ${third} third` : "",
      };
    },
  },
  counts: {
    label: "Counts",
    data: "teams",
    meaning: "Per 90 minutes. Providers count differently, and what this one does not record is left out.",
    async read(teams) {
      const rate = (name) => ({ ...metricColumn(`${name}_per90`), places: 1 });
      const columns = [
        ...["box_touches", "shots_on_target"].map(rate),
        measure("completed_percent", "Pass completion %", 1),
        ...["long_balls", "crosses", "take_ons_won", "clearances"].map(rate),
        measure("aerials_won_percent", "Aerials won %", 1),
        ...["fouls", "yellow_cards"].map(rate),
      ];
      const isRecorded = (column, at) => !at || teams.some((row) => Number.isFinite(row[column.name]));
      return { rows: teams, columns: columns.filter(isRecorded), more: [] };
    },
  },
  figures: {
    label: "Every figure",
    data: "contexg",
    meaning: "The figures of the opposition reports. The best is first, or for a matter of style the most.",
    async read(teams, { season, source }) {
      const { figures, groups: names } = await load("team/all");
      const last = choose("last", [["", "Whole season"], ...[10, 5].map((count) => [count, `Last ${count}`])]);
      const rows = await Promise.all(
        teams.map(async (team) => {
          const views = (await loadPacked(`team/${source}-${team.league}-${heldOf(team.league, season).season}`)).teams[
            team.team_id
          ];
          const view = views[last || 0] ?? views[0];
          const values = Object.fromEntries(unpacked(view.figures).map((row) => [row.figure, row.value]));
          return { ...team, ...values, matches: unpacked(view.matches).length, known: values };
        }),
      );
      const all = Object.entries(figures)
        .filter(([name]) => rows.some((row) => name in row.known))
        .map(([name, each]) => ({
          ...each,
          ...measure(name, each.title, each.decimals),
          ascending: each.lowest_first,
        }));
      const name = choose(
        "figure",
        all.map((each) => [each.name, each.title, names[each.group]]),
      );
      const main = all.find((each) => each.name === name);
      const others = all.filter((each) => each.group === main.group && each !== main);
      return {
        rows,
        columns: [main, ...others.map((each) => ({ ...each, title: each.label + each.unit.replace(/^%/, " %") }))],
        all,
        more: ["source"],
        basis: last ? `, over their last ${last}` : "",
        footnote: main.meaning,
        fewest: Math.max(Math.round(Math.max(...rows.map((row) => row.matches)) / 4), 1),
      };
    },
  },
};

start(async () => {
  const heldFor = ({ data }) =>
    xt.held.filter((held) => xt.files[`${data}/${held.ranking}`] && (held.has_events || data === "contexg"));
  const offered = Object.entries(TABLES).filter(([, each]) => heldFor(each).length);
  const name = chooseTab(
    "table",
    offered.map(([key, each]) => [key, each.label]),
  );
  const table = TABLES[name] ?? TABLES.threat;
  const { season, league, chosen } = chooseSeason(heldFor(table), "No team is rated here yet.");
  const third = choose("third", name === "passing" ? THIRDS : []);
  if (name !== "figures") for (const each of ["figure", "last"]) choose(each, []);
  const teams = (await load(`${table.data}/${season}`)).filter((row) => !league || row.league === league);

  // Sources are never mixed. The one that has most of the season comes first.
  const sources = [...groups(teams, "source")]
    .sort((a, b) => total(b[1], "matches") - total(a[1], "matches"))
    .map(([key]) => key);
  const source = choose("source", sources.length > 1 ? sources.map((key) => [key, capital(key)]) : []) ?? sources[0];
  const {
    rows,
    columns,
    all = columns,
    fewest: ownFewest,
    more,
    basis = "",
    footnote,
    unranked,
  } = await table.read(
    teams.filter((row) => row.source === source),
    { season, source, third },
  );

  const [main, ...others] = columns;
  const used = chosen.filter((held) => !source || held.source === source);
  const fewest = state.get("last") && ownFewest ? ownFewest : Math.max(...used.map((held) => held.min_matches));
  showFootnote(footnote);
  const isRanked = (row) => !unranked && row.matches >= fewest && Number.isFinite(row[main.name]);
  const ordered = rows.filter(isRanked).map((row) => ({ ...row, order: (main.ascending ? -1 : 1) * row[main.name] }));
  const ranking = ranked(ordered, "order");
  const listed = searched([...ranking, ...rows.filter((row) => !isRanked(row))], (row) => row.team);
  const covered = used.filter((held) => !listed.length || listed.some((row) => row.league === held.league));
  showBasis(covered);
  const link = (row) => teamLink(row.team_id, row.team, season, { source: used[0].has_events ? "" : source });
  const isMixed = unique(rows.map((row) => row.league)).length > 1;
  const beside = all.filter((each) => each !== main);
  const against = choose("against", unranked ? [] : beside.map((each) => [each.name, each.title]));
  const points = ranking.map((row) => ({ name: row.team, link: link(row), x: row[against], y: row[main.name] }));
  const where = `${league ? leagueName(league) : unique(used.map((held) => leagueName(held.league))).join(", ")} ${chosen[0].season}${basis}. ${main.meaning ?? ""}`;
  show(
    "#scatter",
    against &&
      scatterFigure(
        points,
        beside.find((each) => each.name === against),
        main,
        where,
      ),
  );
  show("#meaning", table.meaning);
  showTable("teams", {
    columns: [
      RANK,
      {
        name: "team",
        title: "Team",
        look: "name",
        cell: (row) => [link(row), isMixed && html("small", {}, leagueName(row.league))],
      },
      { ...LEAGUE, cell: (row) => tableLink(row.league, season) },
      measure("matches", "Played", 0),
      { ...main, look: "main" },
      bars(rows, main.name),
      ...others,
    ],
    rows: listed,
    caption:
      unranked ||
      `${listed.length < rows.length ? `${listed.length} found. Ranks are among ` : ""}${counted(ranking.length, "team")}${ranking.length < rows.length ? ` with ${fewest} or more matches` : ""}${basis}. ${partlyHeld(covered)}`,
    file: ["teams", name, league, season].filter(Boolean).join("-"),
    more,
    also: { season: chosen[0].season },
  });
});
