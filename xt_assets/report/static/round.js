"use strict";

const reportLink = (id, text) => html("a", { href: `match-${id}.html` }, text);

start(async () => {
  const { season, chosen } = chooseSeason(xt.held, "No matches are held here yet.");
  const rounds = groups(await load(`results/${season}`), "league");
  const leagues = unique(chosen.map((held) => held.league)).filter((league) => rounds.has(league));
  const heldOf = (league) => chosen.find((held) => held.league === league && held.source === rounds.get(league)[0].source);
  showBasis(leagues.map(heldOf), "The latest round of");
  show("#rounds", leagues.map((league) => {
    const matches = rounds.get(league).sort((a, b) => byText(a.kickoff, b.kickoff));
    const { matrix_id } = matches[0];
    const { credit, season: name } = heldOf(league);
    const card = (match) => resultCard(
      match,
      season,
      match.has_events && html("p", {}, reportLink(match.match_id, "Match report")),
    );
    return html(
      "section",
      {},
      html("h2", {}, `${leagueName(league)} ${name}`),
      html("p", { class: "note" }, matrix_id && `xT under the matrix ${matrix_id}. `, credit),
      html("div", { class: "cards" }, matches.map(card)),
    );
  }));
});
