"use strict";
// A player's seasons and ratings, for a profile and for a comparison.

const DECLARED = metrics(() => true);
const NO_SUCH_PLAYER = "No such player is held here. Find one with the search box.";
const PLAYING_TIME = [
  { name: "matches", title: "Matches", places: 0 },
  { name: "starts", title: "Starts", places: 0 },
  { name: "minutes", title: "Mins", places: 0 },
];

/** Of a season's files, the one that has this player. They are numbered by the remainder of the id. */
function loadFile(key, id) {
  let files = 0;
  while (xt.files[`${key}/${files}`]) files += 1;
  return load(`${key}/${id % files}`);
}
const loadOwn = async (key, id) => (await loadFile(key, id))[id] ?? {};

const withMetrics = (rows = []) => rows.map((row) => ({ ...row, ...DECLARED[row.metric] }));

/** The seasons played, leagues first and the latest first, each with its totals, `clubs` and `trend`. */
async function loadCareer(id) {
  const rankings = [
    ...groups(
      xt.held.filter((held) => held.has_events),
      "ranking",
    ),
  ];
  const seasons = await Promise.all(
    rankings.map(async ([ranking, held]) => {
      const file = await loadFile(`careers/${ranking}`, id);
      const [[who], clubs, trend] = ["who", "clubs", "trend"].map((name) =>
        (file[name] ?? []).filter((row) => row.player_id === id),
      );
      const name = seasonName(held[0]);
      return who ? [{ ...who, ranking, season: held[0].season, name, held, clubs, trend: withMetrics(trend) }] : [];
    }),
  );
  return seasons.flat();
}

const mainSeason = (seasons) => seasons.toSorted((a, b) => b.weight - a.weight || byText(b.season, a.season))[0];

/** Says so if the address named a season other than the one shown. */
function checkSeason(named, shown) {
  if (named && named !== shown.ranking)
    sayInstead(`${shown.player} has no matches here in ${named}, so this is ${shown.name}.`);
}

/** A season's `ratings` in reading order, its `passing` and the `verdict`. */
async function loadRatings(season) {
  const { ratings, passing = [], verdict } = await loadOwn(`ratings/${season.ranking}`, season.player_id);
  return { ratings: withMetrics(ratings), passing, verdict };
}

const loadSimilar = async (season) =>
  ((await loadOwn(`similar/${season.ranking}`, season.player_id)).similar ?? []).map((row) => ({
    ...row,
    ranking: rankingOf(row.league, row.season),
  }));

const compareAddress = (sides) =>
  address("compare", { id: sides.map((each) => each.player_id), season: sides.map((each) => each.ranking) });
const between = (nodes, mark) => nodes.filter(Boolean).flatMap((node, at) => (at ? [mark, node] : [node]));
const roleName = ({ role, role_side: side }) => capital(side && side !== "centre" ? `${side} ${role}` : role);
const ageName = (season) => season.age && `${season.is_age_exact ? "Age" : "Listed age"} ${season.age}`;
const clubLinks = (season) =>
  between(
    [...groups(season.clubs, "team_id")].map(([id, [club]]) => teamLink(id, club.team, season.ranking)),
    ", then ",
  );
const unitOf = (rating) => (rating.min_attempts ? "" : " per 90");
const intervalWords = (low, high, places) =>
  low == null ? null : `90% interval: ${fixed(low, places)} to ${fixed(high, places)}`;

/** The totals that suit these seasons' roles, of those that the provider has. */
const totalColumns = (seasons, rows, places) =>
  unique(seasons.flatMap((season) => xt.profiles[season.role].totals))
    .filter((name) => rows.some((row) => row[name] !== null))
    .map((name) => ({ ...metricColumn(name), places: xt.metrics[name].is_count ? 0 : places }));

function showCareerBasis(seasons, held) {
  showBasis(unique(held));
  showFootnote(
    xt.ranking_matrix && `xT is under the matrix ${xt.ranking_matrix}.`,
    seasons.some((each) => each.is_age_exact === false) &&
      "A listed age is an upper limit: the provider gives the age on the day that a match was saved.",
  );
}
