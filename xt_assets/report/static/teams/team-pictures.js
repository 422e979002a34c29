"use strict";
// The charts and pitches of an opposition report.

const percent = (share) => (Number.isFinite(share) ? `${whole(100 * share)}%` : "–");
const pitchText = (pitch, x, y, size, text, more = {}) =>
  svg("text", { x: pitch.point(x, y)[0], y: pitch.point(x, y)[1], "font-size": size, ...more }, text);

/** xG for above the line and xG against below it, for each match. `link` gives a match's link, if it has a page. */
function formChart(matches, link, wide) {
  const played = matches.filter((match) => match.xg !== null).reverse();
  if (played.length < 2) return null;
  const most = Math.ceil(Math.max(1, ...played.flatMap((match) => [match.xg, match.xg_against])));
  const every = Math.ceil(played.length / (PHONE.matches ? 4 : 6));
  const chart = makeChart("xG for and against in each match", {
    x: {
      range: [-0.6, played.length - 0.4],
      ticks: played.map((match, at) => [at, shortDay(match.day)]).filter(([at]) => at % every === 0),
    },
    y: {
      range: [-most, most],
      ticks: roundTicks([-most, most], 6).map(([value, text]) => [value, text.replace("−", "")]),
    },
    margins: { left: 26 },
    wide,
  });
  const width = Math.min(0.72 * (chart.x(1) - chart.x(0)), 40);
  const bar = (at, value, colour) =>
    svg("rect", {
      x: chart.x(at) - width / 2,
      width,
      y: Math.min(chart.y(0), chart.y(value)),
      height: Math.abs(chart.y(value) - chart.y(0)),
      fill: colour,
      "fill-opacity": 0.8,
    });
  chart.add(
    played.map((match, at) => {
      const said = `${match.goals}–${match.goals_against}${match.settled ? ` (${match.settled})` : ""} against ${match.opponent}, ${dayName(match.day)}. xG ${fixed(match.xg, 2)} to ${fixed(match.xg_against, 2)}`;
      const marks = [tooltip(said), bar(at, match.xg, COLOURS.home), bar(at, -match.xg_against, COLOURS.away)];
      return link(match) ? svgLink(link(match), marks) : svg("g", {}, marks);
    }),
  );
  return figure(
    {
      title: "xG in each match",
      key: [
        [COLOURS.home, "For"],
        [COLOURS.away, "Against"],
      ],
    },
    chart.node,
  );
}

/** Draws the zones where a team has `created` or `conceded` threat. Both maps share one scale of shades. */
function threatMap(chart, kind, noun) {
  const title = kind === "created" ? "Where they create threat" : "Where they concede it";
  const pitch = makePitch(title);
  const isGood = (zone) => (chart.has_league ? zone.shade > 0 : kind === "created");
  pitch.shade(chart[kind], {
    share: (zone) => (0.85 * Math.abs(zone.shade)) / chart.reach,
    colour: (zone) => (isGood(zone) ? COLOURS.home : COLOURS.away),
  });
  const size = PHONE.matches ? 3.6 : 3;
  for (const { x0, x1, y0, y1, label } of chart[kind]) {
    const lines = label.split("\n");
    const top = (y0 + y1) / 2 + 0.6 * size * (lines.length - 1);
    pitch.over.append(...lines.map((line, at) => pitchText(pitch, (x0 + x1) / 2, top - 1.2 * size * at, size, line)));
  }
  const key = chart.has_league && [
    [COLOURS.home, `Better than the ${noun}`],
    [COLOURS.away, "Worse"],
  ];
  const against = chart.has_league ? `, and how that compares with the ${noun}'s average team` : "";
  const note =
    kind === "created"
      ? `They attack left to right. Numbers are open-play xT per 90 with crosses, by where the move began${against}.`
      : "Their own goal is on the left, and their left flank is at the top. The scale of shades is the same.";
  return figure({ title, key, note }, pitch.nodes[0]);
}

