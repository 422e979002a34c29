"use strict";

// ColorBrewer's yellow-green-blue, which stays in order under each kind of colour blindness.
const SHADES = [
  [255, 255, 217],
  [199, 233, 180],
  [127, 205, 187],
  [65, 182, 196],
  [29, 145, 192],
  [34, 94, 168],
  [8, 29, 88],
];
const FAILED = {
  loses_ball: "loses the ball",
  left_out: "is left out",
  moves_ball: "moves the ball to where it ended",
};
const NEAR_GOAL = { x0: 70, x1: 106.5, y0: 13.8, y1: 54.2 };
const MOVES = { pass: "passes", carry: "carries", take_on: "take-ons" };

function shade(share) {
  const place = share * (SHADES.length - 1);
  const at = Math.min(Math.floor(place), SHADES.length - 2);
  return `rgb(${SHADES[at].map((part, channel) => Math.round(part + (SHADES[at + 1][channel] - part) * (place - at)))})`;
}

function describe(matrix, horizon, own) {
  const sentences = matrix.matches ? [`This matrix comes from ${counted(matrix.matches, "match", "matches")}.`] : [];
  if (matrix.scope !== "imported") {
    const { moves, crosses, failed_move, shot_value } = JSON.parse(matrix.choices);
    const kinds = new Intl.ListFormat("en-GB").format([
      ...moves.map((move) => MOVES[move]),
      ...(crosses ? ["crosses"] : []),
    ]);
    sentences.push(
      `It counts ${kinds}. A failed move ${FAILED[failed_move]}, and a shot is worth its zone's ${
        shot_value === "xg" ? "mean xG" : "goals per shot"
      }.`,
    );
  }
  if (matrix.matrix_id === xt.ranking_matrix) {
    sentences.push(`The leaderboards use this matrix${horizon === own ? "" : " at its full horizon"}.`);
  }
  return [...sentences, "Values compare only under one matrix and horizon."].join(" ");
}

function showMove(from, to, value) {
  const end = (label, zone) => html("span", {}, label, " ", html("b", {}, fixed(value(zone), 4)));
  if (!from) return show("#move", "Choose the zone where a move starts, then the one where it ends.");
  if (!to) return show("#move", end("From", from), html("span", {}, "Now choose where the move ends."));
  show(
    "#move",
    end("From", from),
    end("to", to),
    html("span", {}, "the move is worth ", html("strong", {}, signed(value(to) - value(from), 4))),
  );
}

const percent = (value) =>
  fixed(100 * value, xt.charts.percent_places.find(([least]) => Math.abs(100 * value) >= least)[1]);

function label(box, value, share, metresPerPixel) {
  const text = percent(value);
  const size = Math.min(13 * metresPerPixel, box.width / (0.52 * text.length + 0.55), box.height / 1.3);
  const place = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  return (
    size > 7.5 * metresPerPixel &&
    svg("text", { ...place, "font-size": size, fill: share > 0.62 ? "#fff" : "#1b1f24" }, text)
  );
}

function colourScale(least, most) {
  const steps = Array.from({ length: 60 }, (_, at) =>
    svg("rect", { x: 20 + 5 * at, width: 5.5, height: 10, fill: shade(at / 59) }),
  );
  const stops = [0, 0.25, 0.5, 0.75, 1].map((stop) =>
    svg("text", { x: 20 + 300 * stop, y: 25, "text-anchor": "middle" }, `${percent(least * (most / least) ** stop)}%`),
  );
  return svg("svg", { class: "chart scale", viewBox: "0 0 340 30" }, steps, svg("g", { class: "axes" }, stops));
}

