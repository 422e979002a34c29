"use strict";
// What the pages of rounds and tables share.

const competitionName = (held) => `${leagueName(held.league)} ${held.season}`;

/**
 * The league, season and source controls. A league offers its own seasons. With `allowsAll`, no league means every
 * league of the season. Returns a row of `xt.held` for each that is chosen.
 */
function chooseCompetition(allowsAll) {
  if (!xt.held.length) throw new Absent("No matches are held here yet.");
  const [asked, askedSeason] = [state.get("league"), state.get("season")];
  const leagues = unique(xt.held.map((held) => held.league));
  const inSeason = xt.held.filter((held) => held.ranking === askedSeason);
  const ranking = (inSeason[0] ?? xt.held[0]).ranking;
  const together = unique(xt.held.filter((held) => held.ranking === ranking).map((held) => held.league)).sort(
    (a, b) => xt.league_order.indexOf(a) - xt.league_order.indexOf(b),
  );
  const isAll = allowsAll && !leagues.includes(asked) && together.length > 1 && !state.get("round");
  const offersAll = allowsAll && leagues.length > 1 && together.length > 1;
  const options = xt.league_order.map((each) => [each, leagueName(each)]);
  if (offersAll) options.unshift(["", "All leagues"]);
  choose("league", options);
  const league = isAll ? "" : leagues.includes(asked) ? asked : together[0];
  control("league").value = league;
  const own = xt.held.filter((held) => (league ? held.league === league : !held.is_tournament));
  const season = choose(
    "season",
    [...groups(own, "ranking")].map(([key, [first]]) => [key, first.season]),
    league ? null : ranking,
  );
  // So that another season keeps the league that is showing.
  control("season").oninput = () => remember({ league, round: "", source: "" });
  control("league").oninput = () => remember({ round: "", source: "" });
  return (league ? [league] : together).map((each) => heldOf(each, season));
}

/** The figures of a league-season, from the source in the address if it has two. Adds its row of `xt.held`. */
async function loadCompetition(kind, { league, season }, offersSources = true) {
  const key = `${kind}/${league}-${season}`;
  const sources = xt.held.filter((held) => held.league === league && held.season === season);
  const data = await load(xt.files[`${key}-${state.get("source")}`] ? `${key}-${state.get("source")}` : key);
  if (!data.source) throw new Absent("No results are held for this season.");
  const options = sources.map((held) => [held.source, held.has_events ? "Events" : "Understat"]);
  choose("source", offersSources && options.length > 1 ? options : [], data.source);
  return { ...data, held: { ...sources.find((held) => held.source === data.source), ...data.basis } };
}

/** A chance as a whole percentage, as the commands write it. */
const chanceOf = (value) => (value <= 0.005 ? "<1%" : value >= 0.995 ? ">99%" : `${Math.round(100 * value + 1e-9)}%`);
const OUTCOMES = [
  ["home_win", "Home win"],
  ["draw", "Draw"],
  ["away_win", "Away win"],
];

/** A link to the match's page, if it has one. */
const pageLink = (data, id, ...text) => (data.pages[id] ? matchLink(data.pages[id], ...text) : html("span", {}, text));
/** A team with no match held has no page. */
const clubLink = (data, id, name) =>
  data.teams.includes(id)
    ? teamLink(id, name, data.held.ranking, { source: data.held.has_events ? "" : data.source })
    : html("span", {}, name);
