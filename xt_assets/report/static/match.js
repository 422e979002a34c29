"use strict";

const MOVE_KINDS = ["pass", "carry", "take_on"];

function showPlayers(match, side, figures, season) {
  const most = Math.max(...SIDES.flatMap((each) => figures[each].players).map((each) => each.xt), 1e-9);
  const stack = (row) => html("div", { class: "stack" }, MOVE_KINDS.map((kind) =>
    html("i", { style: `width:${(100 * row[`${kind}_xt`]) / most}%;background:${KINDS[kind].colour}` })));
  // One match's totals are as small as rates.
  const column = (name) => ({ ...metricColumn(name), places: xt.metrics[name].decimals });
  show(`#${side}-name`, match[`${side}_team`]);
  showTable(side, {
    columns: [
      { name: "player", title: "Player", look: "name", cell: (row) => playerLink(row, season) },
      { name: "minutes", title: "Mins", places: 0 },
      { ...column("xt"), look: "main" },
      { title: "By kind", look: "kinds", cell: stack },
      ...["pass_xt", "carry_xt", "take_on_xt", "cross_xt", "xg", "xg_chain", "goals_added"].map(column),
    ],
    rows: figures[side].players,
    caption: "Totals in this match.",
    file: `match-${match.match_id}-${side}`,
    more: ["player_id"],
    also: { team: match[`${side}_team`], matrix_id: match.matrix_id },
    paging: false,
  });
}

start(async () => {
  const id = find("#content").dataset.match;
  const [[match], [figures]] = await Promise.all([load(`results/match/${id}`), load(`match/${id}`)]);
  const season = xt.held.find((held) => held.league === match.league && held.season === match.season).ranking;
  const team = (side) => match[`${side}_team`];

  show("#when", `${leagueName(match.league)} ${match.season}.`, match.matrix_id && ` xT is under the matrix ${match.matrix_id}.`);
  showBasis([figures.basis]);
  show("#rated", figures.rated_moves);
  show("#result", resultCard(match, season));
  show("#kinds", MOVE_KINDS.map((kind) => html("span", {}, html("i", { style: `background:${KINDS[kind].colour}` }), KINDS[kind].label)));
  for (const side of SIDES) showPlayers(match, side, figures, season);
  show("#strokes", strokeKey());
  show("#chains", figures.chains.map((chain) => chainFigure(chain, season)));
  show("#networks", SIDES.map((side) => networkFigure(side, team(side), figures)));
  await showTimelines(match, figures);
});
