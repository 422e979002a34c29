"use strict";

const count = (name, title, meaning, look) => ({ name, title, meaning, look, places: 0 });
const tenths = (name, title, meaning, more) => ({ name, title, meaning, places: 1, ...more });

function formOf(data, matches) {
  const title = (match) => {
    const against = match.opponent ? ` ${match.venue === "away" ? "at" : "v"} ${match.opponent}` : "";
    return (
      (match.result === "?" ? "A match that is not in your data" : `${match.goals_for}–${match.goals_against}`) +
      against +
      (match.result_from ? " (score only)" : "")
    );
  };
  return html(
    "span",
    { class: "form" },
    matches.map((match) =>
      fill(
        pageLink(data, match.match_id, match.result),
        {
          class: match.result === "?" ? "unknown" : match.result,
          title: title(match),
        },
        [],
      ),
    ),
  );
}

const scoreOnly = (data) => data.method.filter((each) => each.startsWith("Only the score"));

/** A team's name, and what sets its line apart. */
function teamOf(data, row) {
  const marks = [
    row.went_through && (data.is_cup ? "through" : "play-offs"),
    row.points_deducted > 0 && `${counted(row.points_deducted, "point")} deducted`,
    row.missing > 0 && `${row.missing} missing`,
  ].filter(Boolean);
  return [
    clubLink(data, row.team_id, row.team),
    marks.length > 0 && html("small", { class: "marks" }, marks.join(", ")),
    row.score_only > 0 && html("small", { class: "marks score-only" }, `${row.score_only} score only`),
  ];
}

function standingsColumns(data, rows, form) {
  const hasXg = rows.some((row) => row.expected_points !== null);
  const gap = (row) =>
    html(
      "span",
      { class: Math.abs(row.points_over_expected) >= 0.05 && (row.points_over_expected > 0 ? "good" : "bad") },
      signed(row.points_over_expected, 1),
    );
  return [
    RANK,
    { name: "team", title: "Team", look: "name", cell: (row) => teamOf(data, row) },
    count("played", "P", "Played"),
    count("won", "W", "Won", "spare"),
    count("drawn", "D", "Drawn", "spare"),
    count("lost", "L", "Lost", "spare"),
    count("goals_for", "GF", "Goals for", "spare"),
    count("goals_against", "GA", "Goals against", "spare"),
    { ...count("goal_difference", "GD", "Goal difference"), plus: true },
    count("points", "Pts", "Points", "main"),
    hasXg && [
      tenths("expected_points", "xPts", "Expected points", { look: "main expected" }),
      tenths("points_over_expected", "+/−", "Points less expected points", { cell: gap }),
      { ...count("expected_rank", "xPts rank", "Place by expected points", "spare"), ascending: true },
    ],
    // Beside the goals of every match, the xG of some would mislead.
    hasXg &&
      !rows.some((row) => row.score_only > 0) && [
        tenths("xg_for", "xG", "Expected goals for"),
        tenths("xg_against", "xGA", "Expected goals against", { ascending: true }),
      ],
    {
      title: "Form",
      meaning: "The last five matches, the latest on the right. ? is one that is not in your data",
      cell: (row) => formOf(data, form.get(row.team_id) ?? []),
    },
  ]
    .flat()
    .filter(Boolean);
}

