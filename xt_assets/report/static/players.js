"use strict";

const titleOf = ({ label, isRate }) => `${label}${isRate ? " per 90" : ", total"}`;

start(async () => {
  const ranking = chooseRanking();
  const prefix = `metrics/${ranking.season}/`;
  const ratings = Object.keys(xt.files)
    .filter((key) => key.startsWith(prefix))
    .map((key) => rating(key.slice(prefix.length)))
    .sort((a, b) => a.place - b.place || b.isRate - a.isRate);
  const metric = choose("metric", ratings.map((each) => [each.metric, titleOf(each), each.family]), "xt_per90");
  const main = rating(metric ?? "xt_per90");
  const shown = [main, ...ratings.filter(
    (each) => each.family === main.family && each.isRate === main.isRate && each.metric !== metric,
  )];
  const tables = await Promise.all(shown.map((each) => load(prefix + each.metric)));
  const byPlayer = tables.map((rows) => new Map(rows.map((row) => [row.player_id, row])));

  show("#meaning", html("b", {}, `${main.label}. `), main.meaning);
  await showLeaderboard(ranking, {
    metric: main.metric,
    figures(id) {
      const { low, high } = byPlayer[0].get(id) ?? {};
      const figures = { low, high };
      shown.forEach((each, at) => (figures[each.metric] = byPlayer[at].get(id)?.value));
      return figures;
    },
    columns: shown.map((each) => ({
      name: each.metric,
      title: each === main ? titleOf(each) : each.label,
      meaning: each.meaning,
      places: each.isRate ? 3 : ["goals", "shots"].includes(each.name) ? 0 : 2,
    })),
    basis: xt.ranking_matrix ? `, under the matrix ${xt.ranking_matrix}` : "",
    more: ["low", "high"],
    also: { matrix_id: xt.ranking_matrix },
  });
});
