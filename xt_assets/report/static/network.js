"use strict";
// A team's passing network. Both teams are drawn to one scale.

const FEWEST_PASSES = 3;

/** Without the first name, unless that would make two alike or leave only Junior. */
function surnames(names) {
  const short = names.map((name) => name.slice(name.indexOf(" ") + 1));
  return short.map((last, at) => (short.indexOf(last) !== short.lastIndexOf(last) || /^(Jr|J[uú]nior)/.test(last) ? names[at] : last));
}

function networkFigure(side, team, players, links) {
  const starters = players.filter((each) => each.side === side && each.started && each.x !== null);
  const byId = new Map(starters.map((each) => [each.player_id, each]));
  const most = (rows, name) => Math.max(...rows.map((row) => row[name]), 1e-9);
  const [busiest, sharpest, best] = [most(links, "passes"), most(links, "xt"), most(players, "pass_xt")];
  const pitch = makePitch(`The passing network of ${team}`);

  const drawn = links.filter((link) => link.passes >= FEWEST_PASSES && byId.has(link.one) && byId.has(link.other));
  fill(pitch.over, {}, drawn.sort((a, b) => a.xt - b.xt).map((link) => {
    const ends = [byId.get(link.one), byId.get(link.other)];
    return svg("path", {
      d: `M${ends.map(({ x, y }) => pitch.point(x, y)).join("L")}`,
      stroke: `color-mix(in srgb, ${COLOURS[side]} ${Math.round(18 + 82 * Math.sqrt(link.xt / sharpest))}%, white)`,
      "stroke-width": 0.15 + (1.5 * link.passes) / busiest,
    }, svg("title", {}, `${ends[0].player} and ${ends[1].player}: ${link.passes} passes, xT ${fixed(link.xt, 3)}`));
  }));
  const names = surnames(starters.map((each) => each.player));
  const spots = starters.map((each, at) => ({ ...each, text: names[at], radius: Math.sqrt(0.8 + (6 * each.pass_xt) / best) }));
  fill(pitch.over, {}, [
    spots.map((spot) => svg("circle", { ...pitch.circle(spot.x, spot.y, spot.radius), class: "spot", "data-player": spot.player_id },
      svg("title", {}, `${spot.player}: pass xT ${fixed(spot.pass_xt, 3)}`))),
    pitch.labels(spots),
  ]);
  return html("figure", {}, html("h3", { class: side }, team), pitch.nodes,
    html("figcaption", {}, `Pairs who exchanged ${FEWEST_PASSES} or more passes.`));
}
