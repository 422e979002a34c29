"use strict";
// What a player did in a season, on the pitch.

const WON = {
  tackle: ["Tackles", SERIES[0]],
  interception: ["Interceptions", SERIES[2]],
  block: ["Blocks", SERIES[1]],
};
// An upright pitch is never cut shorter than this many metres from its own goal line.
const CLOSE_UP = 64;
const mapPanel = (id, words, pitch) => html("div", { class: "panel", id }, figure(words, pitch.nodes));

/** Draws shots, each of which leads to its match. Those that a keeper faced are sized by post-shot xG. */
function shotMap(shots, matches, isFaced) {
  const drawn = shots.filter((shot) => shot.size);
  const title = isFaced ? "Shots on target faced" : "Shots";
  const pitch = makePitch(title, true, Math.min(CLOSE_UP, ...drawn.map((shot) => shot.start_x)));
  const byId = groups(matches, "match_id");
  // Post-shot xG runs much higher, and at full size the circles would hide each other.
  const [measure, colour, scale] = isFaced ? ["post-shot xG", COLOURS.bad, 0.4] : ["xG", COLOURS.accent, 1];
  for (const shot of drawn) {
    const [match] = byId.get(shot.match_id);
    const tip = [
      shot.player,
      `v ${match.opponent}, ${shortDay(match.day)}, ${shot.minute}′`,
      shot.is_penalty && "penalty",
      shot.xg !== null && `${fixed(shot.xg, 2)} ${measure}`,
    ];
    const mark = pitch.shot(shot, scale, shot.is_goal ? colour : COLOURS.muted, tip.filter(Boolean).join(" · "));
    pitch.over.append(svgLink(matchLink(shot.match_id), mark));
  }
  const [goals, penalties] = [total(shots, "is_goal"), shots.filter((shot) => shot.is_penalty)];
  const unseen = shots.length - drawn.length;
  const note = [
    shots.every((shot) => shot.xg !== null) &&
      `${fixed(total(shots, "xg"), 1)} ${measure} in all. A larger circle is ${isFaced ? "harder to save" : "a better chance"}.`,
    penalties.length > 0 &&
      `${counted(penalties.length, "penalty", "penalties")}, ${total(penalties, "is_goal")} scored.`,
    unseen > 0 && `Counted but not drawn: ${counted(unseen, "shot")} from behind halfway, or with no known place.`,
  ];
  const key = [
    [colour, `${isFaced ? "Conceded" : "Goals"} (${goals})`, "dot"],
    [COLOURS.muted, `${isFaced ? "Kept out" : "Other shots"} (${shots.length - goals})`, "ring"],
  ];
  if (isFaced) show(pitch.nodes[1], "The opponents attack up the page ↑");
  return mapPanel(isFaced ? "faced" : "shots", { title, key, note: note.filter(Boolean).join(" ") }, pitch);
}

/** Draws where a player had the ball. There is a grid for each league played in, which counts as its touches do. */
function heatMap(grids) {
  const pitch = makePitch("On the ball");
  const [{ shades }] = grids;
  const [long, wide] = [LENGTH / shades.length, WIDTH / shades[0].length];
  const weights = grids.map((grid) => grid.touches / grid.shades.flat().reduce((sum, shade) => sum + shade));
  const heatAt = (x, y) => grids.reduce((sum, grid, at) => sum + weights[at] * grid.shades[x][y], 0);
  const zoneAt = (x, y) => ({ x0: x * long, x1: (x + 1) * long, y0: y * wide, y1: (y + 1) * wide, heat: heatAt(x, y) });
  const zones = shades.flatMap((row, x) => row.map((_, y) => zoneAt(x, y)));
  const most = Math.max(...zones.map((zone) => zone.heat));
  pitch.shade(zones, { share: (zone) => zone.heat / most });
  const note = `${counted(total(grids, "touches"), "action")} in open play, smoothed over a few metres.`;
  return mapPanel("touches", { title: "On the ball", note }, pitch);
}

function moveMap(all) {
  // A player who changed league has the best moves of each.
  const moves = all.toSorted((a, b) => a.worth - b.worth).slice(-xt.charts.best_moves);
  const isUpfield = moves.every((move) => Math.min(move.start_x, move.end_x) >= CLOSE_UP);
  const pitch = makePitch("Most threatening moves", isUpfield, isUpfield ? CLOSE_UP : 0);
  const kinds = Object.keys(xt.charts.move_names);
  const colourOf = (kind) => SERIES[kinds.indexOf(kind)];
  for (const move of moves) {
    const look = { "stroke-width": (isUpfield ? 0.14 : 0.2) * (1 + 2 * move.weight) };
    const arrow = pitch.arrow([move.start_x, move.start_y], [move.end_x, move.end_y], colourOf(move.kind), look);
    pitch.over.append(svg("g", {}, tooltip(`${signed(move.worth, 2)} xT`), arrow));
  }
  const byKind = groups(moves, "kind");
  const entry = (kind) => [colourOf(kind), `${xt.charts.move_names[kind]} (${byKind.get(kind).length})`, "line"];
  const key = kinds.filter((kind) => byKind.has(kind)).map(entry);
  const note = `The ${counted(moves.length, "move")} that added most xT, ${fixed(total(moves, "worth"), 2)} in all. A heavier arrow added more.`;
  return mapPanel("moves", { title: "Most threatening moves", key, note }, pitch);
}

function defendingMap(won) {
  const pitch = makePitch("Defending");
  const byKind = groups(won, "kind");
  const key = Object.entries(WON)
    .filter(([kind]) => byKind.has(kind))
    .map(([kind, [label, colour]]) => {
      const dots = byKind
        .get(kind)
        .flatMap((each) =>
          each.start_x.map((x, at) =>
            svg("circle", { ...pitch.circle(x, each.start_y[at], 0.95), fill: colour, "fill-opacity": 0.75 }),
          ),
        );
      fill(pitch.over, {}, dots);
      return [colour, `${label} (${dots.length})`, "dot"];
    });
  return mapPanel("defending", { title: "Defending", key }, pitch);
}

/** The maps that have anything on them, the role's own first. `played` has the figures of each league played in. */
function playerMaps(role, played) {
  const all = (name) => played.flatMap((each) => each[name] ?? []);
  const drawn = (name, draw) => all(name).length > 0 && draw(all(name));
  const faced = drawn("faced", (rows) => shotMap(rows, all("matches"), true));
  const shots = drawn("shots", (rows) => shotMap(rows, all("matches"), false));
  const moves = drawn("moves", moveMap);
  const [touches, won] = [drawn("touches", heatMap), drawn("won", defendingMap)];
  return {
    keeping: [faced, touches, moves, shots],
    defending: [touches, won, moves, shots, faced],
    attacking: [shots, touches, moves, won, faced],
  }[xt.profiles[role].mapped].filter(Boolean);
}
