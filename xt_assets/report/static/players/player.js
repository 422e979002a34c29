"use strict";

function ratingRow(row) {
  const isPlaced = row.percentile !== null;
  return html(
    "div",
    { class: "rating", "data-metric": row.metric },
    html(
      "span",
      { title: row.meaning },
      termLink(row.metric, row.label),
      row.is_lower_better && html("small", {}, " (less is better)"),
    ),
    html("b", { title: intervalWords(row.low, row.high, row.places) }, fixed(row.value, row.places)),
    isPlaced && html("em", {}, row.percentile),
    isPlaced &&
      html(
        "div",
        { class: "track" },
        html("i", { style: `width:${row.percentile}%` }),
        row.estimate_percentile !== null && html("u", { style: `left:${row.estimate_percentile}%` }),
      ),
    html(
      "span",
      { class: "estimate", title: intervalWords(row.estimate_low, row.estimate_high, row.places) },
      fixed(row.estimate, row.places),
    ),
    isPlaced && html("em", { class: "estimate" }, row.estimate_percentile ?? "–"),
  );
}

function ratingList(title, rows) {
  const isPlaced = rows.some((row) => row.percentile !== null);
  const heads = [
    html(title ? "h3" : "span", {}, title),
    html("small", {}, "Rate"),
    isPlaced && html("small", { class: "over-track" }, termLink("percentile", "Percentile")),
    html("small", { class: "over-estimate" }, termLink("estimate", "Estimate")),
  ];
  return html(
    "div",
    { class: isPlaced ? "ratings" : "ratings unplaced" },
    html("div", { class: "heads" }, heads),
    rows.map(ratingRow),
  );
}

function showRatings(season, ratings) {
  const isShown = (row) => xt.profiles[season.role].shown.includes(row.metric);
  const shown = ratings.filter(isShown);
  const placed = shown.filter((row) => row.percentile !== null);
  const bar = `over ${whole(season.min_minutes)} minutes`;
  const among = `Among the season's ${counted(season.peers, season.role)} with ${bar}. High is good.`;
  const pie = placed.length > 2 && season.peers > 1 && pizza(placed);
  const unranked =
    !season.is_qualified && `Percentiles need ${bar}. Rates from fewer are largely chance, so the estimates say more. `;
  // Without a chart beside them, they are two columns.
  const half = pie || PHONE.matches ? shown.length : Math.ceil(shown.length / 2);
  const lists = [shown.slice(0, half), shown.slice(half)];
  show(
    "#profile",
    pie &&
      html(
        "div",
        { class: "panel" },
        figure(
          {
            title: "Percentiles for the role",
            key: pie.key,
            note: `${among} The dashed ring is the median. ${pie.note}`,
          },
          pie.node,
        ),
      ),
    html(
      "div",
      { class: "panel", id: "ratings" },
      html(
        "div",
        { class: "halves" },
        lists.filter((rows) => rows.length).map((rows, at) => ratingList(at ? "" : "Ratings", rows)),
      ),
      html(
        "p",
        { class: "note" },
        unranked || (!pie && `${among} `),
        "A rate is per 90 minutes, or a share of 1. ",
        "An estimate is the rate to expect after this season, from all the player's matches until then. ",
        season.is_qualified && "The diamond is its percentile. ",
        xt.stoppage_time,
      ),
    ),
  );
  const others = [
    ...groups(
      ratings.filter((row) => !isShown(row)),
      "family",
    ),
  ];
  show(
    "#others",
    others.map(([family, rows]) => html("div", { class: "panel" }, ratingList(family, rows))),
  );
  find("#others").parentNode.hidden = !others.length;
}

function showTiles(season) {
  const columns = totalColumns([season], [season], 1);
  const has = (name) => columns.some((column) => column.name === name);
  const expected = { goals: "xg", assists: "xa" };
  const beneath = ({ name }) =>
    has(expected[name])
      ? `from ${fixed(season[expected[name]], 1)} ${xt.metrics[expected[name]].label}`
      : season.minutes >= 90 && `${fixed((90 * season[name]) / season.minutes, 2)} per 90`;
  show(
    "#totals",
    tile("Matches", whole(season.matches), counted(season.starts, "start")),
    tile("Minutes", whole(season.minutes)),
    columns
      .filter(({ name }) => !Object.values(expected).includes(name))
      .map((column) => tile(column.title, cellOf(column, season), beneath(column))),
  );
}

