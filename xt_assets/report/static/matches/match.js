"use strict";
// A match's page. A panel is left out if the match has nothing to put in it.

// A whole pitch needs larger circles than a half.
const SHOT_SCALE = 2;
const RESULTS = {
  goal: "goal",
  saved: "saved",
  blocked: "blocked",
  off_target: "off target",
  post: "hit the woodwork",
};

/** The page's own figures, with the ways of naming its teams and players. */
function openMatch() {
  const own = ownData();
  const { match } = own;
  const held = xt.held.find(
    (each) => each.league === match.league && each.season === match.season && each.source === match.source,
  );
  if (!held) throw new Absent("This match is no longer held.");
  const season = held.ranking;
  const names = new Map(own.players?.map((each) => [each.player_id, each.player]));
  const nameOf = (row) => row.player ?? names.get(row.player_id) ?? "Unknown";
  return {
    ...own,
    held,
    season,
    nameOf,
    // Only a player with events has a profile.
    named: (row) => (names.has(row.player_id) ? playerLink(row, season, nameOf(row)) : nameOf(row)),
    teamLink: (side) =>
      teamLink(match[`${side}_team_id`], match[`${side}_team`], season, {
        source: match.has_events ? "" : match.source,
      }),
    teamsKey: (shape) => SIDES.map((side) => [COLOURS[side], match[`${side}_team`], shape]),
  };
}

/** Draws each team's shots under its name, so the home team's are on the left. */
function shotMap(own, words = { id: "shots", title: "Shots" }) {
  const pitch = makePitch("Both teams’ shots");
  const turned = (shot) => ({ ...shot, start_x: LENGTH - shot.start_x, start_y: WIDTH - shot.start_y });
  const shots = own.shots.filter((shot) => shot.size).map((shot) => (shot.side === "home" ? turned(shot) : shot));
  const scorers = [];
  for (const shot of shots) {
    const tip = [
      `${own.nameOf(shot)} ${atMinute(shot)}: ${RESULTS[shot.result]}`,
      shot.situation === "penalty" && "penalty",
      shot.body_part === "head" && "header",
      shot.xg !== null && `${fixed(shot.xg, 2)} xG`,
    ];
    const mark = pitch.shot(shot, SHOT_SCALE, COLOURS[shot.side], tip.filter(Boolean).join(", "));
    mark.dataset.watch = shot.action_no;
    offerFrame(own, shot, mark, tip.filter(Boolean).join(", "));
    pitch.over.append(mark);
    if (shot.is_goal)
      scorers.push({ x: shot.start_x, y: shot.start_y, radius: mark.r.baseVal.value, text: shot.label });
  }
  pitch.over.append(...pitch.labels(scorers));
  const unseen = own.shots.filter((shot) => shot.result === "own_goal").map((shot) => shot.label);
  const key = [...own.teamsKey("ring"), scorers.length > 0 && [COLOURS.muted, "Goal", "dot"]];
  let note = `A larger circle is a better chance. ${own.match.home_team} shoot to the left.`;
  if (own.frames?.length) note += " Choose a shot to see the players around it.";
  if (unseen.length) note += ` Not drawn: ${unseen.join(", ")}.`;
  const saved = SIDES.map((side) => {
    const taken = own.shots.filter((shot) => shot.side === side && shot.result !== "own_goal");
    const worth = taken.some((shot) => shot.xg !== null) ? `, ${fixed(total(taken, "xg"), 2)} xG` : "";
    return `${own.match[`${side}_team`]}: ${counted(taken.length, "shot")}${worth}.`;
  }).join(" ");
  return shots.length > 0 && chartPanel({ ...words, key, note, saved }, pitch.nodes[0]);
}

function playersPanel(own, side) {
  const { match } = own;
  const rows = own.players.filter((row) => row.team_id === match[`${side}_team_id`]);
  const changes = (row) =>
    [row.on_minute && `on ${row.on_minute}′`, row.off_minute && `off ${row.off_minute}′`].filter(Boolean).join(", ");
  const count = (name) => ({ ...metricColumn(name), places: 0, cell: (row) => row[name] || "" });
  const rating = (name) => ({ ...metricColumn(name), places: 2 });
  const ratings = [
    { ...rating("goals_added"), plus: true, look: "main" },
    ...["xt", "xg", "xa"].map(rating),
    ...["goals", "assists", "shots", "key_passes"].map(count),
    ...["pass_xt", "carry_xt", "cross_xt", "xg_chain"].map(rating),
  ];
  const table = showTable(html("div", { id: side }), {
    columns: [
      {
        name: "player",
        title: "Player",
        look: "name",
        cell: (row) => [
          watchPlayerButton(row),
          row.shirt_number && html("span", { class: "shirt-number" }, row.shirt_number),
          own.named(row),
          changes(row) && html("span", { class: "changes" }, changes(row)),
        ],
      },
      { name: "minutes", title: "Mins", places: 0 },
      ...ratings.filter(({ name }) => own.players.some((row) => row[name] !== null)),
    ],
    rows,
    file: `match-${match.page_id}-${side}`,
    more: ["take_on_xt", "received_xt", "player_id"],
    also: { team: match[`${side}_team`], matrix_id: match.matrix_id },
    paging: false,
  });
  const formation = elevenOf(own, side, 1)?.formation;
  const heading = [
    fill(own.teamLink(side), { class: side }, []),
    formation && html("span", { class: "formation" }, formation),
  ];
  return rows.length > 0 && html("section", { class: "panel" }, html("h3", {}, heading), table);
}

start(() => {
  const own = openMatch();
  const { match } = own;
  const [hasXg, hasXt] = [own.shots.some((shot) => shot.xg !== null), own.minutes?.length > 0];
  showBasis([own.held], "One match of");
  showFootnote(
    `Match ${match.provider_match_id ?? match.page_id}.`,
    match.matrix_id && `xT is under the matrix ${match.matrix_id}.`,
  );
  showScoreboard(own);
  showVideoPanel(own);
  show(
    "#content",
    match.flag && html("p", { class: "notice" }, `Caution: ${match.flag}`),
    html("div", { class: "columns overview" }, sideBySide(own), shotMap(own)),
    hasXt && momentumFigure(own),
    (hasXg || hasXt) && html("div", { class: "columns" }, hasXg && xgFigure(own), hasXt && xtFigure(own)),
    match.has_events
      ? [
          chainSections(own),
          phaseSection(own),
          own.players.length > 0 && [html("h2", {}, "The players"), SIDES.map((side) => playersPanel(own, side))],
        ]
      : html(
          "p",
          { class: "note" },
          "Understat has this match’s shots and no other events, so there is no xT, momentum, move or passing network.",
        ),
  );
});
