"use strict";
// The teams' passing networks. What they show is chosen in `questions/charts/network.py`.

function networkFigure(own, side) {
  const team = own.match[`${side}_team`];
  const pitch = makePitch(`The passing network of ${team}`);
  const spots = own.eleven
    .filter((each) => each.team_id === own.match[`${side}_team_id`])
    .map((each) => ({ ...each, text: each.label, link: playerLink(each, own.season), radius: 2.4 * each.size ** 0.5 }));
  const byId = new Map(spots.map((spot) => [spot.player_id, spot]));

  function arrow(link) {
    const [from, to] = [byId.get(link.player_id), byId.get(link.receiver_id)];
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
    // Each way keeps to its own right, so that both show, and stops at the edge of a circle.
    const beside = (spot, ahead) => [spot.x + ahead * dx + 0.6 * dy, spot.y + ahead * dy - 0.6 * dx];
    const ends = [beside(from, 0), beside(to, -Math.min(to.radius + 0.4, length / 2))];
    return svg(
      "g",
      { class: "link", opacity: 0.4 + 0.6 * link.strength },
      tooltip(`${own.nameOf(from)} to ${own.nameOf(to)}: ${passing(link)}`),
      pitch.arrow(...ends, COLOURS[side], { "stroke-width": 0.12 + 0.6 * link.width }),
    );
  }
  const passing = (row) => `${counted(row.passes, "pass", "passes")}, xT ${fixed(row.xt, 2)}`;
  const circle = (spot) => {
    const look = { ...pitch.circle(spot.x, spot.y, spot.radius), class: "spot", "data-player": spot.player_id };
    return svg("circle", look, tooltip(`${own.nameOf(spot)}: ${passing(spot)}`));
  };
  const links = own.links.filter((link) => byId.has(link.player_id));
  fill(pitch.over, {}, [links.map(arrow), spots.map(circle), pitch.labels(spots)]);
  const saved = `The starters' open-play passes: ${passing({ passes: total(spots, "passes"), xt: total(spots, "xt") })}. ${xt.charts.network} A stronger colour is more xT.`;
  return spots.length > 0 && chartPanel({ title: `${team}: passing network`, saved }, pitch.nodes);
}

const networkSection = (own) =>
  own.eleven.length > 0 && [
    html("h2", {}, "Passing networks"),
    html(
      "div",
      { id: "networks", class: "columns" },
      SIDES.map((side) => networkFigure(own, side)),
    ),
    html("p", { class: "note" }, `The starters' open-play passes. ${xt.charts.network} A stronger colour is more xT.`),
  ];
