"use strict";

const POWERS = [0.00001, 0.0001, 0.001, 0.01, 0.1, 1];

function calibrationChart(model, bins) {
  // Most actions have a tiny chance, and on a plain scale they would all sit in the corner.
  const isLog = model !== "xpass";
  const shown = bins.filter((bin) => !isLog || (bin.predicted > 0 && bin.observed > 0));
  if (!shown.length) return false;
  const values = shown.flatMap((bin) => [bin.predicted, bin.observed]);
  const range = isLog ? [Math.min(...values) / 1.4, Math.max(...values) * 1.4] : [0, 1];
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
  chart.add(
    chart.line(
      range.map((end) => [end, end]),
      COLOURS.muted,
      { "stroke-dasharray": "4 4", "stroke-width": 1 },
    ),
  );
  const series = [...groups(shown, "label")].map(([label, own], at) => [
    [...SERIES, COLOURS.muted][at] ?? COLOURS.ink,
    label,
    own,
  ]);
  // The model in use is first, and is drawn on top.
  for (const [colour, label, own] of [...series].reverse()) {
    chart.add(
      chart.line(
        own.map((bin) => [bin.predicted, bin.observed]),
        colour,
      ),
      own.map((bin) =>
        svg(
          "circle",
          { cx: chart.x(bin.predicted), cy: chart.y(bin.observed), r: 3, fill: colour },
          tooltip(
            `${label}: ${bin.predicted.toPrecision(2)} predicted and ${bin.observed.toPrecision(2)} happened, in ${counted(bin.n, "case")}`,
          ),
        ),
      ),
    );
  }
  const note =
    "On the dashed line predictions are right, and below it too high." +
    (shown.length < bins.length
      ? " Groups with nothing predicted, or in which nothing happened, are off this scale."
      : "");
  const key = series.length > 1 && series.map(([colour, label]) => [colour, label, "dot"]);
  return figure({ title: "Do its predictions come true?", note, key }, chart.node);
}

start(async () => {
  for (const [model, bins] of groups(await load("calibration/all"), "model")) {
    const place = document.getElementById(model)?.querySelector(".scored");
    place?.querySelector("figure")?.remove();
    if (place) fill(place, {}, [calibrationChart(model, bins)]);
  }
});
