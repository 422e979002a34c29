"use strict";
// A match's phases. Each is some of its stretches, by the rules of `questions/lookup/phases.py`.

const leadOf = (stretch) => ["trailing", "level", "leading"][Math.sign(stretch.home_score - stretch.away_score) + 1];
const minutesOf = (stretches) => total(stretches, "seconds") / 60;
const elevenOf = (own, side, number) =>
  own.elevens.find((each) => each.is_home === (side === "home") && each.eleven === number);

/** The ways to choose a phase: a name in the address, a label, what a stretch has for it, and that in words. */
function phaseChoices(own) {
  const { home_team, away_team } = own.match;
  const elevens = SIDES.map((side) => ({
    name: `${side}_eleven`,
    label: `${own.match[`${side}_team`]}’s eleven`,
    of: (stretch) => stretch[`${side}_eleven`],
    words(number) {
      const { from_minute, came_on, went_off } = elevenOf(own, side, number) ?? {};
      const change = came_on ? `${came_on} on` : `${went_off ?? "a player"} off`;
      return number === 1 ? "the starters" : `from ${from_minute}′: ${change}`;
    },
  }));
  const leads = { leading: `${home_team} leading`, level: "while level", trailing: `${away_team} leading` };
  const step = own.stretches.find((stretch) => stretch.minute > 0)?.minute ?? 0;
  return [
    { name: "period", label: "Half", of: (stretch) => stretch.period, words: (period) => xt.charts.periods[period] },
    {
      name: "from",
      label: "From",
      of: (stretch) => stretch.minute,
      fits: (minute, chosen) => minute >= chosen,
      words: (minute) => `from minute ${minute}`,
    },
    {
      name: "to",
      label: "To",
      of: (stretch) => stretch.minute + step,
      fits: (minute, chosen) => minute <= chosen,
      words: (minute) => `to minute ${minute}`,
    },
    { name: "score", label: "Score", of: leadOf, words: (lead) => leads[lead] },
    {
      name: "red_cards",
      label: "Red cards",
      of: (stretch) => stretch.home_red_cards + stretch.away_red_cards,
      words: (cards) => (cards ? `after ${counted(cards, "red card")}` : "before any red card"),
    },
    ...elevens,
  ]
    .map((choice) => ({ fits: (a, b) => a === b, ...choice, values: unique(own.stretches.map(choice.of)) }))
    .filter((choice) => choice.values.length > 1);
}

/** Both teams' figures over some stretches. One that the whole match lacks is null. */
function phaseFigures(own, stretches) {
  const numbers = new Set(stretches.map((each) => each.stretch));
  const rows = [true, false].map((isHome) =>
    own.sums.filter((row) => row.is_home === isHome && numbers.has(row.stretch)),
  );
  return rows.map((sums, at) => {
    const share = (part, all) => (all ? total(sums, part) / all : null);
    const known = { ...own.teams[at], ...own.counts[at] };
    const added = Object.keys(own.sums[0]).filter((name) => known[name] != null);
    return {
      ...Object.fromEntries(added.map((name) => [name, total(sums, name)])),
      goals: total(sums, "scored") + total(rows[1 - at], "own_goals"),
      completion: share("completed", total(sums, "passes")),
      possession_share: share("touches", total(rows.flat(), "touches")),
    };
  });
}

function phaseTable(own, choices, choose) {
  const rows = choices
    .filter((choice) => ["period", "score", "red_cards"].includes(choice.name))
    .flatMap((choice) =>
      choice.values.map((value) => {
        const stretches = own.stretches.filter((stretch) => choice.of(stretch) === value);
        return { choice, value, minutes: minutesOf(stretches), both: phaseFigures(own, stretches) };
      }),
    );
  const pair = (name, title, written) =>
    rows[0]?.both[0][name] != null && {
      title,
      look: "number unbroken",
      cell: (row) => row.both.map((team) => written(team[name])).join(" – "),
    };
  const button = ({ choice, value }) =>
    html(
      "button",
      { type: "button", class: "phase", click: () => choose({ [choice.name]: value }) },
      capital(choice.words(value)),
    );
  const columns = [
    { title: "Phase", cell: button },
    { name: "minutes", title: "Mins", places: 0 },
    pair("goals", "Goals", whole),
    pair("shots", "Shots", whole),
    pair("xg", "xG", hundredths),
    pair("xt", "xT", hundredths),
    pair("possession_share", "Possession", share),
  ].filter(Boolean);
  return rows.length > 0 && showTable(html("div", { id: "phase-table" }), { columns, rows, paging: false });
}

function phaseView(own, chosen) {
  const stretches = own.stretches.filter((each) => chosen.every(({ fits, of, value }) => fits(of(each), value)));
  const words = chosen.map((each) => each.words(each.value)).join(", ");
  if (!stretches.length) return html("p", { class: "notice" }, `No part of the match fits all of these: ${words}.`);
  const name = chosen.length > 0 && `${capital(words)} (${counted(Math.round(minutesOf(stretches)), "minute")})`;
  const holds = ({ action_no: number }) => stretches.some((each) => each.first_no <= number && number <= each.last_no);
  return [
    name && [
      html("h3", { id: "phase-name" }, name),
      html(
        "div",
        { class: "columns overview" },
        fill(sideBySide({ teams: phaseFigures(own, stretches) }), { id: "phase-figures" }, []),
        shotMap({ ...own, shots: own.shots.filter(holds) }, { id: "phase-shots", title: `Shots: ${name}` }) ||
          html("p", { class: "note" }, "Neither team had a shot in this phase."),
      ),
    ],
    networkSection(own, stretches, name),
  ];
}

/** A choice redraws only this section, so that the reader keeps their place. */
function phaseSection(own) {
  if (!own.stretches.length) return null;
  const choices = phaseChoices(own);
  const view = html("div");
  const selects = choices.map(({ name, values, words }) => {
    const select = html("select", { id: `phase-${name}`, change: () => draw({ [name]: select.value }) });
    offer(select, [["", "Any"], ...values.map((value) => [value, capital(words(value))])]);
    return select;
  });
  function draw(changes) {
    if (changes) remember(changes);
    const chosen = choices.flatMap((choice, at) => {
      const value = choice.values.find((each) => String(each) === state.get(choice.name));
      selects[at].value = value ?? "";
      return value === undefined ? [] : [{ ...choice, value }];
    });
    show(view, phaseView(own, chosen));
  }
  draw();
  const chooseOnly = (values) => draw({ ...Object.fromEntries(choices.map(({ name }) => [name, ""])), ...values });
  const labels = choices.map(({ label }, at) => html("label", {}, html("span", {}, label), selects[at]));
  const table = phaseTable(own, choices, chooseOnly);
  return html(
    "section",
    { id: "phases" },
    html("h2", {}, "Phases and passing networks"),
    table && html("div", { class: "panel" }, table),
    html("form", {}, labels),
    view,
  );
}
