"use strict";
// Players or teams by two ratings, as `xt plot scatter` draws them.

const [ALL_NAMED, FURTHEST_NAMED] = [24, 12];

function middleOf(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const mean = values.reduce((a, b) => a + b) / values.length;
  const median = (sorted[(values.length - 1) >> 1] + sorted[values.length >> 1]) / 2;
  const spread = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length) || 1;
  const room = (sorted.at(-1) - sorted[0]) / 10 || 1;
  return { median, spread, range: [sorted[0] - room, sorted.at(-1) + room] };
}

/** Writes each point's name on the side of it where it covers least. */
function scatterNames(chart, points) {
  const taken = points.map((point) => [chart.x(point.x), chart.y(point.y), 5, 5]);
  const shared = (a, b, axis) => Math.max(a[axis + 2] + b[axis + 2] - Math.abs(a[axis] - b[axis]), 0);
  const cost = (place) =>
    taken.reduce((sum, other) => sum + shared(place, other, 0) * shared(place, other, 1), 0) +
    99 * Math.max(chart.left + place[2] - place[0], place[0] + place[2] - chart.right, 0);
  return points.map((point, at) => {
    const text = point.name.length > 24 ? `${point.name.slice(0, 23)}…` : point.name;
    const [[x, y], w, h] = [taken[at], 3.2 * text.length, 7];
    const best = AROUND.map(([dx, dy]) => [x + dx * (w + 7), y + dy * (h + 5), w, h]).reduce((a, b) =>
      cost(b) < cost(a) ? b : a,
    );
    taken.push(best);
    return svg("text", { x: best[0], y: best[1], dy: "0.35em", "text-anchor": "middle", class: "halo" }, text);
  });
}

/** Each of `all` has `x`, `y`, a `name` and a `link`. `across` and `up` are columns, with a `title` and `places`. */
function scatterFigure(all, across, up, note) {
  const points = all.filter((point) => Number.isFinite(point.x) && Number.isFinite(point.y));
  if (points.length < 3) return false;
  const [x, y] = ["x", "y"].map((axis) => middleOf(points.map((point) => point[axis])));
  const distance = (point) => Math.hypot((point.x - x.median) / x.spread, (point.y - y.median) / y.spread);
  points.sort((a, b) => distance(b) - distance(a));
  const named = points.length <= ALL_NAMED ? points : points.slice(0, FURTHEST_NAMED);
  const title = `${up.title} and ${across.title}`;
  const chart = makeChart(title, {
    x: { range: x.range, label: across.title, ticks: roundTicks(x.range, PHONE.matches ? 5 : 8) },
    y: { range: y.range, label: up.title, grid: false, ticks: roundTicks(y.range, 8) },
    width: PHONE.matches ? 340 : 760,
    height: PHONE.matches ? 380 : 520,
  });
  const median = (d) => svg("path", { d, stroke: COLOURS.muted, "stroke-dasharray": "4 3", "stroke-opacity": 0.6 });
  const dot = (point, at) =>
    svgLink(
      point.link,
      tooltip(`${point.name}: ${fixed(point.x, across.places)}, ${fixed(point.y, up.places)}`),
      svg("circle", {
        cx: chart.x(point.x),
        cy: chart.y(point.y),
        ...(at < named.length ? { r: 5, fill: COLOURS.accent } : { r: 3, fill: COLOURS.muted, "fill-opacity": 0.45 }),
      }),
    );
  chart.add(
    median(`M${chart.x(x.median)} ${chart.top}V${chart.bottom}`),
    median(`M${chart.left} ${chart.y(y.median)}H${chart.right}`),
    points.map(dot).reverse(),
    scatterNames(chart, named),
  );
  const said = `${note} The dashed lines are the medians of all ${whole(points.length)}.`;
  return figure({ class: "panel narrow", title, note: said }, chart.node);
}
