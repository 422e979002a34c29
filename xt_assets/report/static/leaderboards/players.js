"use strict";

const USUAL_METRIC = "xt_per90";
const LEAD = find(".lead").textContent;
const USUAL_WINDOW = 5;
const MOST_OF_A_FAMILY = 6;
const NO_VIEW = { form: "", last: "", from: "", to: "", estimate: "", in_league: "", change: "", sort: "" };

const isOn = (name) => !["", "0", "false", null].includes(state.get(name));
const rateOf = (metric) => xt.metrics[metric].rate;

function dayAsked(name) {
  // Setting a date's box is slow, even to what it holds.
  const text = control(name).value === (state.get(name) ?? "") ? control(name).value : typed(name);
  return /^\d{4}-\d\d-\d\d$/.test(text) ? text : "";
}

/** Buttons for `[label, is chosen, what it sets]`. */
function showButtons(place, options) {
  const hadFocus = find(place).contains(document.activeElement);
  const button = ([label, isChosen, values]) =>
    html(
      "button",
      { type: "button", "aria-pressed": String(isChosen), click: () => isChosen || change(values) },
      label,
    );
  show(place, options.map(button)).hidden = options.length < 2;
  if (hadFocus) find(`${place} [aria-pressed=true]`)?.focus();
}

/** Whole seasons, form, estimates or change, of which only those that this season has are offered. */
function chooseView(asked, board, filters) {
  const wanted =
    isWindow(asked) || isOn("form")
      ? "form"
      : isOn("estimate") || isOn("in_league")
        ? "estimate"
        : isOn("change")
          ? "change"
          : "observed";
  const views = [
    ["observed", "Season", {}],
    ["form", "Form", { form: 1 }],
    board.estimated.length && ["estimate", "Estimate", { estimate: 1 }],
    board.changed.length && ["change", "Change", { change: 1 }],
  ].filter(Boolean);
  const view = views.some(([name]) => name === wanted) ? wanted : "observed";
  showButtons(
    "#views",
    views.map(([name, label, values]) => [label, name === view, { ...NO_VIEW, ...values }]),
  );
  find("#window").hidden = view !== "form";
  if (!control("from").min)
    for (const name of ["from", "to"]) fill(control(name), { min: filters.first_day, max: filters.last_day }, []);
  const linked = filters.in_leagues[asked.season] ?? [];
  const leagues = unique([...linked, ...board.leagues.filter((each) => each === state.get("in_league"))]);
  const offered = view === "estimate" && leagues.length && !asked.all[0].is_tournament;
  const in_league = choose(
    "in_league",
    offered ? [["", "Their own league"], ...leagues.map((each) => [each, leagueName(each)])] : [],
  );
  const lacking = {
    estimate: "This season has no estimates, so it is shown as played.",
    change: "No player qualified both in this season and in one before it, so no change is shown.",
  };
  const unmoved =
    view === "estimate" &&
    isOn("in_league") &&
    !in_league &&
    "No estimate can be put in that league's terms, so each is for the player's own.";
  return { view, in_league, setAside: view === wanted ? unmoved : lacking[wanted] };
}

/** The metric that ranks, and the ratings that could stand beside it. Estimates and changes are of rates alone. */
function chooseMetric({ view, all }, board) {
  const only = { estimate: board.estimated, change: board.changed }[view];
  const seasons = unique(all.map((each) => each.ranking));
  const has = (metric) =>
    only ? only.includes(metric) : seasons.some((season) => xt.files[`rating/${season}/${metric}`]);
  const named = Object.hasOwn(xt.metrics, state.get("metric")) ? state.get("metric") : USUAL_METRIC;
  if (state.get("metric") && state.get("metric") !== named)
    sayInstead(`There is no rating called ${state.get("metric")}.`);
  const metric = [named, rateOf(named), USUAL_METRIC].find(has) ?? USUAL_METRIC;
  const { is_rate, name } = xt.metrics[metric];
  // A rating that has no total is a rate in either list.
  const offered = metrics((each) => has(each.metric) && (each.is_rate === is_rate || !each.tally));
  choose(
    "metric",
    offered.map((each) => [each.metric, each.label, each.family]),
  );
  control("metric").value = metric;
  const scales = [
    ["Per 90", is_rate, { metric: rateOf(metric), sort: "" }],
    has(name) && ["Total", !is_rate, { metric: name, sort: "" }],
  ];
  showButtons("#scales", scales.filter(Boolean));
  const lacks =
    rateOf(named) !== rateOf(metric) &&
    `${xt.metrics[named].label}: no player here has ${{ estimate: "an estimate of ", change: "a change in " }[view] ?? ""}it, so this list is by ${xt.metrics[metric].label}.`;
  return { metric, offered, lacks };
}

