"use strict";

const MOVE_KINDS = ["pass", "carry", "take_on"];

function showPlayers(match, side, players, season) {
  const most = Math.max(...players.map((each) => each.xt), 1e-9);
  const stack = (row) => html("div", { class: "stack" }, MOVE_KINDS.map((kind) =>
    html("i", { style: `width:${(100 * row[`${kind}_xt`]) / most}%;background:${KINDS[kind].colour}` })));
  const column = (name) => ({ name, title: rating(name).label, meaning: rating(name).meaning, places: name.includes("xt") ? 3 : 2 });
  show(`#${side}-name`, match[`${side}_team`]);
  showTable(side, {
    columns: [
      { name: "player", title: "Player", look: "name", cell: (row) => playerLink(row, season) },
      { name: "minutes", title: "Mins", places: 0 },
      { ...column("xt"), look: "main" },
      { title: "By kind", look: "kinds", cell: stack },
      ...["pass_xt", "carry_xt", "take_on_xt", "cross_xt", "xg", "xg_chain"].map(column),
    ],
    rows: players.filter((each) => each.side === side).sort((a, b) => b.xt - a.xt),
    caption: "Totals in this match.",
    file: `match-${match.match_id}-${side}`,
    more: ["player_id"],
    also: { team: match[`${side}_team`], matrix_id: match.matrix_id },
    paging: false,
  });
}

start(async () => {
  const keys = ["results/match", "match/timeline", "match/lineups", "match/links", "match/chains"];
  const [[match], moments, players, links, actions] = await Promise.all(keys.map((key) => load(`${key}/${find("#content").dataset.match}`)));
  const season = xt.held.find((held) => held.league === match.league && held.season === match.season).ranking;
  const team = (side) => match[`${side}_team`];

  show("#when", `${leagueName(match.league)} ${match.season}.`, match.matrix_id && ` xT is under the matrix ${match.matrix_id}.`);
  show("#result", resultCard(match, season));
  show("#kinds", MOVE_KINDS.map((kind) => html("span", {}, html("i", { style: `background:${KINDS[kind].colour}` }), KINDS[kind].label)));
  for (const side of SIDES) showPlayers(match, side, players, season);
  show("#strokes", strokeKey());
  const chains = groups(actions.sort((a, b) => a.place - b.place || SIDES.indexOf(a.side) - SIDES.indexOf(b.side)), "possession_no");
  show("#chains", [...chains.values()].map((chain) => chainFigure(chain, team(chain[0].side), season)));
  show("#networks", SIDES.map((side) => networkFigure(side, team(side), players, links)));
  await showTimelines(match, moments);
});
