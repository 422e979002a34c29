"use strict";
// A possession on the pitch, with its last actions listed.

const LISTED = 8;
const KINDS = {
  pass: { label: "Pass", colour: "#0072b2" },
  carry: { label: "Carry", colour: "#e69f00", dashes: "0.9 0.6" },
  take_on: { label: "Take-on", colour: "#009e73", dashes: "0.35 0.45" },
  shot: { label: "Shot", colour: COLOURS.ink },
};

const strokeKey = () => Object.values(KINDS).map(({ label, colour, dashes }) => html(
  "span",
  {},
  svg("svg", { viewBox: "0 0 5 1", width: 34, height: 8 }, svg("path", { d: "M0 .5H5", stroke: colour, "stroke-width": 0.45, "stroke-dasharray": dashes })),
  ` ${label}`,
));

function chainFigure({ actions, team, ...chain }, season) {
  const listed = actions.slice(-LISTED);
  const pitch = makePitch(`A possession by ${team}`);
  fill(pitch.over, {}, actions.map((action) => {
    const end = action.type === "shot" ? [LENGTH, WIDTH / 2] : [action.end_x, action.end_y];
    const { colour, dashes } = KINDS[action.type];
    const look = { "stroke-width": 0.42, "stroke-dasharray": dashes, opacity: listed.includes(action) ? 1 : 0.25 };
    return end[0] !== null && pitch.arrow([action.start_x, action.start_y], end, colour, look);
  }));
  const starts = listed.map((action, at) => ({ x: action.start_x, y: action.start_y, radius: 0.7, text: String(at + 1) }));
  fill(pitch.over, {}, [starts.map(({ x, y, radius }) => svg("circle", { ...pitch.circle(x, y, radius), class: "spot" })), pitch.labels(starts)]);

  const earlier = actions.length - listed.length;
  const cell = (tag, ...children) => html(tag, { class: "number" }, ...children);
  return html(
    "figure",
    { class: "chain", "data-possession": chain.possession_no },
    html("h3", { class: chain.side }, `${team}, ${chain.minute}′${chain.ended_with === "goal" ? ": goal" : ""}`),
    html("figcaption", {}, `${counted(chain.passes, "pass", "passes")} · xT ${signed(chain.xt ?? 0, 3)}`,
      chain.open_play_xg !== null && ` · xGChain ${fixed(chain.open_play_xg, 2)}`,
      earlier > 0 && ` · ${counted(earlier, "earlier action")} drawn faintly`),
    pitch.nodes,
    html("table", { class: "steps" },
      html("thead", {}, html("tr", {}, html("th", {}, "#"), html("th", {}, "Player"), html("th", {}, "Action"), cell("th", "xT"))),
      html("tbody", {}, listed.map((action, at) => html("tr", {},
        html("td", {}, at + 1),
        html("td", {}, action.player ? playerLink(action, season) : "Unknown"),
        html("td", {}, action.action),
        cell("td", action.xg === null ? signed(action.xt, 3) : `xG ${fixed(action.xg, 2)}`))))),
  );
}
