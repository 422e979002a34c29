"use strict";
// What a player did in a season, on the pitch.

const WON = {
  tackle: ["Tackles", SERIES[0]],
  interception: ["Interceptions", SERIES[2]],
  block: ["Blocks", SERIES[1]],
};
const MOVES = { pass: ["Passes", SERIES[0]], carry: ["Carries and take-ons", SERIES[1]] };
// Metres from which an upright pitch is drawn: about as tall on the page as a whole one on its side.
const CLOSE_UP = 64;
const mapPanel = (id, words, pitch) => html("div", { class: "panel", id }, figure(words, pitch.nodes));

/** Each shot leads to its match. Those that a keeper faced are sized by post-shot xG. */
function shotMap(shots, matches, isFaced) {
  const placed = shots.filter((shot) => shot.start_x !== null && shot.start_y !== null);
  const title = isFaced ? "Shots on target faced" : "Shots";
  const pitch = makePitch(title, true, CLOSE_UP);
  const byId = groups(matches, "match_id");
  const [measure, colour] = isFaced ? ["post-shot xG", COLOURS.bad] : ["xG", COLOURS.accent];
  fill(
    pitch.over,
    {},
    placed
      .toSorted((a, b) => a.is_goal - b.is_goal || b.xg - a.xg)
      .map((shot) => {
        const [match] = byId.get(shot.match_id);
        const tip = [
          shot.player,
          `v ${match.opponent}, ${shortDay(match.day)}, ${shot.minute}′`,
          shot.is_penalty && "penalty",
          shot.xg !== null && `${fixed(shot.xg, 2)} ${measure}`,
        ];
        // Post-shot xG runs much higher, and at full size the circles would hide each other.
        const place = { x: Math.max(shot.start_x, CLOSE_UP), y: shot.start_y, xg: isFaced ? shot.xg / 3 : shot.xg };
        const mark = pitch.shot(
          place,
          shot.is_goal,
          shot.is_goal ? colour : COLOURS.muted,
          tip.filter(Boolean).join(" · "),
        );
        return svgLink(matchLink(shot.match_id), mark);
      }),
  );
  const [goals, penalties] = [shots.filter((shot) => shot.is_goal), shots.filter((shot) => shot.is_penalty)];
  const far = placed.filter((shot) => shot.start_x < CLOSE_UP).length;
  const note = [
    shots.every((shot) => shot.xg !== null) &&
      `${fixed(total(shots, "xg"), 1)} ${measure} in all. A larger circle is ${isFaced ? "harder to save" : "a better chance"}.`,
    penalties.length > 0 &&
      `${counted(penalties.length, "penalty", "penalties")}, ${total(penalties, "is_goal")} scored.`,
    far > 0 && `${far} from further out ${far > 1 ? "are" : "is"} at the edge.`,
    placed.length < shots.length && `No place is known for ${shots.length - placed.length}.`,
  ];
  const key = [
    [colour, `${isFaced ? "Conceded" : "Goals"} (${goals.length})`, "dot"],
    [COLOURS.muted, `${isFaced ? "Kept out" : "Other shots"} (${shots.length - goals.length})`, "ring"],
  ];
  if (isFaced) show(pitch.nodes[1], "The opponents attack up the page ↑");
  return mapPanel(isFaced ? "faced" : "shots", { title, key, note: note.filter(Boolean).join(" ") }, pitch);
}

/** `grids` has one for each league played in. */
function heatMap(grids) {
  const pitch = makePitch("On the ball");
  const [long, wide] = [LENGTH / grids[0].along, WIDTH / grids[0].across];
  const cells = grids.flatMap((grid) => grid.cells).map((cell) => ({ ...cell, place: `${cell.along} ${cell.across}` }));
  const zones = [...groups(cells, "place").values()].map((same) => {
    const { along, across } = same[0];
    return {
      x0: along * long,
      x1: (along + 1) * long,
      y0: across * wide,
      y1: (across + 1) * wide,
      touches: total(same, "touches"),
    };
  });
  const most = Math.max(...zones.map((zone) => zone.touches));
  pitch.shade(zones, { share: (zone) => zone.touches / most, tip: (zone) => counted(zone.touches, "action") });
  const note = `${counted(total(zones, "touches"), "action")} in open play. The strongest colour has ${whole(most)}.`;
  return mapPanel("touches", { title: "On the ball", note }, pitch);
}

function moveMap(moves) {
  const isUpfield = moves.every((move) => Math.min(move.start_x, move.end_x) >= CLOSE_UP);
  const pitch = makePitch("Most threatening moves", isUpfield, isUpfield ? CLOSE_UP : 0);
  fill(
    pitch.over,
    {},
    moves.toReversed().map((move) =>
      svg(
        "g",
        {},
        tooltip(`${signed(move.worth, 2)} xT`),
        pitch.arrow([move.start_x, move.start_y], [move.end_x, move.end_y], MOVES[move.kind][1], {
          "stroke-width": isUpfield ? 0.3 : 0.42,
        }),
      ),
    ),
  );
  const byKind = groups(moves, "kind");
  const key = Object.entries(MOVES).map(
    ([kind, [label, colour]]) => byKind.has(kind) && [colour, `${label} (${byKind.get(kind).length})`, "line"],
  );
  const note = `The ${counted(moves.length, "move")} that added most xT, ${fixed(total(moves, "worth"), 2)} in all.`;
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
  const most = Math.max(...played.map((each) => each.moves?.length ?? 0));
  const moves = drawn("moves", (rows) => moveMap(rows.sort((a, b) => b.worth - a.worth).slice(0, most)));
  const [touches, won] = [drawn("touches", heatMap), drawn("won", defendingMap)];
  return {
    keeping: [faced, touches, moves, shots],
    defending: [touches, won, moves, shots, faced],
    attacking: [shots, touches, moves, won, faced],
  }[xt.profiles[role].mapped].filter(Boolean);
}