/** Those that the reader ticked, or else what the role is judged by, or else the rest of the rating's family. */
function chooseColumns(metric, offered, position, filters) {
  const main = xt.metrics[metric];
  const family = offered
    .filter((each) => each.family === main.family && each.metric !== metric)
    .slice(0, MOST_OF_A_FAMILY);
  const usual =
    position?.columns ?? (rateOf(metric) === USUAL_METRIC ? filters.columns : family.map((each) => each.metric));
  return tickedColumns(
    offered.filter((each) => each.metric !== metric),
    usual,
  );
}

function figureColumns(view, metric, rows, words) {
  const main = metricColumn(metric);
  const figure = (name, title, more) => ({ name, title, places: main.places, ...more });
  const { title } = xt.metrics[metric];
  if (view === "estimate") {
    return [
      figure("estimate", `${title}, estimate`, { look: "main", meaning: words.estimate }),
      barsOf(rows, (row) => ({ value: row.estimate, low: row.estimate_low, high: row.estimate_high }), "90% interval"),
      figure(metric, "As played", { look: "quiet" }),
    ];
  }
  if (view === "change") {
    const beyond = (row) => ({
      value: row.over_expected,
      low: row.low - row.expected_change,
      high: row.high - row.expected_change,
    });
    return [
      figure("over_expected", "Change over expected", { look: "main", plus: true, meaning: words.change }),
      barsOf(rows, beyond, "90% interval"),
      { name: "exceeds_noise", title: "Beyond noise", cell: (row) => row.exceeds_noise && "Yes" },
      figure("previous_value", "Before", { look: "quiet" }),
      figure(metric, "Now"),
      figure("change", "Change", { plus: true }),
    ];
  }
  return [
    { ...main, title, look: "main" },
    barsOf(rows, (row) => row, rows.some((row) => Number.isFinite(row.low)) ? "90% interval" : ""),
    ...(rows.some((row) => Number.isFinite(row.estimate))
      ? [figure("estimate", "Estimate", { look: "quiet", meaning: words.estimate })]
      : []),
  ];
}

/** What follows "200 players over 900 minutes". */
function basisOf({ view, in_league, last }, { rows, sides }) {
  if (view === "estimate") return in_league ? `, as they would be in ${leagueName(in_league)}` : "";
  if (view === "change" && rows.length)
    return `, against ${unique(rows.map((row) => row.previous_season))
      .sort()
      .join(" or ")}`;
  if (!sides?.length) return "";
  const matches = counted(unique(sides.map((side) => side.match_id)).length, "match", "matches");
  const which = last ? `each team's last ${last === 1 ? "match" : `${last} matches`}` : matches;
  return ` in ${which}, from ${dayName(sides.at(-1).kickoff)} to ${dayName(sides[0].kickoff)}`;
}

function whyEmpty(asked, metric, list) {
  const { is_keepers_only, label } = xt.metrics[metric];
  if (is_keepers_only && asked.position && !asked.position.roles.includes("goalkeeper"))
    return `Only goalkeepers are ranked by ${label.toLowerCase()}.`;
  if (asked.to && asked.from > asked.to) return "The first day is after the last. Swap them.";
  if (list.sides && !list.sides.length)
    return `No match is held between those days${asked.season ? " in this season" : ""}.`;
  return asked.view === "change" ? "No such player qualified both in this season and in the one before it." : undefined;
}

/** Who is missing from a list in another league's terms. */
async function unlinked({ in_league, season, scope, position }, metric) {
  const links = await loadLinks(season, metric, in_league);
  const kinds = unique(
    position?.roles.map((role) => role === "goalkeeper") ??
      (xt.metrics[metric].is_keepers_only ? [true] : [false, true]),
  );
  const lacking = scope.flatMap(({ league }) => {
    const lacks = kinds.filter((kind) => !links.some((link) => link.league === league && link.is_keepers === kind));
    return lacks.length
      ? { league, who: lacks.length > 1 ? "players" : lacks[0] ? "keepers" : "outfield players" }
      : [];
  });
  const whose = [...groups(lacking, "who")].map(
    ([who, each]) => `the ${who} of ${each.map(({ league }) => leagueName(league)).join(", ")}`,
  );
  return whose.length > 0 && `Left out, as too few have moved between the leagues: ${whose.join("; ")}.`;
}

