"use strict";

start(async () => {
  const ranking = await chooseRanking();
  const key = (each) => `metrics/${ranking.season}/${each.metric}`;
  const offered = metrics((each) => xt.files[key(each)]);
  const titleOf = (each) => (each.is_rate ? each.title : `${each.title}, total`);
  const metric = choose("metric", offered.map((each) => [each.metric, titleOf(each), each.family]), "xt_per90") ?? "xt_per90";
  const [main] = metrics((each) => each.metric === metric);
  const others = offered.filter((each) => each.family === main.family && each.is_rate === main.is_rate && each.metric !== metric);
  const shown = [main, ...others];
  const tables = await Promise.all(shown.map((each) => load(key(each))));
  const byLine = tables.map((rows) => new Map(rows.map((row) => [lineOf(row), row])));

  show("#meaning", html("b", {}, `${main.label}. `), main.meaning, " ", html("b", {}, main.caution));
  await showLeaderboard(ranking, {
    metric,
    figures(line) {
      const { low, high } = byLine[0].get(line) ?? {};
      const figures = { low, high };
      shown.forEach((each, at) => (figures[each.metric] = byLine[at].get(line)?.value));
      return figures;
    },
    columns: [{ ...metricColumn(metric), title: titleOf(main) }, ...others.map((each) => metricColumn(each.metric))],
    basis: xt.ranking_matrix ? `, under the matrix ${xt.ranking_matrix}` : "",
    more: ["low", "high"],
    also: { matrix_id: xt.ranking_matrix },
  });
});
