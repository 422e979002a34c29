"use strict";

const PASSING_ORDER = ["over_expected_per100", "over_expected", "completed_percent", "passes"];

startLeaderboard(async () => {
  const { asked, filters, facts } = await whoIsAsked();
  offerTests(facts.map(factSubject));
  const third = chooseTab("third", THIRDS);
  const [board, passing] = await Promise.all([loadBoard(asked.season), loadColumns(`passes/${asked.season}/${third}`)]);
  const shown = PASSING.filter((each) => passing[each.name]);
  const column = (name) => PASSING.find((each) => each.name === name);
  const metric =
    choose(
      "metric",
      PASSING_ORDER.filter((name) => passing[name]).map((name) => [name, column(name).title]),
    ) ?? "passes";
  const fewest = typedNumber("passes", seasonBar(asked.scope, "min_passes"));
  const usualBar = seasonBar(asked.scope);
  const figures = (line) =>
    passing.passes?.[line.line] > fewest &&
    Number.isFinite(passing[metric][line.line]) &&
    Object.assign(rowOf(line), figuresAt(passing, line.line));
  const list = placed(linesAsked(board, asked, []), asked, asked.minutes ?? usualBar, figures, metric);

  show(
    "#meaning",
    passing.over_expected
      ? [
          html("b", {}, "Over expected. "),
          xt.metrics.completed_over_expected.meaning,
          " Compare within a role: forwards tend to run below expectation and centre-backs above.",
        ]
      : "Too few passes are held to learn what to expect, so only completion is shown.",
  );
  showLeaderboard(
    asked,
    filters,
    { ...list, usualBar, used: asked.scope },
    {
      metric,
      columns: [
        { ...column(metric), look: "main" },
        barsOf(list.rows, (row) => ({ value: row[metric] })),
        ...shown.filter((each) => each.name !== metric),
      ],
      basis: ` and ${counted(fewest, "pass", "passes")}${third ? ` from the ${third} third` : ""}`,
      empty: "No player fits. Lower the minutes or the passes, or widen the other filters.",
      also: { third: third || "all" },
    },
  );
});