// Or emptying a box to type in it would leave the view, and hide the box.
find("#window").addEventListener("input", () => remember({ form: 1 }));

/** Draws the whole list by what ranks it and by another of its columns, once the reader has chosen one. */
function showScatter(asked, metric, others, list) {
  const column = (name) => ({ ...metricColumn(name), title: xt.metrics[name].title });
  const offered = ["estimate", "change"].includes(asked.view) ? [] : others.map((name) => [name, column(name).title]);
  const against = choose("against", offered.length ? [["", "Nothing"], ...offered] : []);
  const point = (row) => ({ name: row.player, link: playerLink(row, row.ranking), x: row[against], y: row[metric] });
  const who = `${capital(asked.position?.name ?? "player")}s over ${whole(list.bar)} minutes${basisOf(asked, list)}.`;
  show("#scatter", against && scatterFigure(list.rows.map(point), column(against), column(metric), who));
}

startLeaderboard(async () => {
  const days = { from: dayAsked("from"), to: dayAsked("to") };
  // The usual window gives way to dates, which only a number that the reader typed can cut.
  const usual = isOn("form") && !hasDates(days) ? USUAL_WINDOW : 0;
  control("last").placeholder = usual || "All";
  const { asked, filters, facts } = await whoIsAsked({ ...days, last: Math.floor(numberAsked("last")) || usual });
  offerTests(facts.map(factSubject));
  const board = await loadBoard(asked.season || asked.all[0].ranking);
  const { setAside, ...view } = chooseView(asked, board, filters);
  Object.assign(asked, view);
  const { metric, offered, lacks } = chooseMetric(asked, board);
  asked.is_outfield_only = xt.metrics[metric].ranks_keepers_apart && !asked.position;
  const keepers = asked.is_outfield_only && `${filters.words.keepers_apart} For them, choose that role.`;
  const others = chooseColumns(metric, offered, asked.position, filters);
  const list = await (isWindow(asked)
    ? windowList(asked, metric, others, filters.days)
    : seasonList(asked, metric, others));

  const { label, meaning, caution, is_rate, min_attempts } = xt.metrics[metric];
  const scale = min_attempts ? "a share" : is_rate ? "per 90 minutes" : "totals";
  const beside = { estimate: "estimates", change: "changes" }[asked.view] ?? scale;
  const explained = () => [html("b", {}, termLink(xt.metrics[metric].name, label), ". "), meaning, " "];
  const isUsual = rateOf(metric) === USUAL_METRIC;
  show(".lead", isUsual ? LEAD : explained());
  show(
    "#meaning",
    html("span", { class: !isUsual && "phone-text" }, explained()),
    filters.words[asked.view],
    is_rate && ` ${xt.stoppage_time}`,
  );
  showFootnote(xt.ranking_matrix && `Threat is valued under the matrix ${xt.ranking_matrix}.`);
  showScatter(asked, metric, others, list);
  showLeaderboard(asked, filters, list, {
    metric,
    columns: [
      ...figureColumns(asked.view, metric, list.rows, filters.words),
      ...others.map((each, at) => ({
        ...metricColumn(each),
        plus: asked.view === "change",
        look: at ? "beside" : "beside first",
      })),
    ],
    basis: basisOf(asked, list),
    aside: others.length > 0 && `The other ratings are ${beside}.`,
    cautions: [setAside, lacks, asked.in_league && (await unlinked(asked, metric)), keepers, caution],
    empty: whyEmpty(asked, metric, list),
    more: [
      "low",
      "high",
      ...({ estimate: ["estimate_low", "estimate_high"], change: ["expected_change", "previous_season"] }[asked.view] ??
        []),
    ],
    also: {
      other_ratings: beside,
      ...(asked.in_league && { in_league: asked.in_league }),
      matrix_id: xt.ranking_matrix,
    },
  });
});
