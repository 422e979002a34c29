"use strict";
// What the two leaderboards share: their filters, their one bar of minutes, and the count of the top 25.

const TOP = 25;
const NO_EVENTS = "Players are rated from match events, and none are held here.";
const chooseRanking = () => chooseTeam(chooseSeason(xt.held.filter((held) => held.has_events), NO_EVENTS));

/** A player who moved has a line for the season, and one for each league and team. */
const lineOf = (row) => `${row.player_id} ${row.scope}`;

/** Adds the team control to a ranking's. A team is ranked within its league, which `held` is then. */
async function chooseTeam(ranking) {
  const teams = (await load(`teams/${ranking.season}`)).filter((row) => !ranking.league || row.league === ranking.league);
  const names = teams.sort((a, b) => byText(a.team, b.team)).map((row) => [row.team_id, row.team]);
  const team = Number(choose("team", [["", "All teams"], ...new Map(names)]) || NaN);
  const league = teams.find((row) => row.team_id === team)?.league ?? ranking.league;
  const chosen = ranking.all.filter((held) => !league || held.league === league);
  const published = (name) => chosen[0][league ? name : `ranking_${name}`];
  return { ...ranking, team, league, chosen, published };
}

function linesOf(players, league, team) {
  if (!league) return players.filter((row) => !row.scope);
  const scope = Number.isNaN(team) ? league : `${league}/${team}`;
  const movers = new Set(players.filter((row) => row.scope).map((row) => row.player_id));
  const isThere = (row) => row.league === league && (scope === league || row.team_ids.includes(team));
  return players.filter((row) => (movers.has(row.player_id) ? row.scope === scope : isThere(row)));
}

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

/** `figures` gives a line's own columns, or nothing if it is not ranked. */
async function showLeaderboard({ season, league, team, all, chosen, published }, { figures, metric, columns, basis, ...table }) {
  const players = await load(`players/${season}`);
  const position = choose("position", [["", "All roles"], ...Object.keys(xt.positions).map((each) => [each, capital(each)])]);
  const rank = (lines, bar) => ranked(
    lines
      .filter((row) => row.minutes > bar && (!position || xt.positions[position].includes(xt.roles[row.role_no])))
      .map((row) => ({ ...row, role: xt.roles[row.role_no], ...figures(lineOf(row)) })),
    metric,
  );
  const sharedBar = typedNumber("minutes", all[0].ranking_min_minutes);
  const overall = rank(linesOf(players), sharedBar);
  // It compares all the leagues, so a page about one of them leaves it out.
  showTop(chosen.length < all.length ? [] : overall, all, sharedBar);
  const bar = typedNumber("minutes", published("min_minutes"));
  const ranking = league ? rank(linesOf(players, league, team), bar) : overall;
  const rows = searched(ranking, (row) => `${row.player} ${row.team}`);
  showBasis(chosen);

  const [main, ...others] = columns;
  const beneath = (row) => (chosen.length > 1 ? `${row.team}, ${leagueName(row.league)}` : row.team);
  showTable("leaderboard", {
    ...table,
    columns: [
      RANK,
      { name: "player", title: "Player", look: "name", cell: (row) => [playerLink(row, season), html("small", {}, beneath(row))] },
      { name: "team", title: "Team", look: "roomy" },
      LEAGUE,
      { name: "role", title: "Role", look: "roomy unbroken", cell: (row) => capital(row.role) },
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
