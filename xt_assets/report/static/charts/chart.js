"use strict";
// Charts are SVG, coloured by the style sheet. Put each in a `figure`, which can be saved as an image.

const tooltip = (text) => svg("title", {}, text);

/** About `count` round values from `least` to `most`. */
function roundTicks([least, most], count = 5) {
  const rough = (most - least || 1) / count;
  const step = [1, 2, 5, 10].map((each) => each * 10 ** Math.floor(Math.log10(rough))).find((each) => each >= rough);
  const first = Math.ceil(least / step - 1e-9);
  const places = Math.max(-Math.floor(Math.log10(step) + 1e-9), 0);
  return Array.from({ length: Math.floor(most / step + 1e-9) - first + 1 }, (_, at) => [
    (first + at) * step,
    fixed((first + at) * step, places),
  ]);
}

/**
 * Axes to draw on. An axis has a `range`, and may have `ticks` as `[value, text]`, a `label`, `isLog`, and `grid`.
 * A unit is about a pixel if the chart fills a column, or the page if it is `wide`. Returns `node`, `x` and `y` (from
 * a value to its place), `add` (marks) and `line` (a path through `[x, y]` values).
 */
function makeChart(
  label,
  { x: across, y: up, wide = false, height = 260, width = PHONE.matches ? 340 : wide ? 1120 : 540, margins },
) {
  const room = { left: up.label ? 54 : 38, right: 14, top: 12, bottom: across.label ? 42 : 26, ...margins };
  const scale = ({ range, isLog }, from, to) => {
    const bend = isLog ? Math.log : Number;
    const [least, most] = range.map(bend);
    return (value) => Math.round(100 * (from + ((bend(value) - least) / (most - least || 1)) * (to - from))) / 100;
  };
  const [left, right, top, bottom] = [room.left, width - room.right, room.top, height - room.bottom];
  const [x, y] = [scale(across, left, right), scale(up, bottom, top)];
  const axes = svg(
    "g",
    { class: "axes" },
    (up.ticks ?? roundTicks(up.range)).map(([value, text]) => [
      up.grid !== false && svg("path", { d: `M${left} ${y(value)}H${right}`, class: value === 0 && "nought" }),
      svg("text", { x: left - 7, y: y(value), dy: "0.35em", "text-anchor": "end" }, text),
    ]),
    (across.ticks ?? roundTicks(across.range, wide && !PHONE.matches ? 10 : 5)).map(([value, text]) => [
      across.grid && svg("path", { d: `M${x(value)} ${top}V${bottom}`, class: value === 0 && "nought" }),
      svg("text", { x: x(value), y: bottom + 17, "text-anchor": "middle" }, text),
    ]),
    across.label && svg("text", { x: (left + right) / 2, y: height - 6, "text-anchor": "middle" }, across.label),
    up.label &&
      svg("text", { transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)`, "text-anchor": "middle" }, up.label),
  );
  const node = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": label },
    axes,
  );
  const line = (points, colour, attributes = {}) =>
    svg("path", {
      d: `M${points.map(([a, b]) => `${x(a)} ${y(b)}`).join("L")}`,
      fill: "none",
      stroke: colour,
      "stroke-width": 2,
      "stroke-linejoin": "round",
      ...attributes,
    });
  return { node, x, y, left, right, top, bottom, line, add: (...marks) => fill(node, {}, marks) };
}

const KEY_SHAPES = {
  square: (colour) => svg("rect", { x: 2, y: 1, width: 12, height: 12, rx: 2, fill: colour }),
  dot: (colour) => svg("circle", { cx: 8, cy: 7, r: 5.5, fill: colour }),
  ring: (colour) => svg("circle", { cx: 8, cy: 7, r: 5, fill: "none", stroke: colour, "stroke-width": 1.5 }),
  line: (colour) => svg("path", { d: "M0 7H16", stroke: colour, "stroke-width": 2.5 }),
  dashed: (colour) => svg("path", { d: "M0 7H16", stroke: colour, "stroke-width": 2.5, "stroke-dasharray": "4 2" }),
};

/** Each entry is `[colour, label, shape]`. */
const chartKey = (entries) =>
  html(
    "p",
    { class: "key" },
    entries
      .filter(Boolean)
      .map(([colour, label, shape = "square"]) =>
        html("span", {}, svg("svg", { viewBox: "0 0 16 14", "aria-hidden": "true" }, KEY_SHAPES[shape](colour)), label),
      ),
  );

/** A titled chart or pitch. All its text and SVG go into the image, with the page's heading and credit.
 * `saved` is what the page says elsewhere, and the image must say too. */
function figure({ title, note, key, saved, ...attributes }, ...drawing) {
  const save = html(
    "button",
    { type: "button", class: "save", "aria-label": "Save image", click: () => saveImage(node) },
    "Save image",
  );
  const node = html(
    "figure",
    attributes,
    html("div", { class: "heading" }, html("h3", {}, title), save),
    key && chartKey(key),
    drawing,
    note && html("figcaption", {}, note),
    saved && html("p", { class: "note when-saved" }, saved),
  );
  return node;
}

/** Puts a figure in a panel of its own. */
const chartPanel = (words, ...drawing) => html("section", { class: "panel" }, figure(words, ...drawing));
