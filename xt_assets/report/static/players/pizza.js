"use strict";
// A slice for each rating, as long as its percentile.

function brokenInto(text, most) {
  const lines = [""];
  for (const word of text.match(/[^\s-]+[\s-]*/g)) {
    if (lines.at(-1) && (lines.at(-1) + word).trim().length > most) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trim());
}

/** Returns the `node`, the `key` to its colours, and a `note` on any marks in its names. */
function pizza(ratings) {
  const [width, radius, size] = PHONE.matches ? [360, 108, 10] : [540, 176, 12.5];
  const [hole, height] = [radius / 8, 2 * radius + 7 * size];
  const slices = ratings
    .toSorted((a, b) => a.group - b.group)
    .map((row) => ({ ...row, colour: SERIES[xt.groups[row.group].series] }));
  const step = (2 * Math.PI) / slices.length;
  const point = (angle, reach) =>
    [Math.sin(angle) * reach, -Math.cos(angle) * reach].map((each) => Number(each.toFixed(2)));
  const reachOf = (percentile) => hole + ((radius - hole) * percentile) / 100;
  const wedge = (at, reach) =>
    `M${point(at * step, hole)}L${point(at * step, reach)}A${reach} ${reach} 0 0 1 ${point(
      (at + 1) * step,
      reach,
    )}L${point((at + 1) * step, hole)}A${hole} ${hole} 0 0 0 ${point(at * step, hole)}z`;

  function label(slice, at) {
    const [across, down] = point((at + 0.5) * step, 1);
    const lines = brokenInto(slice.slice_name, 12);
    const [x, y] = point((at + 0.5) * step, radius + size * 0.9);
    const anchor = Math.abs(across) < 0.3 ? "middle" : across > 0 ? "start" : "end";
    const first = y + ((down - 1) * (lines.length - 1) * size * 1.1) / 2 + down * size * 0.3;
    return lines.map((line, number) =>
      svg("text", { x, y: first + number * size * 1.1, dy: "0.35em", "text-anchor": anchor, "font-size": size }, line),
    );
  }
  function badge(slice, at) {
    // Far enough out that no two touch, and within the rim.
    const reach = Math.min(Math.max(reachOf(slice.percentile), (2.1 * size) / step), radius - size * 0.8);
    const [x, y] = point((at + 0.5) * step, reach);
    return [
      svg("circle", { cx: x, cy: y, r: size * 0.98, fill: COLOURS.paper, stroke: slice.colour, "stroke-width": 1.5 }),
      svg(
        "text",
        { x, y, dy: "0.35em", "text-anchor": "middle", "font-size": size * 0.92, "font-weight": 700 },
        slice.percentile,
      ),
    ];
  }
  const node = svg(
    "svg",
    {
      class: "chart pizza",
      viewBox: `${-width / 2} ${-height / 2} ${width} ${height}`,
      role: "group",
      "aria-label": "Percentiles",
    },
    slices.map((slice, at) =>
      svg(
        "g",
        { stroke: COLOURS.paper, "stroke-width": 1.5 },
        tooltip(
          `${slice.label}: ${fixed(slice.value, slice.places)}${unitOf(slice)}, ${ordinal(slice.percentile)} percentile`,
        ),
        svg("path", { d: wedge(at, radius), fill: slice.colour, "fill-opacity": 0.13 }),
        svg("path", { d: wedge(at, reachOf(slice.percentile)), fill: slice.colour }),
      ),
    ),
    svg("circle", {
      r: reachOf(50),
      fill: "none",
      stroke: COLOURS.ink,
      "stroke-opacity": 0.5,
      "stroke-dasharray": "3 4",
    }),
    svg("g", { "pointer-events": "none" }, slices.map(badge)),
    slices.map(label),
  );
  const key = [...groups(slices, "group")].map(([at, [first]]) => [first.colour, xt.groups[at].name]);
  const isUsed = ([mark]) => slices.some((slice) => slice.slice_name.includes(mark));
  return { node, key, note: Object.entries(xt.charts.slice_marks).filter(isUsed).flat().join(" ") };
}
