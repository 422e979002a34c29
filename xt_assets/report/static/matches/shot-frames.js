"use strict";
// A shot with the players around it. A shot on the match's map opens its frame.

const POSTS = [30.34, 37.66];

function framePitch(frame) {
  const [ours, theirs] = frame.is_home ? [COLOURS.home, COLOURS.away] : [COLOURS.away, COLOURS.home];
  const start = [frame.start_x, frame.start_y];
  const deepest = Math.min(...[start, ...frame.teammates, ...frame.opponents].map(([x]) => x));
  const pitch = makePitch("The players around the shot", true, Math.max(Math.min(deepest - 3, 70), 1));
  const area = (corners, colour, opacity) =>
    svg("polygon", {
      points: corners.map((at) => pitch.point(...at)).join(" "),
      fill: colour,
      "fill-opacity": opacity,
    });
  const player = (at, colour, look, outline = COLOURS.paper) =>
    svg("circle", { ...pitch.circle(...at, 0.9), class: look, fill: colour, stroke: outline, "stroke-width": 0.25 });
  fill(pitch.under, {}, [
    frame.visible && area(frame.visible, COLOURS.ink, 0.08),
    area([start, ...POSTS.map((y) => [LENGTH, y])], ours, 0.18),
  ]);
  fill(pitch.over, {}, [
    frame.end_y !== null && pitch.arrow(start, [frame.end_x, frame.end_y], COLOURS.ink, { "stroke-width": 0.25 }),
    frame.teammates.map((at) => player(at, ours, "teammate")),
    frame.opponents.map((at) => player(at, theirs, "opponent")),
    frame.keeper && player(frame.keeper, theirs, "keeper", COLOURS.ink),
    player(start, ours, "shooter", COLOURS.ink),
  ]);
  return pitch.nodes[0];
}

/** Makes a shot's mark open its frame, if it has one. `title` says which shot it is. */
function offerFrame(own, shot, mark, title) {
  const frame = own.frames?.find((each) => each.action_no === shot.action_no);
  if (!frame) return;
  const open = () => {
    const seen = frame.visible ? " Grey is what the camera saw." : "";
    const note = `The shooter and the goalkeeper are ringed.${seen}`;
    const close = html("form", { method: "dialog" }, html("button", {}, "Close"));
    const dialog = html(
      "dialog",
      {
        id: "frame",
        "aria-label": title,
        close: () => dialog.remove(),
        click: (event) => event.target === dialog && dialog.close(),
      },
      html("div", {}, figure({ title, key: own.teamsKey("dot"), note }, framePitch(frame)), close),
    );
    document.body.append(dialog);
    dialog.showModal();
  };
  const keydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    open();
  };
  // With a video open, a click plays the shot, and the frame must not cover that.
  const click = () => document.querySelector("video")?.currentSrc || open();
  fill(mark, { role: "button", tabindex: 0, "aria-label": title, click, keydown }, []);
}
