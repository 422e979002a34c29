"use strict";
// A match's running totals.

// Each period's first minute on the clock, its usual length, and what its start is called.
const PERIODS = { 1: [0, 45, "0′"], 2: [45, 45, "HT"], 3: [90, 15, "ET"], 4: [105, 15, "105′"] };

/** As a match report gives it: 23′, or 45+2′. */
function minute({ period, seconds }) {
  const [first, length] = PERIODS[period];
  const played = Math.floor(Math.max(seconds, 0) / 60) + 1;
  return played <= length ? `${first + played}′` : `${first + length}+${played - length}′`;
}

// Time runs on through stoppage time, so the ticks follow each period's own clock.
function clock(moments) {
  const ticks = new Map([[Math.round(moments.at(-1).second), "FT"]]);
  const starts = moments.filter((each) => each.kind === "start");
  for (const { period, second } of starts) {
    const [first, length, name] = PERIODS[period];
    for (let on = 0; on < length; on += 15) ticks.set(Math.round(second) + 60 * on, on ? `${first + on}′` : name);
  }
  return ticks;
}

function timeline(moments, kinds, label) {
  const ticks = clock(moments);
  const chart = makeChart({ x_range: [0, moments.at(-1).second + 60] }, null, null);
  chart.xaxis.ticker = new Bokeh.FixedTicker({ ticks: [...ticks.keys()] });
  chart.xaxis.major_label_overrides = ticks;
  chart.xgrid.grid_line_color = null;
  for (const side of SIDES) {
    let sum = 0;
    const points = moments
      .filter((each) => ["start", "end"].includes(each.kind) || each.side === side)
      .map((each) => ({ ...each, total: (sum += kinds.includes(each.kind) ? each.amount : 0) }));
    const source = (rows) => new Bokeh.ColumnDataSource({
      data: { x: rows.map((row) => row.second), y: rows.map((row) => row.total), minute: rows.map(minute) },
    });
    const at = [{ field: "x" }, { field: "y" }];
    const corners = points.flatMap((point, index) => [{ ...point, total: points[index - 1]?.total ?? 0 }, point]);
    const line = chart.line(...at, {
      source: source(corners), line_color: COLOURS[side], line_width: 2, line_dash: side === "home" ? [] : [6, 2],
    });
    addHover(chart, [line], [["Minute", "@minute"], [label, "@y{0.00}"]]);
    const mark = (marked, look) => chart.scatter(...at, { source: source(points.filter((each) => marked.includes(each.kind))), size: 11, ...look });
    mark(["goal", "own_goal"], { fill_color: COLOURS[side], line_color: COLOURS.ink });
    mark(["dismissal"], { marker: "square", fill_color: "#b2001d", line_color: "white" });
  }
  return chart;
}

async function showTimelines(match, moments) {
  moments.sort((a, b) => a.second - b.second || (a.kind === "end") - (b.kind === "end"));
  const notes = { goal: "", own_goal: " (own goal)", dismissal: " (sent off)" };
  show("#events", SIDES.map((side) => {
    const events = moments.filter((each) => each.side === side && each.kind in notes);
    const listed = events.map((each) => `${each.player ?? "Unknown"} ${minute(each)}${notes[each.kind]}`);
    return html("p", { class: "key" }, html("span", {}, html("i", { class: side }), html("b", {}, match[`${side}_team`]), " ", listed.join(", ")));
  }));
  for (const [name, kinds, label] of [["xt", ["gain"], "xT"], ["xg", ["shot", "goal"], "xG"]]) {
    if (match[`home_${name}`] === null) show(`#${name}`, html("p", { class: "note" }, `Too few matches are held to give ${label}.`));
    else await showChart(timeline(moments, kinds, label), find(`#${name}`));
  }
}