/** Each team's points and expected points, in the order of the second. */
function luckChart(data, rows) {
  const teams = rows
    .filter((row) => row.expected_points !== null)
    .sort((a, b) => b.expected_points - a.expected_points);
  if (teams.length < 3) return false;
  const values = teams.flatMap((row) => [row.points, row.expected_points]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const room = (most - least) / 20 || 1;
  const chart = makeChart("Points and expected points", {
    wide: true,
    height: 23 * teams.length + 54,
    margins: { left: PHONE.matches ? 128 : 180, right: 66 },
    x: { range: [least - room, most + room], label: "Points", grid: true },
    y: { range: [teams.length - 0.5, -0.5], ticks: [] },
  });
  const longest = PHONE.matches ? 18 : 26;
  chart.add(
    teams.map((row, at) => {
      const [y, colour] = [chart.y(at), row.points >= row.expected_points ? COLOURS.good : COLOURS.bad];
      const name = row.team.length > longest ? `${row.team.slice(0, longest - 1)}…` : row.team;
      return svg(
        "g",
        {},
        tooltip(`${row.team}: ${counted(row.points, "point")}, ${fixed(row.expected_points, 1)} expected`),
        svgLink(
          clubLink(data, row.team_id, row.team),
          svg("text", { x: chart.left - 8, y, dy: "0.35em", "text-anchor": "end", fill: COLOURS.ink }, name),
        ),
        svg(
          "text",
          { x: chart.right + 8, y, dy: "0.35em", fill: COLOURS.muted },
          `${whole(row.points)} v ${fixed(row.expected_points, 1)}`,
        ),
        chart.line(
          [
            [row.expected_points, at],
            [row.points, at],
          ],
          colour,
        ),
        svg("circle", {
          cx: chart.x(row.expected_points),
          cy: y,
          r: 4.5,
          fill: COLOURS.paper,
          stroke: COLOURS.muted,
          "stroke-width": 1.5,
        }),
        svg("circle", { cx: chart.x(row.points), cy: y, r: 5.5, fill: colour }),
      );
    }),
  );
  const key = [
    [COLOURS.muted, "Expected points", "ring"],
    [COLOURS.good, "Won more", "dot"],
    [COLOURS.bad, "Won fewer", "dot"],
  ];
  return figure(
    {
      class: "panel",
      title: "Who has more points than their chances were worth?",
      key,
      saved: [data.caution, ...scoreOnly(data)].join(" "),
    },
    chart.node,
  );
}

/** How the main contenders' chances have moved, with each name at the end of its line. */
function raceChart({ title, meaning, rounds, teams }) {
  const [last, every] = [rounds.length - 1, Math.ceil(rounds.length / (PHONE.matches ? 4 : 8))];
  const isMarked = (at) => at === last || (at % every === 0 && last - at > every / 2);
  const chart = makeChart(capital(title), {
    x: {
      range: [0, last],
      label: "Round",
      ticks: rounds.map((round, at) => [at, round || "Start"]).filter(([at]) => isMarked(at)),
    },
    y: { range: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1].map((value) => [value, `${100 * value}%`]) },
    height: 300,
    margins: { left: 42, right: PHONE.matches ? 120 : 150 },
  });
  const heights = teams.map(({ chances }) => chart.y(chances[last]));
  for (let at = heights.length - 2; at >= 0; at--) heights[at] = Math.min(heights[at], heights[at + 1] - 14);
  for (const at of heights.keys()) heights[at] = Math.max(heights[at], at ? heights[at - 1] + 14 : chart.top);
  const longest = PHONE.matches ? 11 : 16;
  chart.add(
    teams.map(({ team, chances }, at) => [
      chart.line([...chances.entries()], SERIES[at]),
      svg(
        "text",
        { x: chart.right + 6, y: heights[at], dy: "0.35em" },
        svg("tspan", { fill: SERIES[at] }, "● "),
        `${team.length > longest ? `${team.slice(0, longest - 1)}…` : team} ${chanceOf(chances[last])}`,
      ),
    ]),
  );
  return figure({ class: "panel", title: capital(title), note: `${meaning}, after each round.` }, chart.node);
}

const MOVED = { title: "Title", top_four: "Top four", relegation: "Down", relegation_play_off: "Play-off" };

const chanceColumn = (name, title, meaning) => ({
  name,
  title,
  meaning,
  places: 3,
  cell: (row) =>
    html(
      "span",
      { class: name.startsWith("relegation") ? "chance down" : "chance", style: `--chance:${row[name]}` },
      chanceOf(row[name]),
    ),
});

