"use strict";

start(async () => {
  const ranking = await chooseRanking();
  const thirds = await load(`passing/${ranking.season}`);
  const hasModel = thirds.some((row) => row.expected_completed !== null);
  const offered = hasModel ? ["over_expected_per100", "over_expected", "completed_percent", "passes"] : ["completed_percent", "passes"];
  const column = (name) => PASSING.find((each) => each.name === name);
  const metric = choose("metric", offered.map((name) => [name, column(name).title]));
  const third = choose("third", THIRDS);
  const fewest = typedNumber("passes", ranking.published("min_passes"));
  const byLine = groups(thirds.filter((row) => !third || row.third === third).map((row) => ({ ...row, line: lineOf(row) })), "line");

  show("#meaning", hasModel
    ? [html("b", {}, "Over expected. "), xt.metrics.completed_over_expected.meaning, " Compare within a role: forwards tend to run below expectation and centre-backs above."]
    : "Too few passes are held to learn what to expect, so only completion is shown.");
  await showLeaderboard(ranking, {
    metric,
    figures(line) {
      const figures = passingOver(byLine.get(line) ?? []);
      return figures.passes > fewest ? figures : {};
    },
    columns: [column(metric), ...PASSING.filter((each) => each.name !== metric)],
    basis: ` and ${counted(fewest, "pass", "passes")}${third ? ` from the ${third} third` : ""}`,
    also: { third: third || "all" },
  });
});
