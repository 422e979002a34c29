"use strict";
// The opposition report.

const KINDS = {
  corner: "Corners",
  free_kick: "Free kicks into the box",
  direct_free_kick: "Direct free kicks",
  throw_in: "Long throws",
  penalty: "Penalties",
};
const MOST_NAMED = 5;

const number = (name, title, places = 0, more = {}) => ({ name, title, places, ...more });
const panel = (...children) => (children.flat().some(Boolean) ? html("div", { class: "panel" }, children) : null);
const columns = (...panels) => (panels.some(Boolean) ? html("div", { class: "columns" }, panels) : null);
const section = (title, ...children) =>
  children.some(Boolean) ? html("section", {}, html("h2", {}, title), children) : null;
const resultMark = (result) => html("span", { class: `result ${result}` }, result);

/** A heading and a table, without the columns that no row fills. With no rows, nothing. */
function listed(id, title, rows, wanted, more = {}) {
  if (!rows?.length) return [];
  const held = wanted.filter((column) => column && (!column.name || rows.some((row) => row[column.name] != null)));
  return [
    title && html("h3", {}, title),
    showTable(html("div", { id }), { columns: held, rows, paging: false, ...more }),
  ];
}

/** The season that the address means, and the team's others. An id is only the provider's own, so may be two teams'. */
function findSeasons(teams) {
  const known = teams
    .filter((each) => String(each.team_id) === state.get("id"))
    .map((each) => ({ ...each, ranking: rankingOf(each.league, each.season) }));
  if (!known.length)
    throw new Absent(
      state.get("id") ? "No such team is held here." : "Find a team in the search box, or choose one under Teams.",
    );
  const narrowed = (rows, name, ...keys) => {
    const fitting = rows.filter((each) => keys.some((key) => each[key] === state.get(name)));
    return fitting.length ? fitting : rows;
  };
  const [chosen] = narrowed(narrowed(narrowed(known, "source", "source"), "season", "ranking"), "league", "league");
  return [chosen, known.filter((each) => each.source === chosen.source)];
}

function offerSeasons(chosen, seasons) {
  const select = show(
    "#seasons",
    seasons.map((each, at) =>
      html("option", { value: at, selected: each === chosen }, `${leagueName(each.league)} ${each.season}`),
    ),
  );
  select.hidden = seasons.length < 2;
  select.onchange = () => {
    const { ranking, league } = seasons[select.value];
    change({ season: ranking, league: seasons.filter((each) => each.ranking === ranking).length > 1 ? league : "" });
  };
}

/** All that the panels need to know beside the report itself. */
function contextOf(chosen, declared, reported) {
  const held = xt.held.find(
    (each) => each.source === chosen.source && each.league === chosen.league && each.season === chosen.season,
  );
  const source = held.has_events ? "" : chosen.source;
  const player = (row, text) => (held.has_events ? playerLink(row, chosen.ranking, text) : (text ?? row.player));
  return {
    ...declared,
    held,
    noun: held.is_tournament ? "tournament" : "league",
    file: fileName(`${chosen.team} ${chosen.season}`),
    player,
    playerColumn: { name: "player", title: "Player", look: "name", cell: (row) => player(row) },
    // The next opponent may have no match held yet.
    opponent: (row) =>
      reported[row.opponent_id] ? teamLink(row.opponent_id, row.opponent, chosen.ranking, { source }) : row.opponent,
    match: (row, ...text) => row.page_id && matchLink(row.page_id, text),
  };
}

function figuresOf(view, group, { figures, groups: titles, noun }, title = titles[group]) {
  const rows = view.figures.filter((row) => row.group === group).map((row) => ({ ...row, ...figures[row.figure] }));
  const shown = (name) => (row) => fixed(row[name], row.decimals) + (row[name] === null ? "" : row.unit);
  const track = (row) => {
    if (row.rank === null) return "";
    const share = (row.teams - row.rank) / (row.teams - 1 || 1);
    const look = share > 0.25 && share < 0.75 ? "" : row.is_style ? "style" : share > 0.5 ? "good" : "bad";
    return html(
      "div",
      { class: "track", title: `${ordinal(row.rank)} of ${row.teams}` },
      html("i", { class: look, style: `left:${100 * share}%` }),
    );
  };
  const isRanked = rows.some((row) => row.rank !== null);
  const meanings = rows
    .map((row) => row.meaning)
    .filter(Boolean)
    .join(" ");
  const table = listed(
    group,
    title,
    rows,
    [
      { title: "Per match", cell: (row) => row.label },
      { title: "Team", look: "number main", cell: shown("value") },
      rows.some((row) => row.league_average !== null) && {
        title: noun === "league" ? "League" : "All",
        look: "number",
        cell: shown("league_average"),
      },
      isRanked && { title: "Rank", look: "number", cell: (row) => (row.rank === null ? "–" : ordinal(row.rank)) },
      isRanked && { title: "", look: "place", cell: track },
    ],
    { rowLook: (row) => row.is_unusual && "unusual" },
  );
  return [...table, meanings && html("p", { class: "note" }, meanings)];
}