/** How the season is likely to end, and the chances in the next matches. */
function forecastOf(data) {
  const { teams, coming, movers, moved, caution, method } = data.forecast;
  const question = data.forecast.has_ended ? "How might it have ended, with every match?" : "How will the season end?";
  const file = `${data.held.league}-${data.held.season}`;
  const club = (name, title) => ({
    name,
    title,
    look: "name",
    cell: (row) => clubLink(data, row[`${name}_id`], row[name]),
  });
  const panel = (id, title, { saved, ...options }) => {
    const box = html("div", { id });
    showTable(box, { paging: false, file: `${file}-${id}`, ...options });
    return figure({ class: "panel", title, saved }, box);
  };
  const chances = [
    chanceColumn("title", "Title", "The chance of finishing top"),
    chanceColumn("top_four", "Top four", "The chance of finishing in the first four"),
    chanceColumn("relegation_play_off", "Play-off", "The chance of a place that plays off to stay up"),
    chanceColumn("relegation", "Down", "The chance of going straight down"),
  ].filter(({ name }) => teams.some((row) => row[name] > 0));
  const final = [
    panel("final-table", termLink("forecast", question), {
      rows: teams,
      saved: `${caution} Final is the average of many simulated seasons, and nine in ten fell within the range.`,
      columns: [
        club("team", "Team"),
        count("played", "P", "Played", "spare"),
        count("points", "Pts", "Points"),
        count("final_points", "Final", "Final points, on average", "main"),
        { title: "90% range", look: "number spare", cell: (row) => `${row.final_low}–${row.final_high}` },
        ...chances,
      ],
      more: ["final_low", "final_high", "missing"],
    }),
    caution && html("p", { class: "notice" }, caution),
    html("p", { class: "note" }, method),
  ];
  const week = [
    movers.length > 0 &&
      panel("movers", moved, {
        rows: movers,
        columns: [
          club("team", "Team"),
          { name: "chance_of", title: "Chance", cell: (row) => MOVED[row.chance_of] },
          chanceColumn("before", "Before"),
          chanceColumn("now", "Now"),
        ],
      }),
    coming.length > 0 &&
      panel("coming", "Coming matches", {
        rows: coming,
        columns: [
          {
            name: "kickoff",
            title: "Day",
            cell: (row) => (row.status === "postponed" ? "Postponed" : row.kickoff && shortDay(row.kickoff)),
          },
          club("home_team", "Home"),
          club("away_team", "Away"),
          ...OUTCOMES.map(([name, label]) => chanceColumn(name, label)),
        ],
      }),
  ];
  return html("div", { class: "columns" }, html("div", {}, final), html("div", {}, week));
}

start(async () => {
  const data = await loadCompetition("table", chooseCompetition(false)[0]);
  const { league, season, ranking } = data.held;
  const venue = chooseTab(
    "venue",
    [
      ["", "All"],
      ["home", "Home"],
      ["away", "Away"],
    ].filter(([key]) => data.tables[key]),
  );
  const [rows, form] = [data.tables[venue], groups(data.form[venue], "team_id")];
  const tables = [...groups(rows, "group")].map(([group, own]) => {
    const box = html("div", { id: group ? `group-${group}` : "standings" });
    showTable(box, {
      columns: standingsColumns(data, rows, form),
      rows: own,
      paging: false,
      file: !group && `${league}-${season}-table`,
      more: ["form", "missing", "score_only", "points_deducted"],
    });
    const saved = [data.caution, "xPts are what each match’s chances were worth.", ...scoreOnly(data)].join(" ");
    return figure({ class: "panel standings", title: group ? `Group ${own[0].group_name}` : "The table", saved }, box);
  });
  showTitle(competitionName(data.held) + (venue && `: ${venue} matches`));
  show("#caution", data.caution).hidden = !data.caution;
  show("#tables", tables);
  show("#method", data.method.join(" "), " ", roundLink(league, ranking, null, "See the matches"), ".");
  show("#forecast", data.forecast && !venue && forecastOf(data));
  show("#races", !venue && data.races.map(raceChart));
  show("#luck", !data.is_cup && luckChart(data, rows));
  showBasis([data.held]);
});
