"use strict";
// A match along its clock: momentum, and the running totals.

/** Understat gives minutes alone, so its clock has no breaks. */
function clockOf({ clock, shots }) {
  const end = Math.max(5400, ...shots.map((shot) => shot.match_second));
  return (
    clock ?? [
      ...[0, 15, 30, 45, 60, 75].map((minute) => ({ match_second: 60 * minute, label: `${minute}'` })),
      { match_second: end, label: "FT" },
    ]
  );
}

function clockChart(own, label, options) {
  const clock = clockOf(own);
  const isCrowded = clock.length > 8 && PHONE.matches;
  const ticks = clock
    .filter((mark) => !isCrowded || !/^(15|30|60|75)/.test(mark.label))
    .map((mark) => [mark.match_second, mark.label.replace("'", "′")]);
  const end = clock.at(-1).match_second;
  const chart = makeChart(label, { x: { range: [0, end], ticks }, ...options });
  chart.add(
    clock
      .filter((mark) => mark.is_break)
      .map((mark) =>
        svg("path", { d: `M${chart.x(mark.match_second)} ${chart.top}V${chart.bottom}`, stroke: COLOURS.faint }),
      ),
  );
  return { ...chart, end };
}

const marked = (own) => own.incidents.filter((row) => row.label);

function incidentMark(row, x, y) {
  const tip = tooltip(`${row.player ?? "Unknown"} ${atMinute(row)}: ${row.event}`);
  return row.kind === "dismissal"
    ? svg("rect", { x: x - 4, y: y - 6, width: 8, height: 12, rx: 1.5, class: "red-card" }, tip)
    : svg("circle", { cx: x, cy: y, r: 5.5, fill: COLOURS[row.side], stroke: COLOURS.paper, "stroke-width": 1.5 }, tip);
}

const marksKey = (own) => [
  own.incidents.some((row) => row.score) && [COLOURS.muted, "Goal", "dot"],
  own.incidents.some((row) => row.kind === "dismissal") && ["var(--red-card)", "Red card"],
];

function momentumFigure(own) {
  const most = Math.max(xt.charts.least_momentum, ...own.minutes.map((minute) => Math.abs(minute.momentum)));
  const y = { range: [-most, most], ticks: [[0, ""]] };
  const margins = { left: 14, top: 22, bottom: 46 };
  const chart = clockChart(own, "Momentum", { y, wide: true, height: PHONE.matches ? 200 : 250, margins });
  // The minutes go beneath the away team's goals.
  for (const tick of chart.node.querySelectorAll(".axes text")) tick.setAttribute("y", chart.bottom + 38);
  for (const { match_second: from, seconds, momentum } of own.minutes) {
    const [top, bottom] = [Math.max, Math.min].map((pick) => chart.y(pick(momentum, 0)));
    const bar = { x: chart.x(from), y: top, width: 0.85 * (chart.x(seconds) - chart.x(0)), height: bottom - top };
    chart.add(svg("rect", { ...bar, fill: COLOURS[momentum > 0 ? "home" : "away"] }));
  }
  for (const side of SIDES) {
    const rows = marked(own).filter((row) => row.side === side);
    const height = side === "home" ? chart.top - 12 : chart.bottom + 12;
    const places = rows.map((row) => chart.x(row.match_second));
    for (const [at, row] of rows.entries()) {
      // Where there is no room for its label, a goal has the score.
      const room = (places[at + 1] ?? chart.right + 14) - places[at] - 18;
      const text = [row.label, row.score && dashed(row.score)].find((each) => each && 6.5 * each.length < room);
      chart.add(
        svg("path", { d: `M${places[at]} ${height}V${chart.y(0)}`, stroke: COLOURS.muted, "stroke-dasharray": "2 3" }),
        incidentMark(row, places[at], height),
        text && svg("text", { x: places[at] + 9, y: height, dy: "0.35em" }, text),
      );
    }
  }
  const key = [...own.teamsKey("square"), ...marksKey(own)];
  return chartPanel({ id: "momentum", title: "Momentum", key, note: xt.charts.momentum }, chart.node);
}

/** Draws both teams' running totals of the measure `id`. */
function runningFigure(own, id, title, note) {
  const stepsOf = (side) => own.running.filter((step) => step.measure === id && step.side === side);
  const totalAt = (side, second) => stepsOf(side).findLast((step) => step.match_second <= second)?.total ?? 0;
  const totals = SIDES.map((side) => totalAt(side, Infinity));
  const y = { range: [0, 1.08 * Math.max(...totals, 0.5)] };
  const chart = clockChart(own, title, { y, margins: { right: 40 }, wide: !own.minutes?.length });
  const heights = totals.map(chart.y);
  const apart = Math.max(14 - Math.abs(heights[0] - heights[1]), 0) / 2;
  for (const [at, side] of SIDES.entries()) {
    const line = [[0, 0]];
    for (const step of stepsOf(side)) {
      const second = Math.min(step.match_second, chart.end);
      line.push([second, line.at(-1)[1]], [second, step.total]);
    }
    const place = { x: chart.right + 8, y: heights[at] + (at === Number(totals[1] > totals[0]) ? -apart : apart) };
    chart.add(
      chart.line([...line, [chart.end, totals[at]]], COLOURS[side]),
      svg("text", { ...place, dy: "0.35em", fill: COLOURS[side], class: "total" }, fixed(totals[at], 2)),
    );
  }
  for (const row of marked(own)) {
    chart.add(incidentMark(row, chart.x(row.match_second), chart.y(totalAt(row.side, row.match_second))));
  }
  return chartPanel({ id, title, note, key: [...own.teamsKey("line"), ...marksKey(own)] }, chart.node);
}

function xgFigure(own) {
  const note = own.match.has_events
    ? "Penalties are included."
    : "Each shot counts here. Understat’s own total combines the shots of one attack, so it can be lower.";
  return runningFigure(own, "xg", "Expected goals, running total", note);
}

const xtFigure = (own) =>
  runningFigure(own, "xt", "Expected Threat, running total", `${xt.rated_moves} It is not on the scale of goals.`);