function headlines(view, context) {
  const [[record], [next]] = [view.record, view.next];
  const named = (name) => view.figures.find((each) => each.figure === name);
  const rankOf = (name) => named(name).rank && ordinal(named(name).rank);
  const ranked = (name, label) =>
    Number.isFinite(named(name)?.value) &&
    tile(label, fixed(named(name).value, 2), rankOf(name) && `${rankOf(name)} of ${named(name).teams}`);
  const chances = next && next.win !== null && `Win ${percent(next.win)}, draw ${percent(next.draw)}`;
  return html(
    "div",
    { class: "tiles" },
    tile(
      "W–D–L",
      `${record.won}–${record.drawn}–${record.lost}`,
      [record.points !== null && counted(record.points, "point"), record.position && ordinal(record.position)]
        .filter(Boolean)
        .join(", "),
    ),
    tile(
      "Goals",
      `${record.goals}–${record.goals_against}`,
      rankOf("goals") ? `${rankOf("goals")} for, ${rankOf("goals_against")} against` : "For and against",
    ),
    record.form &&
      tile(
        "Form",
        [...record.form].map(resultMark),
        record.form.includes("?") ? "? is a match not in your data" : "Latest on the right",
      ),
    ranked("xg", "xG a match"),
    ranked("xg_against", "xG against"),
    next &&
      fill(
        tile("Next", context.opponent(next), [
          [capital(next.venue), shortDay(next.day)].filter(Boolean).join(", "),
          chances && [html("br"), chances],
        ]),
        { class: "tile next" },
        [],
      ),
  );
}

function traits(view) {
  const said = view.traits.map(({ sentence }) => {
    const [, habit, proof] = /^(.*?:)(.*)$/s.exec(sentence);
    return html("li", {}, html("b", {}, habit), proof);
  });
  return (
    said.length > 0 && [
      html("h3", {}, "What stands out"),
      html("ul", { class: "traits" }, said),
      html(
        "p",
        { class: "note" },
        "Only differences too large to be match-to-match noise. The tables have these figures in bold.",
      ),
    ]
  );
}

function throughWhom(view, context) {
  const leaders = (name, title) => {
    const rows = view.players
      .filter((row) => row[name] > 0)
      .sort((a, b) => b[name] - a[name])
      .slice(0, MOST_NAMED);
    return listed(name, title, rows, [
      { ...context.playerColumn, name: null },
      { title: "Share", look: "number", cell: (row) => percent(row[name]) },
      { ...bars(rows, name), look: "place" },
    ]);
  };
  const pair = (row) => [
    context.player({ player_id: row.passer_id, player: row.passer }),
    " to ",
    context.player({ player_id: row.receiver_id, player: row.receiver }),
  ];
  const pairs = view.pairs?.map((row) => ({ ...row, threat: row.xt + row.cross_xt }));
  return {
    forward: leaders("progression_share", "Who moves the ball forward"),
    threat: leaders("xt_share", "Who creates the threat"),
    pairs: listed("pairs", "The most dangerous pairs", pairs, [
      { title: "Pass", cell: pair },
      number("passes", "Passes"),
      number("threat", "xT with crosses", 2),
    ]),
  };
}

function setPieces(view, context) {
  const outcome = [number("shots", "Shots"), number("goals", "Goals"), number("xg", "xG", 1)];
  const totals = (side, title) =>
    listed(
      `set-pieces-${side}`,
      title,
      view["set-pieces"]?.filter((row) => row.side === side),
      [{ title: "Kind", cell: (row) => KINDS[row.kind] }, number("taken", "Taken"), ...outcome],
    );
  const taker = (row) =>
    html("div", {}, context.player(row), ` ${row.taken}`, row.from_left ? ` (${row.from_left} from the left)` : "");
  const takers = [...groups(view.takers ?? [], "kind")].map(([kind, rows]) => ({ kind, rows }));
  const targets = listed("targets", "Targets", view.targets, [
    context.playerColumn,
    number("first_contacts", "First to the ball", 0, { meaning: "Deliveries into the box that reached this player" }),
    outcome[0],
    number("headers", "Headed"),
    ...outcome.slice(1),
  ]);
  const [created, conceded] = [
    ["for", "Taking them"],
    ["against", "Defending them"],
  ].map(([side, title]) => panel(totals(side, title), cornerMap(view.corners ?? [], side, context.noun)));
  return section(
    "Set pieces",
    columns(
      panel(figuresOf(view, "set_pieces", context, "")),
      panel(
        listed("takers", "Takers", takers, [
          { title: "Kind", cell: (row) => KINDS[row.kind] },
          { title: "Who, and how many", cell: ({ rows }) => rows.map(taker) },
        ]),
      ),
    ),
    view.if_empty["set-pieces"] && html("p", { class: "note" }, view.if_empty["set-pieces"]),
    columns(created, conceded),
    panel(targets),
  );
}

