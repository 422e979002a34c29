"use strict";

const READINGS = [
  ["xg", "xG"],
  ["contexg", "contexG"],
  ["xt", "xT"],
];
const GOAL_MARKS = { penalty: " pen", "own goal": " og" };
const weekDay = dayIn({ weekday: "short", day: "numeric", month: "short" });
const scoreOf = (match) => `${match.home_goals}–${match.away_goals}`;
const resultOf = (match) =>
  `${match.home_team} ${scoreOf(match)} ${match.away_team}${match.settled ? `, ${match.settled}` : ""}`;
// Understat's players have no page.
const nameOf = (data, row) =>
  data.held.has_events && row.player_id != null && row.player
    ? playerLink(row, data.held.ranking)
    : (row.player ?? "Unknown");

function daysOf({ first_day: first, last_day: last }) {
  if (!first) return "";
  return first === last ? dayName(last) : `${shortDay(first)} to ${shortDay(last)} ${last.slice(0, 4)}`;
}

function readingOf(match, [name, label]) {
  const values = SIDES.map((side) => match[`${side}_${name}`]);
  return (
    values.every(Number.isFinite) &&
    html(
      "div",
      { class: "measure" },
      html("b", {}, fixed(values[0], 2)),
      html("i", {}, html("i", { class: "home", style: `width:${(100 * values[0]) / (values[0] + values[1] || 1)}%` })),
      html("span", {}, label),
      html("i", {}, html("i", { class: "away", style: `width:${(100 * values[1]) / (values[0] + values[1] || 1)}%` })),
      html("b", {}, fixed(values[1], 2)),
    )
  );
}

const fixtureOf = (data, match, middle) =>
  html(
    "h3",
    { class: "fixture" },
    clubLink(data, match.home_team_id, match.home_team),
    html("b", {}, middle),
    clubLink(data, match.away_team_id, match.away_team),
  );

function matchCard(data, match) {
  const sharesRound = data.results.some((other) => other.round === match.round && other.stage !== match.stage);
  const stage = match.group_name ? `Group ${match.group_name}` : sharesRound && match.stage;
  const goals = data.goals.filter((goal) => goal.match_id === match.match_id);
  const scorers = (side) =>
    html(
      "ul",
      {},
      [
        ...groups(
          goals.filter((goal) => goal.team_id === match[`${side}_team_id`]),
          "player",
        ).values(),
      ].map((own) =>
        html(
          "li",
          {},
          nameOf(data, own[0]),
          " ",
          own.map((goal) => `${goal.minute}′${GOAL_MARKS[goal.kind] ?? ""}`).join(", "),
        ),
      ),
    );
  return html(
    "article",
    { class: "card played", "data-match": match.match_id },
    html(
      "p",
      { class: "day" },
      [weekDay(match.kickoff), stage, match.is_rearranged && "rearranged"].filter(Boolean).join(" · "),
      data.pages[match.match_id] && pageLink(data, match.match_id, "Match report"),
    ),
    fixtureOf(data, match, pageLink(data, match.match_id, scoreOf(match))),
    match.settled && html("p", { class: "aside" }, capital(match.settled)),
    html("div", { class: "scorers" }, goals.length > 0 && SIDES.map(scorers)),
    READINGS.map((reading) => readingOf(match, reading)),
    match.result_from && html("p", { class: "aside" }, "Only the score is known."),
    data.flags[match.match_id] && html("p", { class: "aside" }, `Caution: ${data.flags[match.match_id]}`),
  );
}

const missingCard = (data, match) =>
  html(
    "article",
    { class: "card unplayed" },
    html(
      "p",
      { class: "day" },
      match.status !== "postponed" && match.kickoff && weekDay(match.kickoff),
      html("span", {}, capital(match.status)),
    ),
    fixtureOf(data, match, "v"),
    Number.isFinite(match.draw) &&
      html("p", { class: "aside" }, OUTCOMES.map(([name, label]) => `${label} ${chanceOf(match[name])}`).join(" · ")),
  );

function leadersOf(data, players, [metric, label]) {
  const { places } = xt.metrics[metric];
  const own = players.filter((row) => row.metric === metric);
  return (
    own.length > 0 &&
    html(
      "section",
      { class: "panel leaders", "data-metric": metric },
      html("h3", {}, termLink(metric, label)),
      html(
        "ol",
        {},
        own.map((row) =>
          html(
            "li",
            {},
            html(
              "span",
              {},
              html("strong", {}, nameOf(data, row)),
              html("small", {}, clubLink(data, row.team_id, row.team)),
            ),
            html("b", {}, pageLink(data, row.match_id, fixed(row.value, places))),
          ),
        ),
      ),
    )
  );
}

