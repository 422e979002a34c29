"use strict";
// Charts are BokehJS figures in the report's style. They are given no names, as Bokeh reads $$ as TeX.

function makeChart(options, xLabel, yLabel) {
  const chart = Bokeh.Plotting.figure({
    sizing_mode: "stretch_width", height: 280, tools: [], toolbar_location: null, outline_line_color: null,
    x_axis_label: xLabel, y_axis_label: yLabel, min_border_right: 16, ...options,
  });
  for (const axis of [...chart.xaxes, ...chart.yaxes]) {
    axis.setv({
      axis_line_color: COLOURS.faint, major_tick_line_color: null, minor_tick_line_color: null,
      axis_label_text_font_style: "normal", axis_label_text_color: COLOURS.muted,
      major_label_text_color: COLOURS.muted, major_label_text_font_size: "12px",
    });
  }
  return chart;
}

function addHover(chart, renderers, tooltips) {
  chart.add_tools(new Bokeh.HoverTool({ renderers, tooltips }));
}

async function showChart(chart, box) {
  box.replaceChildren();
  await Bokeh.Plotting.show(chart, box);
}
