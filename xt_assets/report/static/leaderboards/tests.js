"use strict";
// The tests that a list's players must pass. The address has them as the commands do, as in `where=height > 185`.

const FEET = [
  ["", "Either foot"],
  ["left", "Left"],
  ["right", "Right"],
  ["both", "Two-footed"],
  ["left,both", "Left or two-footed"],
  ["right,both", "Right or two-footed"],
];
const SIGNS = { "<=": "at most", ">=": "at least", "<": "under", ">": "over", "=": "is", "!=": "is not" };
const DAY_SIGNS = { ...SIGNS, "<=": "by", ">=": "from", "<": "before", ">": "after" };
const HINTS = { number: "185", money: "20m", date: "2026 or 2026-06-30", text: "" };
const signsOf = (kind) => (kind === "date" ? DAY_SIGNS : SIGNS);

/** Takes one of a repeated name's values out of the address. */
const without = (name, text) => ({ [name]: state.getAll(name).filter((each) => each !== text) });

/** The tests under one name in the address. `read` gives one's `words` and `passes`, or nothing if it is no test. */
function testsAsked(name, read) {
  return unique(state.getAll(name)).flatMap((text) => {
    const test = read(text);
    if (test) return { ...test, off: without(name, text) };
    sayInstead(`The test "${text}" cannot be made here, so it is off.`);
    pin(without(name, text));
    return [];
  });
}

/** Reads `foot`, `where` and `show` from the address. Gives the `tests` of a row, and the facts that are `shown`. */
function factsAsked(facts, usual) {
  const named = (name) => facts.find((each) => each.fact === name);
  function read(text) {
    const [, name, sign, wanted] = /^\s*(\w+)\s*(<=|>=|!=|<|>|=)\s*(.+?)\s*$/.exec(text) ?? [];
    const fact = named(name);
    const holds = fact && factTest(fact, sign, wanted);
    const passes = ({ player_id }) => fact.value(player_id) !== null && holds(fact.value(player_id));
    return holds && { fact, passes, words: `${fact.title} ${signsOf(fact.kind)[sign]} ${wanted}` };
  }
  choose("foot", named("foot") ? FEET : []);
  const isFoot = (text) => FEET.some(([value]) => value === text);
  const tests = [...testsAsked("foot", (text) => isFoot(text) && read(`foot = ${text}`)), ...testsAsked("where", read)];
  const ticked = state.has("show") ? state.getAll("show") : usual;
  find("#facts").parentNode.hidden = !facts.length;
  showTicks(
    "#facts",
    facts.map((each) => [each.fact, each.title]),
    ticked,
    (show) => change({ show: show.length ? show : "none" }),
  );
  return { tests, shown: unique([...tests.map((test) => test.fact), ...ticked.map(named)]).filter(Boolean) };
}

/** What `offerTests` needs of a fact. */
const factSubject = ({ fact, kind, title, values }) => ({
  key: fact,
  title,
  group: "Facts",
  signs: Object.entries(signsOf(kind)).filter(([sign]) => kind !== "text" || ["=", "!="].includes(sign)),
  hint: HINTS[kind] || values.find(Boolean),
  test: (sign, typed) => ["where", `${fact} ${sign} ${typed}`],
});

/** Fills the controls that add a test. A subject's `test` gives the name and the value for the address. */
function offerTests(subjects) {
  const [subject, sign, value] = ["subject", "sign", "value"].map((name) => find(`#test-${name}`));
  const chosen = () => subjects.find((each) => each.key === subject.value);
  find("#new-test").hidden = !subjects.length;
  if (!subjects.length) return;
  offer(
    subject,
    subjects.map((each) => [each.key, each.title, each.group]),
  );
  subject.onchange = () => {
    offer(sign, chosen().signs);
    value.placeholder = chosen().hint ?? "";
  };
  subject.onchange();
  find("#test-add").onclick = () => {
    if (!value.value.trim()) return value.focus();
    const [name, text] = chosen().test(sign.value, value.value.trim());
    value.value = "";
    change({ [name]: [...state.getAll(name), text] });
  };
  value.onkeydown = ({ key }) => key === "Enter" && find("#test-add").click();
}

const factColumn = ({ key, kind, title, words }) => ({
  name: key,
  title,
  look: "unbroken",
  ...(["number", "money"].includes(kind) && { places: 0 }),
  cell: (row) => words(row.player_id) ?? "–",
});

/** Says how many of the rows `considered` a test left out for want of its fact, and whether a foot was learnt. */
function factNotes({ tests, facts }, considered) {
  const lacking = unique(tests.flatMap((test) => test.fact ?? [])).map((fact) => {
    const count = considered.filter((row) => fact.value(row.player_id) === null).length;
    return (
      count > 0 &&
      `${counted(count, "player is", "players are")} left out, as their ${fact.title.toLowerCase()} is unknown.`
    );
  });
  const isLearnt = facts.some((fact) => considered.some((row) => fact.isLearnt(row.player_id)));
  return { lacking, learnt: isLearnt && "Where no one lists a player's foot, it is learnt from their kicks." };
}
