"use strict";
// A possession on the pitch, with its last actions listed.

const LISTED = 6;
const DASHES = { carry: "0.9 0.7", take_on: "0.9 0.7" };
const BEGINNINGS = {
  kick_off: "the kick-off",
  throw_in: "a throw-in",
  goal_kick: "a goal kick",
  free_kick: "a free kick",
  corner: "a corner",
  penalty: "a penalty",
  interception: "an interception",
  tackle: "a tackle",
  claim: "the goalkeeper",
  recovery: "a loose ball",
};

const stepsOf = (own, possession) => own.steps.filter((step) => step.possession_no === possession);
function story({ passes, began_with, first_possession_no, possession_no }) {
  const regained = first_possession_no < possession_no ? ", cut out and won straight back" : "";
  return `${passes > 1 ? `${passes} passes ` : ""}from ${BEGINNINGS[began_with]}${regained}`;
}

function stepRow(own, step) {
  const worth =
    step.xg == null ? step.xt != null && `${signed(step.xt, 3)} xT` : html("b", {}, `${fixed(step.xg, 2)} xG`);
  return html(
    "tr",
    { "data-watch": step.action_no },
    html("td", { class: "rank" }, step.number),
    html("td", {}, own.named(step)),
    html("td", {}, step.action),
    html("td", { class: "number" }, worth),
  );
}

function chainFigure(own, { side, steps, title, summary, ...attributes }) {
  const numbered = steps.map((step, at) => ({ ...step, number: at + 1 }));
  const listed = numbered.slice(-LISTED);
  const team = own.match[`${side}_team`];
  const pitch = makePitch(`A move by ${team}`);
  for (const step of numbered.filter((each) => each.start_x !== null && each.end_x !== null)) {
    const opacity = listed.includes(step) && !step.is_faint ? 1 : 0.25;
    const look = { "stroke-width": 0.5, "stroke-dasharray": DASHES[step.type], opacity };
    const colour = COLOURS[step.type === "shot" ? "ink" : side];
    pitch.over.append(...pitch.arrow([step.start_x, step.start_y], [step.end_x, step.end_y], colour, look));
  }
  const starts = listed
    .filter((step) => step.start_x !== null)
    .map((step) => ({ x: step.start_x, y: step.start_y, radius: 0.8, text: String(step.number) }));
  const spots = starts.map(({ x, y, radius }) => svg("circle", { ...pitch.circle(x, y, radius), class: "spot" }));
  pitch.over.append(...spots, ...pitch.labels(starts, 3.4));
  const said = html("p", { class: "note" }, html("b", { class: side }, team), ` · ${capital(summary)}`);
  said.append(watchButton(steps[0].action_no, steps.at(-1).action_no));
  const rows = listed.map((step) => stepRow(own, step));
  const table = html("table", { class: "steps" }, html("tbody", {}, rows));
  return html("section", { class: "card" }, figure({ ...attributes, title }, said, pitch.nodes[0], table));
}

/** A penalty follows the move that won it, and an own goal the attack that forced it. */
function goalFigure(own, goal) {
  const shot = own.shots.find((each) => each.action_no === goal.action_no);
  const move = own.moves.find((each) => each.action_no === goal.action_no)?.possession_no;
  const chain = own.chains.find((each) => each.possession_no === move);
  const last = { ...shot, type: "shot", action: "Goal", end_x: LENGTH, end_y: WIDTH / 2 };
  // Where a provider has lost the kick-off, the possession runs on past the goal.
  const steps = stepsOf(own, move).filter((step) => step.action_no <= goal.action_no);
  const after = chain && `${chain.passes > 1 ? "after " : ""}${story(chain)}`;
  const [added, summary] = {
    goal: [steps.at(-1)?.action === "Goal" ? [] : [last], chain ? story(chain) : "goal"],
    penalty: [[{ ...last, action: "Penalty" }], chain ? `penalty, won ${after}` : "penalty"],
    own_goal: [
      [{ ...last, action: "Own goal" }],
      chain ? `own goal, ${after}` : "own goal, with no attack just before it",
    ],
  }[goal.kind];
  const title = [`${dashed(goal.score)} `, own.named(goal), ` ${atMinute(goal)}`];
  return chainFigure(own, {
    side: goal.side,
    steps: [...steps, ...added],
    title,
    summary,
    class: "chain goal",
    "data-possession": unique([move, shot.possession_no]).filter(Boolean).join(" "),
  });
}

function otherFigure(own, chain) {
  const steps = stepsOf(own, chain.possession_no);
  const ending = steps.findLast((step) => step.type === "shot") ?? steps.at(-1);
  const summary = [story(chain), chain.xg > 0 && `${fixed(chain.xg, 2)} xG`].filter(Boolean).join(", ");
  const title = [own.named(ending), ` ${atMinute(chain)}`];
  return chainFigure(own, {
    side: chain.side,
    steps,
    title,
    summary,
    class: "chain",
    "data-possession": chain.possession_no,
  });
}

function chainSections(own) {
  const goals = own.incidents.filter((row) => row.score);
  const told = [...own.moves, ...own.shots.filter((shot) => shot.result === "goal")].map((each) => each.possession_no);
  const isTold = ({ possession_no: number }) =>
    told.includes(number) ||
    own.chains.some((each) => each.first_possession_no <= number && number < each.possession_no);
  const others = own.chains.filter((chain) => !isTold(chain) && stepsOf(own, chain.possession_no).length);
  const key = () =>
    chartKey([
      [COLOURS.muted, "Pass", "line"],
      [COLOURS.muted, "Carry or take-on", "dashed"],
      [COLOURS.ink, "Shot", "line"],
    ]);
  const reading = html(
    "p",
    { class: "note" },
    "Each team attacks left to right. Earlier and failed actions are faint, and shots are drawn to the middle of the goal. " +
      "The xT here is of every move, with crosses, set pieces and losses, so it does not add up to a player's xT below.",
  );
  return [
    goals.length > 0 && [
      html("h2", {}, "The goals"),
      key(),
      html(
        "div",
        { id: "goals", class: "cards" },
        goals.map((goal) => goalFigure(own, goal)),
      ),
    ],
    others.length > 0 && [
      html("h2", {}, goals.length ? "The best other moves" : "The best moves"),
      !goals.length && key(),
      html(
        "div",
        { id: "chains", class: "cards" },
        others.map((chain) => otherFigure(own, chain)),
      ),
    ],
    goals.length + others.length > 0 && reading,
  ];
}
