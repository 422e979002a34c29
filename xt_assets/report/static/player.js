"use strict";

function ratingRow(row) {
  const isPlaced = row.percentile !== null;
  const interval = row.low === null ? "" : ` 90% interval: ${fixed(row.low, row.places)} to ${fixed(row.high, row.places)}.`;
  return html(
    "div",
    { class: "rating", title: row.meaning + interval, "data-metric": row.metric },
    html("span", {}, row.label, row.is_lower_better && html("small", {}, " (less is better)")),
    html("b", {}, fixed(row.value, row.places)),
    isPlaced && html("div", { class: "track" }, html("i", { class: "home", style: `width:${row.percentile}%` })),
    isPlaced && html("em", {}, whole(row.percentile)),
  );
}

/** A season's ratings, in reading order. */
function ratingsOf(profile) {
  const declared = metrics(() => true);
  return (profile?.figures ?? [])
    .toSorted(([a], [b]) => a - b)
    .map(([at, value, low, high, percentile]) => ({ ...declared[at], value, low, high, percentile }));
}

const byFamily = (ratings) =>
  [...groups(ratings, "family")].map(([family, rows]) => html("section", {}, html("h3", {}, family), rows.map(ratingRow)));

function comparison(player, peers) {
  const basis = xt.ranking_matrix ? ` xT is under the matrix ${xt.ranking_matrix}.` : "";
  if (!player.is_qualified) return `Per 90 minutes. Percentiles need over ${whole(player.min_minutes)} minutes, and rates from fewer are unsteady.${basis}`;
  return `Per 90 minutes. Each bar is a percentile among the season's ${counted(peers, player.role)} with over ${
    whole(player.min_minutes)} minutes, in all the leagues ranked together. High is good, and the tick is the median.${basis}`;
}

start(async () => {
  const id = Number(state.get("id") ?? NaN);
  const own = async (name) => (await load(`${name}/${id % xt.shards}`)).filter((row) => row.player_id === id);
  const [career, profiles] = await Promise.all([own("careers"), own("profiles")]);
  const seasons = [...groups(xt.held.filter((held) => held.has_events), "ranking")].flatMap(([key, [held]]) =>
    career.filter((row) => row.ranking === key).map((row) => ({ ...row, season: seasonName(held) })));
  if (!seasons.length) throw new Absent("No such player is held here. Choose one from a leaderboard.");
  const season = choose("season", seasons.map((row) => [row.ranking, row.season]));
  const player = seasons.find((row) => row.ranking === season);
  const profileIn = (ranking) => profiles.find((row) => row.ranking === ranking);
  const ratings = ratingsOf(profileIn(season));
  const { shown, headline } = xt.profiles[player.role];
  showBasis(xt.held.filter((held) => held.has_events && career.some((row) => row.ranking === held.ranking)));

  document.title = `${player.player} · Expected Threat`;
  show("h1", player.player);
  show("#who", [
    capital(player.role),
    player.team,
    leagueName(player.league),
    `${counted(Math.round(player.minutes), "minute")} in ${counted(player.matches, "match", "matches")}`,
  ].filter(Boolean).join(" · "));
  show("#peers", comparison(player, profileIn(season)?.peers));
  show("#ratings", byFamily(ratings.filter((row) => shown.includes(row.metric))));
  show("#others", byFamily(ratings.filter((row) => !shown.includes(row.metric))));

  const thirds = (await load(`passing/${season}`)).filter((row) => row.player_id === id && !row.scope);
  showTable("passing", {
    columns: [{ name: "third", title: "From", look: "unbroken" }, ...PASSING],
    rows: THIRDS.map(([third, label]) => ({ third: label, ...passingOver(thirds.filter((row) => !third || row.third === third)) })),
    caption: `${player.season}. Expected is what an average player would complete from the same attempts.`,
    file: `passing-${id}-${season}`,
    also: { player: player.player, season: player.season },
    paging: false,
  });
  showTable("career", {
    columns: [
      { name: "season", title: "Season", look: "unbroken" },
      { name: "team", title: "Team" },
      { name: "minutes", title: "Mins", places: 0 },
      ...headline.map(metricColumn),
    ],
    rows: seasons.map((row) => ({
      ...row,
      ...Object.fromEntries(ratingsOf(profileIn(row.ranking)).map((each) => [each.metric, each.value])),
    })),
    caption: "Per 90 minutes.",
    file: `seasons-${id}`,
    also: { player: player.player, matrix_id: xt.ranking_matrix },
    paging: false,
  });
});
