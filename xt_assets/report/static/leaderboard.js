"use strict";
// What the two leaderboards share: their filters, their one bar of minutes, and the count of the top 25.

const TOP = 25;
const NO_EVENTS = "Players are rated from match events, and none are held here.";
const chooseRanking = () => chooseSeason(xt.held.filter((held) => held.has_events), NO_EVENTS);

// The league furthest into its season sets the bar, so one with two matches played cannot top the ranking.
const barOf = (held) => typedNumber("minutes", Math.max(...held.map((each) => each.min_minutes)));

function showTop(rows, held, bar) {
  const top = groups(rows.filter((row) => row.rank <= TOP), "league");
  const counts = held.map(({ league }) => [league, top.get(league)?.length ?? 0]).sort((a, b) => b[1] - a[1]);
  find("#top").hidden = !rows.length;
  show(
    "#top",
    html("span", { title: `Of all leagues' players over ${whole(bar)} minutes` }, `Top ${TOP} by league`),
    counts.map(([league, count]) => html("span", { class: "chip" }, leagueName(league), " ", html("b", {}, count))),
  );
}

/** `figures` gives a player's own columns, or nothing if they are not ranked. */
async function showLeaderboard({ season, league, all, chosen }, { figures, metric, columns, basis, ...table }) {
  const [players, teams] = await Promise.all([load(`players/${season}`), load(`teams/${season}`)]);
  const inLeague = (row) => !league || row.league === league;
  const names = teams.filter(inLeague).sort((a, b) => byText(a.team, b.team)).map((row) => [row.team_id, row.team]);
  const team = choose("team", [["", "All teams"], ...new Map(names)]);
  const held = xt.positions.filter((_, at) => players.some((row) => row.position_no === at));
  const position = choose("position", [["", "All positions"], ...held.map((each) => [each, capital(each)])]);

  const rated = players
    .filter((row) => !position || xt.positions[row.position_no] === position)
    .map((row) => ({ ...row, position: xt.positions[row.position_no], ...figures(row.player_id) }));
  const over = (bar) => rated.filter((row) => row.minutes > bar);
  showTop(ranked(over(barOf(all)), metric), all, barOf(all));
  const bar = barOf(chosen);
  const ranking = ranked(over(bar).filter(inLeague), metric);
  const rows = searched(
    ranking.filter((row) => !team || row.team_ids.includes(Number(team))),
    (row) => `${row.player} ${row.team}`,
  );

  const [main, ...others] = columns;
  const beneath = (row) => (chosen.length > 1 ? `${row.team}, ${leagueName(row.league)}` : row.team);
  showTable("leaderboard", {
    ...table,
    columns: [
      RANK,
      { name: "player", title: "Player", look: "name", cell: (row) => [playerLink(row, season), html("small", {}, beneath(row))] },
      { name: "team", title: "Team", look: "roomy" },
      LEAGUE,
      { name: "position", title: "Position", look: "roomy unbroken", cell: (row) => capital(row.position).replace("Attacking midfielder or winger", "Att. mid / winger") },
      { name: "minutes", title: "Mins", places: 0 },
      { ...main, look: "main" },
      bars(ranking, metric, ranking.some((row) => row.low != null) ? "90% interval" : ""),
      ...others,
    ],
    rows,
    caption: `${counted(ranking.length, "player")} over ${whole(bar)} minutes${basis}. ${partlyHeld(chosen)}`,
    empty: "No player fits. Lower the minutes, or widen the other filters.",
    file: [metric, league, season].filter(Boolean).join("-"),
    more: [...(table.more ?? []), "player_id"],
    also: { season: all[0].season, min_minutes: bar, ...table.also },
  });
}
