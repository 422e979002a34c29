"use strict";
// The teams' passing networks in any phase, by the rules of `questions/charts/network.py`.

function median(values) {
  const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** The side's eleven that played longest in these stretches, its time, and its completed passes. */
function mainEleven(own, side, stretches) {
  const [number, together] = [...groups(stretches, `${side}_eleven`)].reduce((most, each) =>
    minutesOf(each[1]) > minutesOf(most[1]) ? each : most,
  );
  const numbers = new Set(together.map((each) => each.stretch));
  const ids = own.players.map((each) => each.player_id).sort((a, b) => a - b);
  const passes = own.passes
    .filter((pass) => numbers.has(pass.stretch))
    .map((pass) => ({ ...pass, player_id: ids[pass.passer], receiver_id: ids[pass.receiver] }));
  return { player_ids: [], ...elevenOf(own, side, number), minutes: minutesOf(together), passes };
}

// A pass's xT is held in millionths.
const passTotals = (passes) => ({ passes: passes.length, xt: total(passes, "xt") / 1e6 });
const shareOfMost = (row, rows, name) => row[name] / Math.max(0.001, ...rows.map((each) => each[name]));

function networkPlayers(own, { player_ids, passes }) {
  const placed = own.players
    .filter((player) => player_ids.includes(player.player_id))
    .map((player) => {
      const [made, received] = ["player_id", "receiver_id"].map((who) =>
        passes.filter((pass) => pass[who] === player.player_id),
      );
      const [x, y] = ["x", "y"].map((axis) =>
        median([...made.map((pass) => pass[`start_${axis}`]), ...received.map((pass) => pass[`end_${axis}`])]),
      );
      return { ...player, x, y, ...passTotals(made) };
    })
    .filter((player) => Number.isFinite(player.x))
    .sort((a, b) => b.passes - a.passes || b.player_id - a.player_id);
  return placed.map((player) => ({ ...player, size: (1 + 2 * shareOfMost(player, placed, "passes")) / 3 }));
}

function networkLinks(players, passes) {
  const links = players
    .flatMap(({ player_id }) => players.map(({ player_id: receiver_id }) => ({ player_id, receiver_id })))
    .map((link) => ({
      ...link,
      ...passTotals(
        passes.filter((pass) => pass.player_id === link.player_id && pass.receiver_id === link.receiver_id),
      ),
    }))
    .filter((link) => link.passes > 0 && link.player_id !== link.receiver_id)
    .sort((a, b) => b.passes - a.passes || b.xt - a.xt || b.player_id - a.player_id || b.receiver_id - a.receiver_id);
  const { busiest, best } = xt.charts.main_links;
  const threatening = links.toSorted((a, b) => b.xt - a.xt).slice(0, best);
  const isFavourite = (link) => link === links.find((each) => each.player_id === link.player_id);
  const main = links.filter((link, at) => at < busiest || threatening.includes(link) || isFavourite(link));
  return main
    .map((link) => ({ ...link, width: shareOfMost(link, main, "passes"), strength: shareOfMost(link, main, "xt") }))
    .sort((a, b) => a.xt - b.xt);
}

function elevenInWords({ eleven, player_ids, from_minute, formation, minutes }) {
  const number = { 11: "eleven", 10: "ten", 9: "nine" }[player_ids.length] ?? player_ids.length;
  const who = eleven === 1 ? `starting ${number}` : `${number} on the pitch from ${from_minute}′`;
  return `The ${who}${formation ? ` (${formation})` : ""}, in their ${counted(Math.round(minutes), "minute")} together.`;
}

function networkFigure(own, side, stretches, phase) {
  const team = own.match[`${side}_team`];
  const pitch = makePitch(`The passing network of ${team}`);
  const eleven = mainEleven(own, side, stretches);
  const spots = networkPlayers(own, eleven).map((each) => ({
    ...each,
    text: `${each.surname} ${fixed(each.xt, 2)}`,
    link: playerLink(each, own.season),
    radius: 2.4 * each.size ** 0.5,
  }));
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
  const shirt = ({ x, y, shirt_number }) => {
    const [across, down] = pitch.point(x, y);
    return shirt_number && svg("text", { x: across, y: down, class: "shirt", "font-size": 1.8 }, shirt_number);
  };
  const links = networkLinks(spots, eleven.passes);
  if (!links.length) return html("p", { class: "note" }, `${team} completed no open-play pass in this time.`);
  fill(pitch.over, {}, [links.map(arrow), spots.map((spot) => [circle(spot), shirt(spot)]), pitch.labels(spots)]);
  const note = [phase && `${phase}.`, elevenInWords(eleven)].filter(Boolean).join(" ");
  const saved = `Open-play passes: ${passing({ passes: total(spots, "passes"), xt: total(spots, "xt") })}. ${xt.charts.network} A stronger colour is more xT.`;
  return chartPanel({ title: `${team}: passing network`, note, saved }, pitch.nodes);
}

const networkSection = (own, stretches, phase) => [
  html(
    "div",
    { id: "networks", class: "columns" },
    SIDES.map((side) => networkFigure(own, side, stretches, phase)),
  ),
  html(
    "p",
    { class: "note" },
    `Each shows the open-play passes of the one eleven that played longest. ${xt.charts.network} A stronger colour is more xT.`,
  ),
];