start(async () => {
  const matrices = await load("matrices/all");
  if (!matrices.length) throw new Absent("A matrix is fitted from match events, and none are held here.");
  const usual = matrices.find((each) => each.matrix_id === xt.ranking_matrix);
  const recipe = choose(
    "recipe",
    unique(matrices.map((each) => each.recipe)).map((name) => [name, capital(name)]),
    usual?.recipe,
  );
  const offered = matrices.filter((each) => each.recipe === recipe);
  const scope = choose(
    "scope",
    offered.map((each) => [each.scope, capital(each.scope_name)]),
    usual?.scope,
  );
  const matrix = offered.find((each) => each.scope === scope);
  showBasis([matrix], matrix.scope === "kept" ? "" : "Fitted on");
  showFootnote(`Matrix ${matrix.matrix_id}.`);
  const { zones, scale } = await load(`zones/${matrix.matrix_id}`);

  // An imported matrix has only its final values. The last stop is always the matrix itself.
  const own = zones[0].by_horizon?.length ?? 0;
  const horizon = Math.max(Math.min(parseInt(state.get("horizon"), 10) || own, own), 1);
  const value = (zone) => (horizon >= own ? zone.xt : zone.by_horizon[horizon - 1]);
  const isLonger = own && horizon === own && JSON.parse(matrix.choices).horizon !== own;
  Object.assign(control("horizon"), { max: Math.max(own, 1), disabled: own < 2 }).value = horizon;
  const ahead = horizon === 1 ? "the next action" : `the next ${horizon} actions`;
  const horizonName = !own ? "as imported" : isLonger ? "the recipe's own" : ahead;
  show("#horizon", horizonName);

  // The ends are kept as places, so that the same move can be valued on another recipe's zones.
  const zoneAt = (name) => {
    const [x, y] = (state.get(name) ?? "").split("_").map(parseFloat);
    return zones.find((zone) => zone.x0 <= x && x < zone.x1 && zone.y0 <= y && y < zone.y1);
  };
  const centre = (zone) => [(zone.x0 + zone.x1) / 2, (zone.y0 + zone.y1) / 2];
  const [from, to] = [zoneAt("from"), zoneAt("to")];
  const pick = (zone) => {
    const place = centre(zone)
      .map((metres) => metres.toFixed(2))
      .join("_");
    change(from && !to ? { to: place } : { from: place, to: "" });
  };

  // One scale for every horizon, so that sliding shows threat spreading back from the goal.
  const [least, most] = scale;
  const share = (zone) => Math.min(Math.log(Math.max(value(zone), least) / least) / Math.log(most / least), 1);
  const pitch = makePitch("The xT of each zone", PHONE.matches);
  const [surface] = pitch.nodes;
  if (
    choose("area", [
      ["", "Whole pitch"],
      ["goal", "Near goal"],
    ])
  ) {
    surface.setAttribute(
      "viewBox",
      Object.values(pitch.box(PHONE.matches ? NEAR_GOAL : { ...NEAR_GOAL, x0: 52.5 })).join(" "),
    );
  }
  const metresPerPixel = surface.viewBox.baseVal.width / find("#surface").clientWidth;
  fill(
    pitch.under,
    {},
    zones
      .sort((a, b) => a.zone - b.zone)
      .map((zone) =>
        svg(
          "rect",
          {
            ...pitch.box(zone),
            class: "zone",
            fill: shade(share(zone)),
            "data-zone": zone.zone,
            tabindex: 0,
            role: "button",
            click: () => pick(zone),
            keydown: (event) => {
              if (!["Enter", " "].includes(event.key)) return;
              event.preventDefault();
              pick(zone);
            },
          },
          svg("title", {}, `xT ${fixed(value(zone), 4)}, ${whole(LENGTH - centre(zone)[0])} m from the goal line`),
        ),
      ),
  );
  fill(pitch.over, { class: "values" }, [
    [from, to].map((zone) => zone && svg("rect", { ...pitch.box(zone), class: "picked" })),
    from &&
      to &&
      from !== to &&
      pitch.arrow(centre(from), centre(to), "#d55e00", { "stroke-width": 3 * metresPerPixel }),
    zones.map((zone) => label(pitch.box(zone), value(zone), share(zone), metresPerPixel)),
  ]);
  const focused = document.activeElement.dataset.zone;
  const title = `${capital(recipe)}, ${matrix.scope_name}. Horizon: ${horizonName}. The chance of scoring from each zone, %`;
  show("#surface", figure({ title }, pitch.nodes, colourScale(least, most)));
  if (focused) find(`[data-zone="${focused}"]`)?.focus({ preventScroll: true });
  showMove(from, to, value);
  show("#about", describe(matrix, horizon, own));
});
