"use strict";

const MOST_COMPARED = 4;
const VIEWS = [
  ["", "Role's ratings"],
  ["estimate", "Estimates"],
  ["all", "Every rating"],
];
let sides = [];

const isSame = (one, other) => one.player_id === other.player_id && one.ranking === other.ranking;
const inAddress = (chosen) => ({
  id: chosen.map((each) => each.player_id),
  season: chosen.map((each) => each.ranking),
});
const compareThese = (chosen) => change(inAddress(chosen));

/** The address pairs each `id` with a `season`, or has one for all. With none: the latest that all qualified in. */
async function loadSides() {
  const [ids, named] = [state.getAll("id").slice(0, MOST_COMPARED).map(Number), state.getAll("season")];
  const careers = await Promise.all(ids.map(loadCareer));
  if (careers.some((career) => !career.length)) throw new Absent(NO_SUCH_PLAYER);
  const isShared = ({ ranking, held }) =>
    !held[0].is_tournament &&
    careers.every((career) => career.some((each) => each.ranking === ranking && each.is_qualified));
  const chosen = [];
  careers.forEach((career, at) => {
    const wanted = named[at] ?? named[0];
    const free = career.filter((each) => !chosen.some((other) => isSame(each, other)));
    const season =
      career.find((each) => each.ranking === wanted) ?? mainSeason(free.filter(isShared)) ?? mainSeason(free);
    if (free.includes(season)) {
      checkSeason(wanted, season);
      chosen.push({ ...season, career });
    } else sayInstead(`${career[0].player} is here already. For another season, type it after the name.`);
  });
  if (state.getAll("id").length > MOST_COMPARED) sayInstead(`Only the first ${MOST_COMPARED} players are compared.`);
  pin(inAddress(chosen));
  return Promise.all(
    chosen.map(async (side, at) => ({
      ...side,
      ...(await loadRatings(side)),
      colour: SERIES[at],
      letter: "ABCD"[at],
      label: labelOf(side, chosen),
    })),
  );
}

/** No two are the same: namesakes are told apart by their clubs, or else by their ids. */
function labelOf(side, chosen) {
  const namesakes = chosen.filter((each) => each.player === side.player && each.player_id !== side.player_id);
  const club = (each) => each.clubs.at(-1).team;
  const which = namesakes.some((each) => club(each) === club(side)) ? `id ${side.player_id}` : club(side);
  const name = namesakes.length ? `${side.player} (${which})` : side.player;
  return chosen.every((each) => each.ranking === side.ranking) ? name : `${name} ${side.name}`;
}

const letterOf = (side) =>
  html("b", { class: "letter", style: `background:${side.colour}`, title: side.label }, side.letter);

function sideCard(side) {
  const free = side.career.filter((each) => isSame(each, side) || !sides.some((other) => isSame(each, other)));
  const turn = ({ target }) =>
    compareThese(sides.map((each) => (each === side ? { ...side, ranking: target.value } : each)));
  const remove = () => compareThese(sides.filter((each) => each !== side));
  return html(
    "div",
    { class: "card side", style: `border-top-color:${side.colour}` },
    html("h3", {}, letterOf(side), playerLink(side, side.ranking)),
    html("button", { type: "button", class: "save", "aria-label": `Remove ${side.label}`, click: remove }, "×"),
    html(
      "p",
      { class: "note" },
      between([roleName(side), clubLinks(side), ageName(side), counted(Math.round(side.minutes), "minute")], " · "),
    ),
    html(
      "select",
      { "aria-label": `Season of ${side.player}`, change: turn },
      free.map((each) => html("option", { value: each.ranking, selected: isSame(each, side) }, each.name)),
    ),
  );
}

/** The first player's other seasons, and the most similar players. */
async function suggestions([first]) {
  const others = [...first.career.slice(0, 4), ...(await loadSimilar(first)).slice(0, 5)].filter(
    (each) => !sides.some((side) => isSame(each, side)),
  );
  const chip = (each) =>
    html(
      "a",
      { class: "chip", href: compareAddress([...sides, each]) },
      `+ ${each.player_id === first.player_id ? each.name : each.player}`,
    );
  return others.map(chip);
}

/** As `changed.sql` has it, which no file could hold for every pair: the two errors add as squares. */
const isClearlyAbove = (one, other) =>
  one.low !== null &&
  other.high !== null &&
  one.value - other.value > Math.hypot(one.value - one.low, other.high - other.value);

/** A row for each metric that anyone has, with each side's figures in `cells`. */
function comparedRows(view) {
  const figures = (row) =>
    view !== "estimate"
      ? row
      : {
          ...row,
          played: [row.value, row.percentile],
          ...(row.estimate !== null && { value: row.estimate, low: row.estimate_low, high: row.estimate_high }),
          percentile: row.estimate === null ? row.percentile : row.estimate_percentile,
        };
  const isWanted = (each) => view === "all" || sides.some((side) => xt.profiles[side.role].shown.includes(each.metric));
  return DECLARED.filter(isWanted)
    .map((declared) => {
      const cells = sides.flatMap((side) =>
        side.ratings.filter((row) => row.metric === declared.metric).map((row) => ({ ...figures(row), side })),
      );
      const above = cells.map((cell) => ({
        cell,
        lower: cells
          .filter((other) => isClearlyAbove(cell, other))
          .map((other) => other.side.letter)
          .join(", "),
      }));
      const gaps = [
        ...groups(
          above.filter((each) => each.lower),
          "lower",
        ),
      ].map(([lower, higher]) => `${higher.map((each) => each.cell.side.letter).join(", ")} > ${lower}`);
      const isEstimate = view === "estimate" && cells.some((cell) => cell.estimate !== null);
      return {
        ...declared,
        cells,
        exceeds_noise: gaps.join("; "),
        figures: isEstimate ? "estimates" : "as played",
      };
    })
    .filter((row) => row.cells.length);
}

