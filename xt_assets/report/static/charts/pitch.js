"use strict";
// A pitch in metres. The team attacks towards x = 105, and y = 0 is its right touchline.

const [LENGTH, WIDTH] = [105, 68];
// The sides of a spot on which its label may stand, the best first.
const AROUND = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [0.8, 0.8],
  [-0.8, 0.8],
  [0.8, -0.8],
  [-0.8, -0.8],
];
let arrows = 0;

/** Attacking left to right, or up the page if `upright`. Draw on `under` or `over` the lines, at `point(x, y)`.
 * `from` leaves out the pitch before that many metres, as 52.5 does for the attacking half. */
function makePitch(label, upright = false, from = 0) {
  const point = (x, y) => (upright ? [WIDTH - y, LENGTH - x] : [x, WIDTH - y]);
  const box = ({ x0, x1, y0, y1 }) => {
    const [a, b] = [point(x0, y0), point(x1, y1)];
    return {
      x: Math.min(a[0], b[0]),
      y: Math.min(a[1], b[1]),
      width: Math.abs(a[0] - b[0]),
      height: Math.abs(a[1] - b[1]),
    };
  };
  const circle = (x, y, r) => ({ cx: point(x, y)[0], cy: point(x, y)[1], r });
  const ends = [
    [0, 1],
    [LENGTH, -1],
  ].map(([line, inwards]) => [
    [
      [16.5, 40.32],
      [5.5, 18.32],
      [-1.2, 7.32],
    ].map(([depth, width]) =>
      svg("rect", box({ x0: line, x1: line + inwards * depth, y0: (WIDTH - width) / 2, y1: (WIDTH + width) / 2 })),
    ),
    svg("path", {
      d: `M${point(line + inwards * 16.5, 26.69)}A9.15 9.15 0 0 ${inwards > 0 ? 0 : 1} ${point(line + inwards * 16.5, 41.31)}`,
    }),
  ]);
  const lines = svg(
    "g",
    { class: "lines" },
    svg("rect", box({ x0: 0, x1: LENGTH, y0: 0, y1: WIDTH })),
    svg("path", { d: `M${point(LENGTH / 2, 0)}L${point(LENGTH / 2, WIDTH)}` }),
    svg("circle", circle(LENGTH / 2, WIDTH / 2, 9.15)),
    ends,
  );
  const [under, over] = [svg("g"), svg("g")];
  const seen = box({ x0: from - 2, x1: LENGTH + 2, y0: -2, y1: WIDTH + 2 });
  const grass = svg("rect", { ...box({ x0: 0, x1: LENGTH, y0: 0, y1: WIDTH }), class: "grass" });
  const look = {
    class: upright && !from ? "pitch upright" : "pitch",
    viewBox: Object.values(seen).join(" "),
    role: "group",
    "aria-label": label,
  };
  const node = svg("svg", look, grass, under, lines, over);

  function arrow(from, to, colour, attributes = {}) {
    const id = `head-${++arrows}`;
    const head = { id, viewBox: "0 0 2 2", refX: 1.5, refY: 1, markerWidth: 4, markerHeight: 4, orient: "auto" };
    return [
      svg("marker", head, svg("path", { d: "M0 0L2 1L0 2z", fill: colour })),
      svg("path", {
        class: "arrow",
        d: `M${point(...from)}L${point(...to)}`,
        stroke: colour,
        "marker-end": `url(#${id})`,
        ...attributes,
      }),
    ];
  }

  /** Writes each spot's `text`, as its `link` if it has one, on the side of it where it covers least. */
  function labels(spots, size = PHONE.matches && !upright ? 3.2 : 2.4) {
    const taken = spots.map(({ x, y, radius }) => [...point(x, y), radius, radius]);
    const shared = (a, b, axis) => Math.max(a[axis + 2] + b[axis + 2] - Math.abs(a[axis] - b[axis]), 0);
    const outside = ([x, y, w, h]) =>
      Math.max(seen.x + w - x, x + w - seen.x - seen.width, seen.y + h - y, y + h - seen.y - seen.height, 0);
    const cost = (place) =>
      taken.reduce((sum, other) => sum + shared(place, other, 0) * shared(place, other, 1), 99 * outside(place));
    return spots.map((spot, at) => {
      const text = spot.text.length > 30 ? `${spot.text.slice(0, 29)}…` : spot.text;
      const [x, y, radius] = taken[at];
      const [w, h] = [0.28 * size * text.length + 0.2, 0.55 * size];
      const places = [0.2, 2 * h + 0.4, 4 * h + 0.6].flatMap((gap) =>
        AROUND.map(([dx, dy]) => [x + dx * (radius + w + 0.2), y + dy * (radius + h + gap), w, h]),
      );
      const best = places.reduce((a, b) => (cost(b) < cost(a) ? b : a));
      taken.push(best);
      const written = svg("text", { x: best[0], y: best[1], class: "halo", "font-size": size }, text);
      // A label that had to stand off has a line back to its spot.
      const edge = [Math.min(Math.max(x, best[0] - w), best[0] + w), best[1] - h * Math.sign(best[1] - y)];
      const line = { d: `M${x} ${y}L${edge}`, stroke: COLOURS.ink, "stroke-width": 0.12 };
      const leader = places.indexOf(best) >= AROUND.length && svg("path", line);
      return svg("g", {}, leader, spot.link ? svgLink(spot.link, written) : written);
    });
  }

  /** Shades zones (`x0`, `x1`, `y0`, `y1`) by a `share` from 0 to 1. */
  const shade = (zones, { share, colour = () => COLOURS.accent, tip }) =>
    fill(
      under,
      {},
      zones.map((zone) =>
        svg(
          "rect",
          { ...box(zone), fill: colour(zone), "fill-opacity": (0.9 * Math.min(share(zone), 1)).toFixed(3) },
          tip && tooltip(tip(zone)),
        ),
      ),
    );

  /** Draws a shot, whose area is its `size` times the `scale`. A goal is filled. */
  function shot({ start_x, start_y, size, is_goal }, scale, colour, tip) {
    const look = { class: is_goal ? "shot goal" : "shot", fill: colour, stroke: colour };
    return svg("circle", { ...circle(start_x, start_y, 2.6 * Math.sqrt(scale * size)), ...look }, tooltip(tip));
  }

  const direction = html(
    "p",
    { class: "direction" },
    upright ? "Attacking up the page ↑" : "Attacking left to right →",
  );
  return { nodes: [node, direction], under, over, point, box, circle, arrow, labels, shade, shot };
}
