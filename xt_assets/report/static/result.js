"use strict";
// A match's card: the score, and each team's xG, contexG and xT.

function reading(match, name, label) {
  const values = [match[`home_${name}`], match[`away_${name}`]];
  const halves = SIDES.map((side, at) => html("i", { class: side, style: `flex:${100 * values[at]}` }));
  return values[0] !== null && html(
    "div",
    { class: "reading" },
    html("b", {}, fixed(values[0], 2)),
    html("span", {}, label),
    html("b", {}, fixed(values[1], 2)),
    html("div", { class: "split" }, halves),
  );
}

function resultCard(match, season, ...more) {
  return html(
    "article",
    { class: "card" },
    html("p", { class: "when" }, dayName(match.kickoff), " · ", html("span", {}, `match ${match.match_id}`)),
    html("h3", { class: "score" },
      html("span", { class: "home" }, match.home_team),
      html("b", {}, `${match.home_goals}–${match.away_goals}`),
      html("span", { class: "away" }, match.away_team)),
    reading(match, "xg", "xG"),
    reading(match, "contexg", "contexG"),
    reading(match, "xt", "xT"),
    match.player && html("p", {}, "Most threat: ", playerLink(match, season), ` (${match.team}), ${fixed(match.player_xt, 2)}`),
    match.flag && html("p", { class: "notice" }, `Caution: ${match.flag}`),
    more,
  );
}
