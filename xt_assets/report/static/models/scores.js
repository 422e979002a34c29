"use strict";

const POWERS = [0.00001, 0.0001, 0.001, 0.01, 0.1, 1];

function calibrationChart({ bins, reach: range, is_log: isLog, left_out }) {
  const marks = range[1] / range[0] > 300 ? POWERS : POWERS.flatMap((power) => [power, 3 * power]);
  const ticks = isLog
    ? marks.filter((mark) => mark >= range[0] && mark <= range[1]).map((mark) => [mark, String(+mark.toPrecision(1))])
    : undefined;
  const chart = makeChart("Predicted against what happened", {
    width: PHONE.matches ? 340 : 400,
    height: 290,
    margins: { left: 66 },
    x: { range, isLog, ticks, label: "Predicted", grid: true },
    y: { range, isLog, ticks, label: "Happened" },
  });
  const diagonal = range.map((end) => [end, end]);
  chart.add(chart.line(diagonal, COLOURS.muted, { "stroke-dasharray": "4 4", "stroke-width": 1 }));
  const colourOf = (at) => [...SERIES, COLOURS.muted][at] ?? COLOURS.ink;
  const series = [...groups(bins, "label")].map(([label, own], at) => [colourOf(at), label, own]);
  // The model in use is first, and is drawn on top.
  for (const [colour, label, own] of series.toReversed()) {
    const points = own.map((bin) => [bin.predicted, bin.observed]);
    chart.add(chart.line(points, colour));
    for (const { predicted, observed, n } of own) {
      const tip = `${label}: ${predicted.toPrecision(2)} predicted and ${observed.toPrecision(2)} happened, in ${counted(n, "case")}`;
      chart.add(svg("circle", { cx: chart.x(predicted), cy: chart.y(observed), r: 3, fill: colour }, tooltip(tip)));
    }
  }
  let note = "On the dashed line predictions are right, and below it too high.";
  if (left_out) note += " Groups with nothing predicted, or in which nothing happened, are off this scale.";
  const key = series.length > 1 && series.map(([colour, label]) => [colour, label, "dot"]);
  return figure({ title: "Do its predictions come true?", note, key }, chart.node);
}

start(async () => {
  for (const curves of await load("calibration/all")) {
    const place = document.getElementById(curves.model)?.querySelector(".scored");
    place?.querySelector("figure")?.remove();
    place?.append(calibrationChart(curves));
  }
});