function showFacts(facts, id) {
  const written = ({ title, words, isLearnt }) =>
    words(id) !== null && [`${title} `, html("b", {}, words(id)), isLearnt(id) && " (from kicks)"];
  show("#facts", between(facts.map(written), " · "));
}

/** A section with no rows is left out. */
function showSection(id, options) {
  find(`#${id}`).closest("section").hidden = !options.rows.length;
  if (options.rows.length) showTable(id, options);
  else show(`#${id}`);
}

function showMatches(season, matches, also) {
  const clubs = groups(season.clubs, "team_id");
  const rows = matches.map((row) => ({
    ...row,
    team: clubs.get(row.team_id)[0].team,
    score: [`${row.goals_for}–${row.goals_against}`, row.settled].filter(Boolean).join(", "),
  }));
  const venue = (row) =>
    !season.held[0].is_tournament &&
    row.is_home !== null &&
    html("span", { class: "aside" }, row.is_home ? " (H)" : " (A)");
  const mark = (row) => [
    Boolean(row.sent_off) && html("i", { class: "sent-off", title: "Sent off", role: "img", "aria-label": "Sent off" }),
    !row.started && html("span", { class: "aside" }, "sub "),
  ];
  showSection("matches", {
    columns: [
      { name: "day", title: "Date", look: "unbroken", cell: (row) => matchLink(row.match_id, shortDay(row.day)) },
      ...(clubs.size > 1
        ? [
            {
              name: "team",
              title: "For",
              look: "unbroken",
              cell: (row) => teamLink(row.team_id, row.team, season.ranking),
            },
          ]
        : []),
      {
        name: "opponent",
        title: "Against",
        look: "main",
        cell: (row) => [teamLink(row.opponent_id, row.opponent, season.ranking), venue(row)],
      },
      {
        name: "result",
        title: "Result",
        look: "unbroken",
        cell: (row) => matchLink(row.match_id, html("b", { class: `outcome ${row.result}` }, row.result), row.score),
      },
      { name: "minutes", title: "Mins", places: 0, cell: (row) => [mark(row), whole(row.minutes)] },
      ...totalColumns([season], rows, 2).map((column) => ({
        ...column,
        cell: (row) => html("span", { class: !row[column.name] && "aside" }, cellOf(column, row)),
      })),
    ],
    rows: rows.sort((a, b) => byText(b.day, a.day)),
    more: ["team", "goals_for", "goals_against", "is_home", "started", "match_id"],
    file: `matches-${season.player_id}-${season.ranking}`,
    also,
  });
}

function showSimilar(season, rows, also) {
  const where = (row) =>
    [row.team, row.league !== season.league && leagueName(row.league), row.season !== season.season && row.season]
      .filter(Boolean)
      .join(" · ");
  const clubs = (row) =>
    between(
      row.team_ids.map((id, at) => teamLink(id, row.team.split(" / ")[at], row.ranking)),
      " / ",
    );
  showSection("similar", {
    columns: [
      {
        name: "player",
        title: "Player",
        look: "name",
        cell: (row) => [playerLink(row, row.ranking), html("small", {}, where(row))],
      },
      {
        name: "team",
        title: "Team",
        look: "roomy",
        cell: (row) => [clubs(row), row.season !== season.season && ` ${row.season}`],
      },
      ...(rows.some((row) => row.age)
        ? [{ name: "age", title: season.is_age_exact ? "Age" : "Listed age", places: 0 }]
        : []),
      { name: "distance", title: "Distance", places: 2, ascending: true },
      { name: "alike", title: "Alike in", look: "roomy likeness" },
      { name: "unlike", title: "Differs in", look: "roomy likeness" },
      { title: "", look: "onward", cell: (row) => html("a", { href: compareAddress([season, row]) }, "Compare") },
    ],
    rows,
    caption:
      "By how they play, over the role's ratings. A distance is in standard deviations, so from 1 upwards the likeness is loose.",
    more: ["league", "season", "role"],
    file: `similar-${season.player_id}-${season.ranking}`,
    also: { like: also.player, like_season: also.season },
    paging: false,
  });
}

