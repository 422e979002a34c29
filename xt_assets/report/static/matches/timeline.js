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

const marked = (own) => own.incidents.filter((row) => row.kind !== "missed_penalty");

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
  const most = Math.max(0.04, ...own.minutes.map((minute) => Math.abs(minute.momentum)));
  const y = { range: [-most, most], ticks: [[0, ""]] };
  const chart = clockChart(own, "Momentum", {
    y,
    wide: true,
    height: PHONE.matches ? 200 : 250,
    margins: { left: 14, top: 22, bottom: 46 },
  });
  // The minutes go beneath the away team's goals.
  for (const tick of chart.node.querySelectorAll(".axes text")) tick.setAttribute("y", chart.bottom + 38);
  chart.add(
    own.minutes.map(({ match_second: from, momentum }, at) => {
      const to = own.minutes[at + 1]?.match_second ?? chart.end;
      const [top, bottom] = [Math.max, Math.min].map((pick) => chart.y(pick(momentum, 0)));
      const width = Math.max(0.85 * (chart.x(to) - chart.x(from)), 0);
      return svg("rect", {
        x: chart.x(from),
        y: top,
        width,
        height: bottom - top,
        fill: COLOURS[momentum > 0 ? "home" : "away"],
      });
    }),
  );
  for (const side of SIDES) {
    const [rows, height] = [
      marked(own).filter((row) => row.side === side),
      side === "home" ? chart.top - 12 : chart.bottom + 12,
    ];
    const places = rows.map((row) => chart.x(row.match_second));
    chart.add(
      rows.map((row, at) => {
        const hasRoom = (places[at + 1] ?? chart.right + 14) - places[at] > 46;
        return [
          svg("path", {
            d: `M${places[at]} ${height}V${chart.y(0)}`,
            stroke: COLOURS.muted,
            "stroke-dasharray": "2 3",
          }),
          incidentMark(row, places[at], height),
          row.score &&
            hasRoom &&
            svg("text", { x: places[at] + 9, y: height, dy: "0.35em", "font-weight": 700 }, dashed(row.score)),
        ];
      }),
    );
  }
  const key = [...own.teamsKey("square"), ...marksKey(own)];
  return html(
    "section",
    { class: "panel" },
    figure({ id: "momentum", title: "Momentum", key, note: own.meaning }, chart.node),
  );
}

/** `gains` gives a side's `[second, amount]`, in order. With events they add up to the team's figure `id`. */
function runningFigure(own, { gains, ...words }) {
  const lines = SIDES.map((side) => {
    const line = [[0, 0]];
    for (const [second, amount] of gains(side)) {
      const [, sum] = line.at(-1);
      line.push([second, sum], [second, sum + (amount ?? 0)]);
    }
    return line;
  });
  const totals = lines.map((line, at) => (own.match.has_events && own.teams[at][words.id]) || line.at(-1)[1]);
  const chart = clockChart(own, words.title, {
    y: { range: [0, 1.08 * Math.max(...totals, 0.5)] },
    margins: { right: 40 },
    wide: !own.minutes?.length,
  });
  const heights = totals.map(chart.y);
  const apart = Math.max(14 - Math.abs(heights[0] - heights[1]), 0) / 2;
  for (const [at, side] of SIDES.entries()) {
    chart.add(
      chart.line(
        [...lines[at].map(([second, sum]) => [Math.min(second, chart.end), sum]), [chart.end, totals[at]]],
        COLOURS[side],
      ),
      svg(
        "text",
        {
          x: chart.right + 8,
          y: heights[at] + (at === Number(totals[1] > totals[0]) ? -apart : apart),
          dy: "0.35em",
          fill: COLOURS[side],
          class: "total",
        },
        fixed(totals[at], 2),
      ),
    );
  }
  chart.add(
    marked(own).map((row) => {
      const [, sum] = lines[SIDES.indexOf(row.side)].findLast(([second]) => second <= row.match_second);
      return incidentMark(row, chart.x(row.match_second), chart.y(sum));
    }),
  );
  return html(
    "section",
    { class: "panel" },
    figure({ ...words, key: [...own.teamsKey("line"), ...marksKey(own)] }, chart.node),
  );
}

const xgFigure = (own) =>
  runningFigure(own, {
    id: "xg",
    title: "Expected goals, running total",
    note: own.match.has_events
      ? "Penalties are included."
      : "Each shot counts here. Understat’s own total combines the shots of one attack, so it can be lower.",
    gains: (side) => own.shots.filter((shot) => shot.side === side).map((shot) => [shot.match_second, shot.xg]),
  });

const xtFigure = (own) =>
  runningFigure(own, {
    id: "xt",
    title: "Expected Threat, running total",
    note: `${xt.rated_moves} It is not on the scale of goals.`,
    gains: (side) => own.minutes.map((minute) => [minute.match_second, minute[`${side}_xt`]]),
  });
