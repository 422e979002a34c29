"use strict";

const USUAL_FACTS = ["foot", "market_value", "contract_until"];
const KINDS_JUDGED = [
  ["", "Estimates"],
  ["1", "As played"],
];
const BOUNDS = { ">=": "min", "<=": "max" };
// What the CSV has of each rating, after its name.
const ENDINGS = ["low", "high", "percentile", "observed", "observed_percentile", "estimate", "estimate_percentile"];

/** The season of the player to match: the one named, or else the list's, or else the latest that says much. */
async function playerToMatch(listed) {
  const named = state.get("like_season");
  const career = state.get("like") ? await loadCareer(Number(state.get("like"))) : [];
  const seasons = career.filter((each) => each.minutes >= xt.fewest_minutes);
  const own =
    [named, listed].map((ranking) => seasons.find((each) => each.ranking === ranking)).find(Boolean) ??
    mainSeason(seasons);
  if (state.get("like") && !own) {
    const why = career.length
      ? `${career[0].player} has under ${xt.fewest_minutes} minutes in every season`
      : "No such player is held here";
    sayInstead(`${why}, so this list is not by likeness.`);
  }
  if (own && named && named !== own.ranking)
    sayInstead(`${own.player} has too few minutes here in ${named}, so the likeness is to ${own.name}.`);
  pin({ like: own?.player_id, like_season: own?.ranking, ...(!own && { max_distance: "" }) });
  choose(
    "like_season",
    seasons.map((each) => [each.ranking, each.name]),
  );
  control("max_distance").parentNode.hidden = !own;
  return own;
}

/** The address's tests of ratings and of their percentiles, such as `min_percentile=xt_per90=80`. */
function ratingTests(offered) {
  return Object.entries(BOUNDS).flatMap(([sign, bound]) =>
    ["value", "percentile"].flatMap((kind) =>
      testsAsked(`${bound}_${kind}`, (text) => {
        const [, name, typed] = /^(\w+)=(.+?)%?$/.exec(text) ?? [];
        const rating = offered.find((each) => each.metric === name);
        const number = Number(typed);
        if (!rating || !Number.isFinite(number)) return undefined;
        const metric = kind === "value" ? name : rating.rate;
        const column = kind === "value" ? metric : `${metric}_percentile`;
        return {
          metric,
          words: `${kind === "value" ? rating.title : `${rating.label} percentile`} ${SIGNS[sign]} ${number}`,
          passes: (row) => row[column] !== null && (bound === "min" ? row[column] >= number : row[column] <= number),
        };
      }),
    ),
  );
}

function ratingSubjects(offered) {
  const subject = (kind, group, hint) => (each) => ({
    key: `${kind} ${each.metric}`,
    title: kind === "value" ? each.title : `${each.label} percentile`,
    group,
    signs: Object.keys(BOUNDS).map((sign) => [sign, SIGNS[sign]]),
    hint,
    test: (sign, typed) => [`${BOUNDS[sign]}_${kind}`, `${each.metric}=${typed}`],
  });
  const rates = offered.filter((each) => each.is_rate);
  return [
    ...rates.map(subject("percentile", "Percentiles within the role", "80")),
    ...rates.map(subject("value", "Rates", "0.25")),
    ...offered.filter((each) => !each.is_rate).map(subject("value", "Totals", "10")),
  ];
}

function likenessTests(like) {
  const most = numberAsked("max_distance");
  if (!like || most === null) return [];
  return [{ words: `Distance at most ${most}`, off: { max_distance: "" }, passes: (row) => row.distance <= most }];
}

function ratingColumn(metric, observed, isMain) {
  const column = metricColumn(metric);
  const pair = (row, kind) => [row[`${metric}_${kind}`] ?? NaN, row[`${metric}_${kind}_percentile`]];
  const cell = (row) =>
    observed || row[`${metric}_estimate`] === null
      ? bothFigures(column.places, pair(row, "observed"), pair(row, "estimate"), "est.")
      : bothFigures(column.places, pair(row, "estimate"), pair(row, "observed"), "played");
  const { is_rate, title } = xt.metrics[metric];
  return { ...column, title: is_rate ? column.title : `${title}, total`, look: isMain ? "main" : "beside", cell };
}

const likenessColumns = (like) => [
  {
    name: "alike",
    title: "Alike and unlike",
    look: "roomy likeness",
    cell: (row) => [
      row.alike && `Alike in ${row.alike}. `,
      row.unlike && `${row.unlike}. `,
      html("a", { href: compareAddress([like, row]) }, "Compare"),
    ],
  },
];

function whyNoOne({ tests }, { considered }) {
  if (!considered.length || !tests.length) return undefined;
  const each = tests.map((test) => `${test.words}, ${considered.filter(test.passes).length}`).join("; ");
  return `None of ${counted(considered.length, "player")} passes every test. How many pass each: ${each}.`;
}

/** A list is of one season, which some leagues may not have begun. */
function leaguesLeftOut({ leagues, team, all: [{ season, is_tournament }] }) {
  const held = xt.held.filter((each) => each.has_events && !each.is_tournament);
  const behind = [...groups(held, "league")].filter(([, own]) => own.every((each) => each.season < season));
  if (leagues.length || team !== null || is_tournament || !behind.length) return undefined;
  return `Left out, as their ${season} is not held: ${behind.map(([league]) => leagueName(league)).join(", ")}.`;
}

