"use strict";
// The top of a match's page: the score, who scored, any shoot-out, and the teams' figures side by side.

const atMinute = (row) => (row.minute ? `${row.minute}′` : "");
const dashed = (score) => score.replace("-", "–");

const INCIDENTS = {
  goal: { mark: "scored", meaning: "Goal" },
  penalty: { mark: "scored", meaning: "Goal", words: "penalty" },
  own_goal: { mark: "scored", meaning: "Goal", words: "own goal" },
  missed_penalty: { mark: "missed", meaning: "No goal" },
  dismissal: { mark: "sent-off", meaning: "Red card" },
};

function incident(own, row) {
  const { mark, meaning, words = row.kind === "goal" ? "" : row.event } = INCIDENTS[row.kind];
  return html(
    "li",
    { "data-kind": row.kind },
    html("i", { class: `mark ${mark}`, role: "img", "aria-label": meaning }),
    html(
      "span",
      {},
      own.named(row),
      " ",
      html("b", {}, atMinute(row)),
      words && ` (${words})`,
      row.action_no && watchButton(row.action_no),
      row.assist && html("small", {}, "Assist: ", own.named({ player_id: row.assister_id, player: row.assist })),
    ),
  );
}

const kick = (own, row) =>
  html(
    "li",
    {},
    html("i", { class: `mark ${row.outcome}`, role: "img", "aria-label": row.outcome }),
    html("span", {}, own.named(row), row.outcome === "missed" && " (missed)"),
  );

function showScoreboard(own) {
  const { match, season, kicks = [] } = own;
  const team = (side) => fill(own.teamLink(side), { class: side }, []);
  const bothSides = (id, list) =>
    html(
      "div",
      { id, class: "both-sides" },
      SIDES.map((side) => html("ul", { class: side }, list(side))),
    );
  // Of a league-season that two sources hold, the links lead to this match's.
  const isShared = xt.held.some(
    (held) => held !== own.held && held.league === match.league && held.season === match.season,
  );
  const link = (page, text, round) =>
    html(
      "a",
      { href: address(page, { league: match.league, season, round, source: isShared ? match.source : "" }) },
      text,
    );
  const round = match.round && [" · ", link("round", match.round_name, match.round)];
  show(
    "#scoreboard",
    html(
      "p",
      { class: "subject" },
      link("table", `${leagueName(match.league)} ${match.season}`),
      round,
      ` · ${dayName(match.kickoff)}`,
    ),
    html("h1", {}, team("home"), " ", html("b", {}, `${match.home_goals}–${match.away_goals}`), " ", team("away")),
    match.settled && html("p", { id: "settled" }, capital(match.settled)),
    own.incidents.length > 0 &&
      bothSides("incidents", (side) =>
        own.incidents.filter((row) => row.side === side).map((row) => incident(own, row)),
      ),
    kicks.length > 0 && [
      html("h3", {}, "Shoot-out"),
      bothSides("kicks", (side) =>
        kicks.filter((row) => row.team_id === match[`${side}_team_id`]).map((row) => kick(own, row)),
      ),
    ],
  );
}

const share = (value) => `${whole(100 * value)}%`;
const hundredths = (value) => fixed(value, 2);
// A column of the teams' rows, its label, how it is written, and its word in the glossary.
const FIGURES = [
  ["xg", "Expected goals (xG)", hundredths, "xg"],
  ["contexg", "contexG", hundredths, "contexg"],
  ["xt", "Expected Threat (xT)", hundredths, "xt"],
  ["possession_share", "Possession", share],
  ["shots", "Shots"],
  ["on_target", "On target"],
  ["deep_completions", "Deep completions"],
  ["ppda", "Pressing (PPDA; lower is harder)", (value) => fixed(value, 1), "ppda"],
  ["box_entries", "Box entries"],
  ["passes", "Passes"],
  ["completion", "Passes completed", share],
  ["corners", "Corners"],
  ["tackles", "Tackles"],
  ["interceptions", "Interceptions"],
  ["fouls", "Fouls"],
];

function sideBySide({ teams, counts = [] }) {
  const both = teams.map((team, at) => ({ ...team, ...counts[at] }));
  const known = FIGURES.filter(([name]) => both.every((team) => team[name] != null));
  return html(
    "section",
    { id: "figures", class: "panel" },
    known.map(([name, label, written = whole, term]) => {
      const values = both.map((team) => team[name]);
      const [home, away] = values.map((value) => html("b", {}, written(value)));
      return html(
        "div",
        { class: "versus", "data-figure": name },
        home,
        html("span", {}, term ? termLink(term, label) : label),
        away,
        html(
          "div",
          {},
          SIDES.map((side, at) => html("i", { class: side, style: `flex:${100 * Math.max(values[at], 0)}` })),
        ),
      );
    }),
  );
}
