"use strict";
// A team's passing network. Both teams are drawn to one scale.

const FEWEST_PASSES = 3;

/** One line for the passes both ways. */
function pairs(links) {
  const both = links.map((link) => ({ ...link, pair: [link.player_id, link.receiver_id].sort().join() }));
  return [...groups(both, "pair").values()].map((ways) => ({ ...ways[0], passes: total(ways, "passes"), xt: total(ways, "xt") }));
}

function networkFigure(side, team, figures) {
  const { eleven, links } = figures[side];
  const byId = new Map(eleven.map((each) => [each.player_id, each]));
  const most = (rows, name) => Math.max(...SIDES.flatMap((each) => rows(figures[each])).map((row) => row[name]), 1e-9);
  const [busiest, sharpest] = ["passes", "xt"].map((name) => most((each) => pairs(each.links), name));
  const best = most((each) => each.eleven, "xt");
  const pitch = makePitch(`The passing network of ${team}`);

  const drawn = pairs(links).filter((link) => link.passes >= FEWEST_PASSES);
  fill(pitch.over, {}, drawn.sort((a, b) => a.xt - b.xt).map((link) => {
    const ends = [byId.get(link.player_id), byId.get(link.receiver_id)];
    return svg("path", {
      d: `M${ends.map(({ x, y }) => pitch.point(x, y)).join("L")}`,
      stroke: `color-mix(in srgb, ${COLOURS[side]} ${Math.round(18 + 82 * Math.sqrt(link.xt / sharpest))}%, white)`,
      "stroke-width": 0.15 + (1.5 * link.passes) / busiest,
    }, svg("title", {}, `${ends[0].player} and ${ends[1].player}: ${link.passes} passes, xT ${fixed(link.xt, 3)}`));
  }));
  const spots = eleven.map((each) => ({ ...each, text: each.surname, radius: Math.sqrt(0.8 + (6 * each.xt) / best) }));
  fill(pitch.over, {}, [
    spots.map((spot) => svg("circle", { ...pitch.circle(spot.x, spot.y, spot.radius), class: "spot", "data-player": spot.player_id },
      svg("title", {}, `${spot.player}: pass xT ${fixed(spot.xt, 3)}`))),
    pitch.labels(spots),
  ]);
  return html("figure", {}, html("h3", { class: side }, team), pitch.nodes,
    html("figcaption", {}, `Pairs who exchanged ${FEWEST_PASSES} or more passes.`));
}