function percentileChart(rows) {
  const [thick, named] = [sides.length > 2 ? 10 : 12, PHONE.matches ? 0 : 196];
  const [above, tall] = PHONE.matches ? [15, sides.length * thick + 22] : [0, sides.length * thick + 13];
  const chart = makeChart("Percentiles", {
    x: { range: [0, 100], ticks: [0, 25, 50, 75, 100].map((each) => [each, each || "0"]), grid: true },
    y: { range: [rows.length, 0], ticks: [] },
    height: rows.length * tall + 30,
    margins: { left: named + 6, right: 26, top: 4 },
  });
  chart.add(
    rows.map((row, at) => [
      PHONE.matches
        ? svg("text", { x: chart.left, y: chart.y(at) + 11, class: "halo" }, row.label)
        : svg(
            "text",
            { x: named - 2, y: chart.y(at) + (sides.length * thick) / 2, dy: "0.35em", "text-anchor": "end" },
            row.label,
          ),
      row.cells
        .filter((cell) => cell.percentile !== null)
        .map(({ side, percentile, value }) => {
          const y = chart.y(at) + above + sides.indexOf(side) * thick;
          const bar = {
            x: chart.left,
            y,
            width: Math.max(chart.x(percentile) - chart.left, 1),
            height: thick - 1.5,
            rx: 2,
            fill: side.colour,
          };
          return [
            svg("rect", bar, tooltip(`${side.label}: ${fixed(value, row.places)}${unitOf(row)}`)),
            svg(
              "text",
              { x: chart.x(percentile) + 4, y: y + thick / 2 - 0.75, dy: "0.35em", "font-size": 10, class: "halo" },
              percentile,
            ),
          ];
        }),
    ]),
  );
  return chart.node;
}

function showComparison(view) {
  const rows = comparedRows(view);
  const placed = rows.filter((row) => row.cells.some((cell) => cell.percentile !== null));
  const few = sides
    .filter((side) => !side.is_qualified)
    .map((side) => ` ${side.label} has too few minutes for percentiles, so much of those figures is chance.`);
  const table = html("div", { id: "rates" });
  const title = view === "estimate" ? "Estimated percentiles" : "Percentiles";
  const key = sides.filter((side) => side.is_qualified).map((side) => [side.colour, side.label]);
  show(
    "#figures",
    placed.length > 0 &&
      html(
        "div",
        { class: "panel" },
        figure(
          { title, key, note: "Among the players of each one's role and season. High is good." },
          percentileChart(placed),
        ),
      ),
    html(
      "div",
      { class: "panel" },
      html("h3", {}, view === "estimate" ? "To expect from here on: per 90, and shares" : "Per 90 minutes, and shares"),
      table,
      html(
        "p",
        { class: "note" },
        "Percentiles are in brackets. A gap is clear if its 90% interval leaves out zero, which chance alone does for about one in ten. ",
        xt.stoppage_time,
        few,
      ),
    ),
  );
  const cell = (side) => (row) => {
    const own = row.cells.find((each) => each.side === side);
    if (!own) return "–";
    const other = view === "estimate" ? [own.played, "played"] : [[own.estimate, own.estimate_percentile], "est."];
    const both = bothFigures(row.places, [own.value, own.percentile], ...other);
    return html("span", { title: intervalWords(own.low, own.high, row.places) }, both);
  };
  showTable(table, {
    columns: [
      {
        name: "label",
        title: "Rating",
        cell: (row) =>
          html(
            "span",
            { title: row.meaning },
            termLink(row.metric, row.label),
            row.is_lower_better && html("span", { class: "aside" }, " (less is better)"),
          ),
      },
      ...sides.map((side) => ({ name: side.label, title: letterOf(side), places: 3, cell: cell(side) })),
      { name: "exceeds_noise", title: "Clear gap", look: "main" },
    ],
    rows: rows.map((row) => ({
      ...row,
      ...Object.fromEntries(row.cells.map((each) => [each.side.label, each.value])),
    })),
    more: ["metric", "figures"],
    file: view === "estimate" ? "comparison-of-estimates" : "comparison",
    paging: false,
  });
  showTable("totals", {
    columns: [
      { name: "label", title: "Player", look: "name", cell: (side) => playerLink(side, side.ranking, side.label) },
      ...PLAYING_TIME,
      ...totalColumns(sides, sides, 1),
    ],
    rows: sides,
    paging: false,
  });
}

/** In the first player's season, unless the reader typed a season or a club. One who lacks it is then pointed out. */
function add({ id, ranking, isNarrowed }) {
  compareThese([...sides, { player_id: id, ranking: isNarrowed || !sides.length ? ranking : sides[0].ranking }]);
}

show(
  "#add",
  searchBox("Add a player", add, ["player"], () => sides[0]?.ranking),
);

start(async () => {
  if (!xt.held.some((held) => held.has_events))
    throw new Absent("Players are rated from match events, and this home holds none.");
  sides = await loadSides();
  const suggested = sides.length > 0 && (await suggestions(sides));
  const players = [...groups(sides, "player_id").values()].map(([first]) => first.player);
  showTitle(sides.length > 1 ? players.join(" v ") : "Compare players");
  if (sides.length)
    showCareerBasis(
      sides,
      sides.flatMap((side) => side.held),
    );
  show("#sides", sides.map(sideCard)).hidden = !sides.length;
  show("#suggested", suggested);
  find("#adding").hidden = sides.length >= MOST_COMPARED;
  find("#prompt").hidden = sides.length > 1;
  find("#compared").hidden = sides.length < 2;
  if (sides.length > 1) showComparison(chooseTab("view", VIEWS));
});
