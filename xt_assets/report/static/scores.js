"use strict";

const MARKED = [["#0072b2", "circle"], ["#e69f00", "square"], ["#009e73", "diamond"], ["#cc79a7", "triangle"], ["#d55e00", "inverted_triangle"], ["#56b4e9", "plus"]];
const TICKS = [0.00001, 0.0001, 0.001, 0.01, 0.1, 1];
const SYMBOLS = { circle: "●", square: "■", diamond: "◆", triangle: "▲", inverted_triangle: "▼", plus: "✚" };

async function showCalibration(figure, bins) {
  // Most actions have a tiny chance, and on a plain scale they would all sit in the corner.
  const scale = figure.dataset.model === "xpass" ? "linear" : "log";
  const shown = bins.filter((bin) => scale === "linear" || (bin.predicted > 0 && bin.observed > 0));
  if (!shown.length) return figure.remove();
  const values = shown.flatMap((bin) => [bin.predicted, bin.observed]);
  const ends = scale === "log" ? [Math.min(...values) / 1.4, Math.max(...values) * 1.4] : [0, 1.02];
  const chart = makeChart({ height: 320, x_axis_type: scale, y_axis_type: scale, x_range: ends, y_range: ends }, "Predicted", "Happened");
  for (const axis of [...chart.xaxes, ...chart.yaxes]) {
    axis.formatter = new Bokeh.NumeralTickFormatter({ format: "0.[00000]" });
    if (scale === "log") axis.ticker = new Bokeh.FixedTicker({ ticks: ends[1] / ends[0] > 300 ? TICKS : TICKS.flatMap((tick) => [tick, 3 * tick]) });
  }
  chart.line(ends, ends, { line_color: COLOURS.muted, line_dash: [4, 4] });
  const key = [...groups(shown, "variant")].map(([variant, own], at) => {
    const [color, marker] = MARKED[at % MARKED.length];
    own.sort((a, b) => a.bin - b.bin);
    const data = Object.fromEntries(["predicted", "observed", "n"].map((name) => [name, own.map((bin) => bin[name])]));
    const [source, place] = [new Bokeh.ColumnDataSource({ data }), [{ field: "predicted" }, { field: "observed" }]];
    chart.line(...place, { source, line_color: color });
    addHover(chart, [chart.scatter(...place, { source, color, marker, size: 8 })],
      [["Predicted", "@predicted{0.0000}"], ["Happened", "@observed{0.0000}"], ["Cases", "@n{0,0}"]]);
    return html("span", {}, html("b", { style: `color:${color}` }, SYMBOLS[marker]), ` ${variant}`);
  });
  figure.querySelector(".key").replaceChildren(...key);
  figure.querySelector(".left-out").hidden = shown.length === bins.length;
  await showChart(chart, figure.querySelector(".chart"));
}

start(async () => {
  const byModel = groups(await load("calibration/all"), "model");
  for (const figure of document.querySelectorAll("figure[data-model]")) {
    await showCalibration(figure, byModel.get(figure.dataset.model) ?? []);
  }
});
