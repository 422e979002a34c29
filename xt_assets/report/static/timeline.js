"use strict";
// A match's running totals.

const minute = (moment) => (moment.minute ? `${moment.minute}′` : moment.label);

/** `amount` is the column of the moments that is added up. */
function timeline({ moments, clock }, amount, label) {
  const ticks = new Map(clock.map((mark) => [Math.round(mark.match_second), mark.label.replace("'", "′")]));
  const chart = makeChart({ x_range: [0, clock.at(-1).match_second + 60] }, null, null);
  chart.xaxis.ticker = new Bokeh.FixedTicker({ ticks: [...ticks.keys()] });
  chart.xaxis.major_label_overrides = ticks;
  chart.xgrid.grid_line_color = null;
  for (const side of SIDES) {
    let sum = 0;
    const points = [clock[0], ...moments.filter((each) => each.side === side), clock.at(-1)]
      .map((each) => ({ ...each, total: (sum += each[amount] ?? 0) }));
    const source = (rows) => new Bokeh.ColumnDataSource({
      data: { x: rows.map((row) => row.match_second), y: rows.map((row) => row.total), minute: rows.map(minute) },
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

async function showTimelines(match, figures) {
  const notes = { goal: "", own_goal: " (own goal)", dismissal: " (sent off)" };
  show("#events", SIDES.map((side) => {
    const events = figures.moments.filter((each) => each.side === side && each.kind in notes);
    const listed = events.map((each) => `${each.player} ${minute(each)}${notes[each.kind]}`);
    return html("p", { class: "key" }, html("span", {}, html("i", { class: side }), html("b", {}, match[`${side}_team`]), " ", listed.join(", ")));
  }));
  for (const [name, label] of [["xt", "xT"], ["xg", "xG"]]) {
    if (match[`home_${name}`] === null) show(`#${name}`, html("p", { class: "note" }, `Too few matches are held to give ${label}.`));
    else await showChart(timeline(figures, name, label), find(`#${name}`));
  }
}