const highlightOf = (data, match) =>
  html(
    "div",
    { class: "highlight" },
    html("span", {}, match.point),
    html("b", {}, pageLink(data, match.match_id, resultOf(match))),
    html("small", {}, `xG ${fixed(match.home_xg, 2)}–${fixed(match.away_xg, 2)}`),
  );

function withoutDays(results) {
  if (!results.length) return "No match is held";
  return results.every((match) => match.is_rearranged) ? "Every match was moved" : "The days are not known";
}

/** With `isBrief`, as one of several leagues. */
function roundOf(data, number, isBrief) {
  const { league, ranking } = data.held;
  const round = data.rounds[number - 1];
  const [results, missing, players, highlights] = [data.results, data.missing, data.players, data.highlights].map(
    (rows) => rows.filter((row) => row.round === number),
  );
  const madeUp = (data.made_up[number] ?? []).map((match, at) => [
    at > 0 && ", ",
    `${resultOf(match)} (`,
    roundLink(league, ranking, match.round, data.rounds[match.round - 1].name),
    ")",
  ]);
  const leaders = data.leaders
    .slice(0, isBrief ? 3 : undefined)
    .map((metric) => leadersOf(data, players, metric))
    .filter(Boolean);
  return html(
    "section",
    {},
    isBrief && html("h2", {}, roundLink(league, ranking, number, `${leagueName(league)}: ${round.name}`)),
    html("p", { class: "subject" }, daysOf(round) || withoutDays(results), " · ", tableLink(league, ranking, "Table")),
    round.lacks && html("p", { class: "notice" }, round.lacks),
    results.length + missing.length > 0 &&
      html(
        "div",
        { class: "cards" },
        results.map((match) => matchCard(data, match)),
        missing.map((match) => missingCard(data, match)),
      ),
    madeUp.length > 0 && html("p", { class: "note" }, "Also played: ", madeUp, "."),
    !isBrief &&
      highlights.length > 0 && [
        html("h2", {}, "Talking points"),
        html(
          "div",
          { class: "columns three" },
          highlights.map((match) => highlightOf(data, match)),
        ),
      ],
    leaders.length > 0 && [
      !isBrief && html("h2", {}, "Best players"),
      html("div", { class: "columns three" }, leaders),
    ],
    !isBrief && data.how_numbered[number] && html("p", { class: "note" }, data.how_numbered[number]),
  );
}

/** The picker, and the links to the rounds on each side. Returns the round chosen. */
function chooseRound(data) {
  const label = (round) =>
    round.name + (round.first_day && !round.name.startsWith("Matches") ? ` · ${shortDay(round.first_day)}` : "");
  const number = Number(
    choose(
      "round",
      data.rounds.map((round) => [round.round, label(round)]),
      String(data.latest),
    ),
  );
  const here = { league: data.held.league, season: data.held.ranking, source: state.get("source") };
  // A round means nothing without its league and season, and the latest of those will change.
  control("round").oninput = () => remember(here);
  for (const [id, to] of [
    ["previous", number - 1],
    ["next", number + 1],
  ]) {
    if (data.rounds[to - 1]) find(`#${id}`).href = address("round", { ...here, round: to });
    else find(`#${id}`).removeAttribute("href");
  }
  return number;
}

start(async () => {
  const chosen = chooseCompetition(true);
  const isOne = chosen.length === 1;
  const all = await Promise.all(chosen.map((held) => loadCompetition(isOne ? "round" : "latest", held, isOne)));
  const number = isOne && chooseRound(all[0]);
  find("#turn").hidden = !isOne;
  showTitle(
    isOne
      ? `${competitionName(all[0].held)}: ${all[0].rounds[number - 1].name}`
      : `The latest round of ${chosen[0].season}`,
  );
  show(
    "#rounds",
    all.map((data) => roundOf(data, number || data.latest, !isOne)),
  );
  showBasis(
    all.map((data) => data.held),
    "From",
  );
  showFootnote(
    all.some((data) => data.held.has_events) && xt.ranking_matrix && `${xt.rated_moves} Matrix: ${xt.ranking_matrix}.`,
  );
});
