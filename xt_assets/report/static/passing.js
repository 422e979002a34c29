"use strict";

// A rate from a handful of passes is noise. This is the bar for a whole season.
const FEWEST_PASSES = 100;

start(async () => {
  const ranking = chooseRanking();
  const thirds = await load(`passing/${ranking.season}`);
  const hasModel = thirds.some((row) => row.expected_completed !== null);
  const offered = hasModel ? ["over_expected_per100", "over_expected", "completed_percent", "passes"] : ["completed_percent", "passes"];
  const column = (name) => PASSING.find((each) => each.name === name);
  const metric = choose("metric", offered.map((name) => [name, column(name).title]));
  const third = choose("third", THIRDS);
  const shareHeld = Math.max(...ranking.chosen.map((held) => held.min_minutes)) / 900;
  const fewest = typedNumber("passes", Math.round(FEWEST_PASSES * shareHeld));
  const byPlayer = groups(thirds.filter((row) => !third || row.third === third), "player_id");

  show("#meaning", hasModel
    ? [html("b", {}, "Over expected. "), "Passes completed, less the number that an average player would complete from the same attempts. Compare within a position: forwards tend to run below expectation and centre-backs above."]
    : "Too few passes are held to learn what to expect, so only completion is shown.");
  await showLeaderboard(ranking, {
    metric,
    figures(id) {
      const figures = passingOver(byPlayer.get(id) ?? []);
      return figures.passes > fewest ? figures : {};
    },
    columns: [column(metric), ...PASSING.filter((each) => each.name !== metric)],
    basis: ` and ${counted(fewest, "pass", "passes")}${third ? ` from the ${third} third` : ""}`,
    also: { third: third || "all" },
  });
});