show(
  "#like",
  searchBox(
    "Like a player",
    ({ id, ranking, isNarrowed }) => change({ like: id, like_season: isNarrowed ? ranking : "", metric: "", sort: "" }),
    ["player"],
    () => state.get("season"),
  ),
);

startLeaderboard(async () => {
  const listed = state.get("season");
  const { asked, filters, facts } = await whoIsAsked(undefined, USUAL_FACTS);
  const [board, like, latest] = await Promise.all([
    loadBoard(asked.season),
    playerToMatch(listed),
    load("board/latest"),
  ]);
  if (state.has("in_league")) sayInstead("Estimates here are each for the player's own league.");
  asked.observed = Boolean(chooseTab("observed", KINDS_JUDGED));
  const offered = metrics((each) => xt.files[`rating/${asked.season}/${each.metric}`]);
  const tested = ratingTests(offered);
  asked.tests.push(...tested, ...likenessTests(like));
  offerTests([...ratingSubjects(offered), ...facts.map(factSubject)]);

  const rates = offered.filter((each) => each.is_rate);
  const headline = like ? xt.profiles[like.role].headline : (asked.position ?? filters).headline;
  const usual = headline.filter((metric) => rates.some((each) => each.metric === metric));
  const orders = [
    ...(like ? [["distance", "Likeness"]] : []),
    ...offered.map((each) => [each.metric, each.title, each.family]),
  ];
  const by = choose("metric", orders, like ? "distance" : usual[0]);
  if (state.get("metric") && state.get("metric") !== by)
    sayInstead(`No one here can be ranked by ${state.get("metric")}.`);
  const shown = unique([by, ...tickedColumns(rates, usual), ...tested.map((test) => test.metric)]).filter(
    (each) => each !== "distance",
  );

  const bar = asked.minutes ?? seasonBar(asked.scope);
  const [{ value: played = [] }, likeness, ...adders] = await Promise.all([
    loadColumns(`rating/${asked.season}/xt_per90`),
    like && likenessTo(like, asked),
    ...shown.map((metric) => ratingAdder(board, asked, metric, Math.min(bar, seasonBar(asked.all)))),
  ]);
  function figures(line) {
    const near = likeness ? likeness(line) : {};
    if (!Number.isFinite(played[line.line]) || !near) return undefined;
    const row = Object.assign(rowOf(line), near, { latest_team: latest[line.player_id] });
    for (const add of adders) add(row);
    return row[by] !== null && Object.assign(row, { merit: by === "distance" ? -row.distance : row[by] });
  }
  const akin = like && xt.profiles[like.role].akin;
  const position = asked.position ?? (like && { sought: akin });
  const list = placed(linesAsked(board, asked, played), { ...asked, position }, bar, figures, "merit");

  control("position").options[0].text = like ? "Similar roles" : "All roles";
  showTitle(like ? `Players like ${like.player}` : "Shortlist");
  show(
    ".subject",
    like && between([playerLink(like, like.ranking), roleName(like), clubLinks(like), like.name, ageName(like)], " · "),
  ).hidden = !like;
  find(".lead").hidden = Boolean(like);
  if (like) asked.chips = [{ words: `Like ${like.player}`, off: { like: "", like_season: "", metric: "" } }];
  const unestimated = shown.filter((metric) => !asked.observed && !board.estimated.includes(metric));
  show(
    "#meaning",
    "In brackets is the percentile within the player's main role, where high is good. ",
    !asked.observed && "Players are ranked and tested on their estimates, so a lucky run counts for less. ",
    unestimated.length > 0 &&
      `As played, for want of an estimate: ${unestimated.map((each) => xt.metrics[each].title).join(", ")}. `,
    like && "A distance is in standard deviations, so from 1 upwards the likeness is loose. ",
    xt.stoppage_time,
  );
  showFootnote(xt.ranking_matrix && `Threat is valued under the matrix ${xt.ranking_matrix}.`);
  const roles =
    like && !asked.position && ` among ${new Intl.ListFormat("en-GB").format(akin.map((role) => `${role}s`))}`;
  showLeaderboard(
    asked,
    filters,
    { ...list, usualBar: seasonBar(asked.scope), used: asked.scope, alsoUsed: like?.held },
    {
      metric: "shortlist",
      columns: [
        ...(like
          ? [{ name: "distance", title: "Distance", places: 2, ascending: true, look: by === "distance" && "main" }]
          : []),
        ...shown.map((metric) => ratingColumn(metric, asked.observed, metric === by)),
        ...(like ? likenessColumns(like) : []),
      ],
      basis: `${roles || ""}, ${asked.observed ? "as played" : "on estimates"}`,
      cautions: [
        like &&
          !like.is_qualified &&
          `${like.player} has too few minutes to be ranked, so much of this profile is chance.`,
        leaguesLeftOut(asked),
      ],
      empty: whyNoOne(asked, list),
      more: [
        "latest_team",
        ...(like ? ["unlike"] : []),
        ...shown.flatMap((metric) => ENDINGS.map((end) => `${metric}_${end}`)),
      ],
      also: {
        judged: asked.observed ? "as played" : "on estimates",
        tests: asked.tests.map((test) => test.words).join("; "),
        ...(like && { like: like.player, like_season: like.name }),
        matrix_id: xt.ranking_matrix,
      },
    },
  );
});
// Here the folded filters are the point of the page.
if (!PHONE.matches) find("[aria-controls=more]").click();