function squad(view, context) {
  const eleven = panel(elevenPitch(view.eleven, view.surnames, context.player));
  const players = panel(
    listed(
      "players",
      "",
      view.players,
      [
        context.playerColumn,
        { name: "role", title: "Role", look: "roomy unbroken", cell: (row) => capital(row.role) },
        ...["starts", "minutes", "shots", "goals", "assists"].map((name) => number(name, capital(name))),
        number("xg", "xG", 1),
        number("set_piece_xg", "Set-piece xG", 1),
        number("xa", "xA", 1),
        number("xt", "xT", 1),
      ],
      { file: `${context.file}-players`, more: ["player_id"] },
    ),
  );
  return section(
    "Players",
    view.if_empty.eleven && html("p", { class: "note" }, view.if_empty.eleven),
    eleven && players ? html("div", { class: "columns eleven" }, eleven, players) : players,
  );
}

function matchList(view, context) {
  const score = (row) => {
    const text = [
      resultMark(row.result),
      [`${row.goals}–${row.goals_against}`, row.settled].filter(Boolean).join(", "),
    ];
    return context.match(row, text) || text;
  };
  const rows = view.matches.map((row) => ({
    ...row,
    possession: row.possession_share == null ? null : 100 * row.possession_share,
  }));
  return section(
    "Matches",
    panel(
      listed(
        "matches",
        "",
        rows,
        [
          { name: "day", title: "Date", look: "unbroken", cell: (row) => shortDay(row.day) },
          {
            name: "opponent",
            title: "Opponent",
            look: "name",
            cell: (row) => [context.opponent(row), row.venue && html("small", {}, capital(row.venue))],
          },
          { name: "venue", title: "Venue", look: "roomy", cell: (row) => capital(row.venue) },
          { name: "result", title: "Result", look: "unbroken", cell: score },
          number("xg", "xG", 2),
          number("xg_against", "xG against", 2),
          number("xt", "xT", 2),
          number("xt_conceded", "xT against", 2),
          number("possession", "Possession %"),
          number("ppda", "PPDA", 1, { ascending: true }),
        ],
        { file: `${context.file}-matches`, more: ["goals", "goals_against", "match_id"] },
      ),
    ),
  );
}

find("#print").addEventListener("click", () => print());

start(async () => {
  const { teams = [], ...declared } = await load("team/all");
  showTitle("Team");
  const [chosen, seasons] = findSeasons(teams);
  const reports = await loadPacked(`team/${chosen.source}-${chosen.league}-${chosen.season}`);
  const views = reports.teams[chosen.team_id];
  const lasts = Object.keys(views).filter(Number).reverse();
  const last = chooseTab("last", [["", "Season"], ...lasts.map((count) => [count, `Last ${count}`])]);
  const view = unpacked(views[last || 0]);
  const context = contextOf(chosen, declared, reports.teams);
  const matches = counted(view.matches.length, "match", "matches");

  showTitle(chosen.team);
  show(
    ".subject",
    tableLink(chosen.league, chosen.ranking, `${leagueName(chosen.league)} ${chosen.season}`),
    ` · ${last ? `last ${matches}` : matches}`,
  );
  offerSeasons(chosen, seasons);
  showBasis([{ covers: view.covers, credit: reports.credit }]);
  showFootnote(
    view.figures.some((row) => row.rank) &&
      `Ranks are among ${last ? `each team's last ${last}` : "the teams"}; 1st is the best, or for a matter of style the most, and for PPDA the hardest press. The ${context.noun}'s average is the whole season's.`,
    reports.matrix_id && `xT is under the matrix ${reports.matrix_id}.`,
  );

  const figures = (group, title) => figuresOf(view, group, context, title);
  const map = (kind) => view.zones && threatMap(view.zones, kind, context.noun);
  const height = view.figures.find((row) => row.figure === "defensive_height" && row.value !== null);
  const whom = throughWhom(view, context);
  show(
    "#report",
    view.cautions.length > 0 && html("p", { class: "notice" }, view.cautions.join(" ")),
    headlines(view, context),
    view.notes.length > 0 && html("p", { class: "note" }, view.notes.join(" ")),
    !view.traits.length && view.if_no_traits && html("p", { class: "note" }, view.if_no_traits),
    columns(panel(traits(view)), panel(formChart(view.matches, context.match, !view.traits.length))),
    columns(panel(rollingChart(view.rolling, declared.rolling))),
    matchday(view, context),
    section(
      "Attack and defence",
      columns(panel(map("created"), figures("attack")), panel(map("conceded"), figures("defence"))),
    ),
    section("Build-up", columns(panel(figures("build_up", ""), whom.pairs), panel(whom.forward, whom.threat))),
    section(
      "Pressing",
      columns(panel(figures("pressing", "")), panel(height && heightPitch(height, context.noun))),
      pressurePanels(view, context),
    ),
    setPieces(view, context),
    columns(
      ...[true, false].map((isOwn) =>
        panel(setPieceMap(unpacked(reports.set_piece_shots), view.matches, chosen.team_id, isOwn)),
      ),
    ),
    squad(view, context),
    clipList(view, context),
    matchList(view, context),
  );
});