function showSeasons(season, seasons) {
  const named = (row) => playerLink(row, row.ranking, row.name);
  const shared = {
    also: { player: season.player, matrix_id: xt.ranking_matrix },
    paging: false,
    rowLook: (row) => row.ranking === season.ranking && "shown",
  };
  const clubs = seasons.flatMap((each) => each.clubs.toReversed().map((club) => ({ ...each, ...club })));
  showTable("clubs", {
    columns: [
      { name: "name", title: "Season", look: "name", cell: named },
      { name: "team", title: "Team", look: "main", cell: (row) => teamLink(row.team_id, row.team, row.ranking) },
      { ...LEAGUE, cell: (row) => tableLink(row.league, row.ranking) },
      ...PLAYING_TIME,
      ...totalColumns([season], clubs, 1),
    ],
    rows: clubs,
    caption: partlyHeld(
      unique(clubs.filter((club) => club.ranking !== season.ranking).map((club) => heldOf(club.league, club.ranking))),
    ),
    file: `clubs-${season.player_id}`,
    ...shared,
  });
  const rows = seasons.map((row) => ({
    ...row,
    ...Object.fromEntries(row.trend.map((each) => [each.metric, each.value])),
  }));
  const headline = xt.profiles[season.role].headline.filter((name) => rows.some((row) => name in row));
  showSection("career", {
    columns: [
      { name: "name", title: "Season", look: "name", cell: named },
      { name: "minutes", title: "Mins", places: 0 },
      ...headline.map(metricColumn),
    ],
    rows: seasons.length > 1 ? rows : [],
    file: `seasons-${season.player_id}`,
    ...shared,
  });
}

function showPassing(season, thirds, also) {
  const columns = [
    { name: "passes", title: "Passes", places: 0 },
    { name: "completed_per100", title: "Completed %", places: 1 },
    {
      name: "expected_per100",
      title: "Expected %",
      places: 1,
      meaning: "What an average player would complete from the same attempts.",
    },
    { name: "completed_over_expected_per100", title: "Difference", places: 1, plus: true },
  ];
  showSection("passing", {
    columns: [
      {
        name: "third",
        title: "From",
        look: "unbroken",
        cell: (row) => (row.third === "all" ? "Whole pitch" : capital(row.third)),
      },
      ...columns.filter(({ name }) => thirds.some((row) => row[name] !== null)),
    ],
    rows: thirds,
    rowLook: (row) => row.third === "all" && "shown",
    file: `passing-${season.player_id}-${season.ranking}`,
    also,
    paging: false,
  });
}

start(async () => {
  const id = Number(state.get("id") || NaN);
  const seasons = await loadCareer(id);
  if (!seasons.length) {
    showTitle("Player profile");
    show(".subject");
    show("#facts");
    throw new Absent(NO_SUCH_PLAYER);
  }
  const ranking = choose(
    "season",
    seasons.map((each) => [each.ranking, each.name]),
    mainSeason(seasons).ranking,
  );
  const season = seasons.find((each) => each.ranking === ranking);
  checkSeason(state.get("season"), season);
  pin({ season: ranking });
  const leagues = unique(season.clubs.map((club) => club.league));
  const [{ ratings, passing, verdict }, similar, facts, ...played] = await Promise.all([
    loadRatings(season),
    loadSimilar(season),
    loadFacts(season.season),
    ...leagues.map((league) => loadOwn(`played/${league}/${season.season}`, id)),
  ]);
  showCareerBasis(seasons, [...season.held, ...similar.map((row) => heldOf(row.league, row.season))]);
  showTitle(season.player);
  const competitions = [
    between(
      leagues.map((league) => tableLink(league, ranking)),
      " and ",
    ),
    ` ${season.season}`,
  ];
  show(".subject", between([roleName(season), clubLinks(season), competitions, ageName(season)], " · "));
  showFacts(facts, id);
  find("#shortlist").href = address("shortlist", { like: id, like_season: ranking });
  find("#compare").href = compareAddress([season]);
  const partly = partlyHeld(leagues.map((league) => heldOf(league, ranking)));
  show("#partly", `Not every match is held. ${partly}`).hidden = !partly;
  show("#verdict", verdict).hidden = !verdict;

  const also = { player: season.player, season: season.name };
  showTiles(season);
  showRatings(season, ratings);
  const maps = playerMaps(season.role, played);
  show("#maps", maps).parentNode.hidden = !maps.length;
  showMatches(
    season,
    played.flatMap((each) => each.matches),
    also,
  );
  showSimilar(season, similar, also);
  showSeasons(season, seasons);
  showPassing(season, passing, also);
});