function heightPitch(height, noun) {
  const title = "Where they defend";
  const pitch = makePitch(title);
  pitch.shade([{ x0: 0, x1: height.value, y0: 0, y1: WIDTH }], { share: () => 0.15 });
  const line = (x, stroke, more) =>
    svg("path", { d: `M${pitch.point(x, 0)}L${pitch.point(x, WIDTH)}`, stroke, "stroke-width": 0.5, ...more });
  const hasLeague = height.league_average !== null;
  fill(pitch.over, {}, [
    hasLeague && line(height.league_average, COLOURS.muted, { "stroke-dasharray": "1.5 1" }),
    line(height.value, COLOURS.accent),
  ]);
  const key = [
    [COLOURS.accent, `This team, ${fixed(height.value, 1)} m`, "line"],
    hasLeague && [COLOURS.muted, `The ${noun}, ${fixed(height.league_average, 1)} m`, "dashed"],
  ];
  return figure(
    {
      title,
      key,
      note: "The average distance from their own goal of their tackles, interceptions, blocks, clearances and fouls in open play.",
    },
    pitch.nodes[0],
  );
}

// Where each zone's circle is drawn, for a corner from the left.
const CORNER_SPOTS = {
  short: [97, 60.5],
  "near post": [98.5, 45.5],
  centre: [97, 34],
  "far post": [98.5, 22.5],
  "outside the box": [82.5, 34],
};

function cornerMap(corners, side, noun) {
  const own = corners.filter((zone) => zone.side === side);
  if (!own.length) return null;
  const title = side === "for" ? "Where their corners go" : "Where corners against them go";
  const pitch = makePitch(title, true, 76);
  const colour = side === "for" ? COLOURS.home : COLOURS.away;
  fill(pitch.over, {}, [
    svg("circle", { ...pitch.circle(LENGTH, WIDTH, 0.9), fill: COLOURS.ink }),
    own.map((zone) => {
      const [x, y] = CORNER_SPOTS[zone.zone];
      const usual = zone.league_share === null ? "" : `, against the ${noun}'s ${percent(zone.league_share)}`;
      const size = (share) => Math.min(7.6 * Math.sqrt(share), 6.4);
      const beneath = x - Math.max(size(zone.share), size(zone.league_share), 1.2) - 1.5;
      return svg(
        "g",
        {},
        tooltip(
          `${counted(zone.taken, "corner")}, ${percent(zone.share)}${usual}. ${counted(zone.shots, "shot")}, ${counted(zone.goals, "goal")}, ${fixed(zone.xg, 1)} xG`,
        ),
        svg("circle", { ...pitch.circle(x, y, size(zone.share)), fill: colour, "fill-opacity": 0.45 }),
        usual &&
          svg("circle", {
            ...pitch.circle(x, y, size(zone.league_share)),
            fill: "none",
            stroke: COLOURS.muted,
            "stroke-width": 0.18,
          }),
        pitchText(pitch, x, zone.share < 0.06 ? y - 4 : y, 2.2, percent(zone.share), { "font-weight": 700 }),
        pitchText(pitch, beneath, y, PHONE.matches ? 2.1 : 1.8, capital(zone.zone), { class: "halo" }),
      );
    }),
  ]);
  const key = [
    [colour, `Share of ${counted(total(own, "taken"), "corner")}`, "dot"],
    own[0].league_share !== null && [COLOURS.muted, `The ${noun}'s`, "ring"],
  ];
  return figure(
    { title, key, note: "Those whose end is recorded, drawn as if all came from the left." },
    pitch.nodes[0],
  );
}

