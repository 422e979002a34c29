"use strict";
// The teams' passing networks, drawn to one scale.

const FEWEST_PASSES = 3;

/** One line for the passes both ways. */
function pairs(links) {
  const both = links.map((link) => ({ ...link, pair: [link.player_id, link.receiver_id].sort().join() }));
  return [...groups(both, "pair").values()].map((ways) => ({
    ...ways[0],
    passes: total(ways, "passes"),
    xt: total(ways, "xt"),
  }));
}

function networkFigure(own, side) {
  const eleven = new Map(
    own.eleven.filter((each) => each.team_id === own.match[`${side}_team_id`]).map((each) => [each.player_id, each]),
  );
  const all = pairs(own.links);
  const most = (rows, name) => Math.max(...rows.map((row) => row[name]), 1e-9);
  const [busiest, sharpest, best] = [most(all, "passes"), most(all, "xt"), most(own.eleven, "xt")];
  const team = own.match[`${side}_team`];
  const pitch = makePitch(`The passing network of ${team}`);

  const drawn = all.filter((link) => link.passes >= FEWEST_PASSES && eleven.has(link.player_id));
  fill(
    pitch.over,
    {},
    drawn
      .sort((a, b) => a.xt - b.xt)
      .map((link) => {
        const ends = [eleven.get(link.player_id), eleven.get(link.receiver_id)];
        return svg(
          "path",
          {
            d: `M${ends.map(({ x, y }) => pitch.point(x, y)).join("L")}`,
            stroke: COLOURS[side],
            "stroke-opacity": 0.15 + 0.85 * Math.sqrt(link.xt / sharpest),
            "stroke-width": 0.15 + (1.5 * link.passes) / busiest,
          },
          tooltip(`${ends.map(own.nameOf).join(" and ")}: ${link.passes} passes, xT ${fixed(link.xt, 2)}`),
        );
      }),
  );
  const spots = [...eleven.values()].map((each) => ({
    ...each,
    text: each.surname,
    link: playerLink(each, own.season),
    radius: Math.sqrt(0.8 + (6 * each.xt) / best),
  }));
  fill(pitch.over, {}, [
    spots.map((spot) =>
      svg(
        "circle",
        { ...pitch.circle(spot.x, spot.y, spot.radius), class: "spot", "data-player": spot.player_id },
        tooltip(`${own.nameOf(spot)}: ${counted(spot.passes, "pass", "passes")}, xT ${fixed(spot.xt, 2)}`),
      ),
    ),
    pitch.labels(spots),
  ]);
  return (
    eleven.size > 0 && html("section", { class: "panel" }, figure({ title: `${team}: passing network` }, pitch.nodes))
  );
}

const networkSection = (own) =>
  own.eleven.length > 0 && [
    html("h2", {}, "Passing networks"),
    html(
      "div",
      { id: "networks", class: "columns" },
      SIDES.map((side) => networkFigure(own, side)),
    ),
    html(
      "p",
      { class: "note" },
      `Starters stand where they usually passed and received in open play. A line joins two who exchanged ${FEWEST_PASSES} or more
    passes: wider is more passes, and stronger is more xT. A larger circle is more xT from passing.`,
    ),
  ];