function elevenPitch(eleven, surnames, link) {
  if (!eleven?.length) return null;
  const pitch = makePitch("The usual eleven", true);
  const abreast = groups(eleven, "x");
  fill(
    pitch.over,
    {},
    eleven.map((player, at) => {
      const line = abreast.get(player.x);
      const room = Math.min(
        line.length > 1 ? Math.abs(line[1].y - line[0].y) - 1 : 40,
        2 * Math.min(player.y, WIDTH - player.y) + 3,
      );
      const words = surnames[at].length > 11 ? surnames[at].split(/(?<=-)| (?=\S+$)/).slice(0, 3) : [surnames[at]];
      const size = Math.min(2.7, room / (0.56 * Math.max(...words.map((word) => word.length))));
      return svgLink(
        link(player),
        tooltip(
          `${player.player}, ${player.shirt_number ? `number ${player.shirt_number}, ` : ""}${counted(player.starts, "start")}`,
        ),
        svg("circle", { ...pitch.circle(player.x + 2, player.y, 2.9), fill: COLOURS.accent }),
        pitchText(pitch, player.x + 2, player.y, 2.8, player.starts, { fill: COLOURS.paper, "font-weight": 700 }),
        words.map((word, row) => pitchText(pitch, player.x - 3 - 2.9 * row, player.y, size, word, { class: "halo" })),
      );
    }),
  );
  return figure({ title: "The usual eleven", note: "With their starts." }, pitch.nodes[0]);
}

/** xG for and against, each as the average of the last few matches. */
function rollingChart(rolling, window) {
  if (rolling.length < 3) return null;
  const [last, every] = [rolling.length - 1, Math.ceil(rolling.length / (PHONE.matches ? 4 : 6))];
  const chart = makeChart("Rolling xG", {
    x: {
      range: [0, last],
      ticks: rolling.map((row, at) => [at, shortDay(row.day)]).filter(([at]) => (last - at) % every === 0),
    },
    y: { range: [0, 1.1 * Math.max(0.1, ...rolling.flatMap((row) => [row.xg, row.xg_against]))] },
    margins: { right: 24 },
    wide: true,
  });
  const lines = [
    ["xg", COLOURS.home, "For"],
    ["xg_against", COLOURS.away, "Against"],
  ];
  chart.add(
    lines.map(([name, colour]) =>
      chart.line(
        rolling.map((row, at) => [at, row[name]]),
        colour,
      ),
    ),
  );
  const key = lines.map(([name, colour, label]) => [colour, `${label}, now ${fixed(rolling[last][name], 2)}`, "line"]);
  return figure(
    { title: "Rolling xG", key, note: `Per match, over the last ${window}. Penalties are included.` },
    chart.node,
  );
}

/** The shots from set pieces in these matches: the team's own, or those against it. */
function setPieceMap(all, matches, teamId, isOwn) {
  const ids = new Set(matches.map((match) => match.match_id));
  const shots = all.filter((shot) => ids.has(shot.match_id) && (shot.team_id === teamId) === isOwn);
  if (!shots.length) return null;
  const title = isOwn ? "Their shots from set pieces" : "Set-piece shots against them";
  const pitch = makePitch(title, true, 66);
  const colour = (shot) => (shot.is_corner ? COLOURS.home : COLOURS.away);
  const drawn = shots.filter((shot) => shot.start_x >= 66);
  pitch.over.append(
    ...drawn.map((shot) =>
      pitch.shot({ ...shot, size: shot.xg ?? 0.08 }, 0.8, colour(shot), `${fixed(shot.xg, 2)} xG`),
    ),
  );
  const key = [
    [COLOURS.home, "From a corner", "ring"],
    [COLOURS.away, "From a free kick or a throw-in", "ring"],
    [COLOURS.muted, "Goal", "dot"],
  ];
  const worth = shots.some((shot) => shot.xg !== null) ? `, worth ${fixed(total(shots, "xg"), 1)} xG` : "";
  const note = `${counted(total(shots, "is_goal"), "goal")} from ${counted(shots.length, "shot")}${worth}. A larger circle is a better chance. Penalties are left out.`;
  return figure({ title, key, note }, pitch.nodes[0]);
}
