"use strict";
// Loading the leaderboards' columns, each when it is first wanted, and making the list that was asked for.

const KINDS = { u1: Uint8Array, u2: Uint16Array, u4: Uint32Array, f4: Float32Array, f8: Float64Array };

/** A column that `binary.py` wrote. */
function numbers(text) {
  // Only browsers since 2025 have the quick way.
  const bytes =
    Uint8Array.fromBase64?.(text.slice(2)) ?? Uint8Array.from(atob(text.slice(2)), (letter) => letter.charCodeAt(0));
  return new KINDS[text.slice(0, 2)](bytes.buffer);
}
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, each]) => [name, change(each)]));
const columnsOf = (texts) => mapValues(texts ?? {}, numbers);

function figuresAt(columns, at) {
  const figures = {};
  for (const name in columns) figures[name] = columns[name][at];
  return figures;
}

const prepared = new Map();
async function loadAs(key, prepare) {
  if (!prepared.has(key)) prepared.set(key, prepare(await loadPacked(key)));
  return prepared.get(key);
}
const loadColumns = (key) => loadAs(key, columnsOf);

const loadOutlook = (season, metric) =>
  loadAs(`outlook/${season}/${metric}`, (given) => ({
    estimate: columnsOf(given?.estimate),
    change: columnsOf(given?.change),
  }));

/** What turns each league's estimates into those of `in_league`. */
const loadLinks = async (season, metric, in_league) =>
  in_league ? (await load(`links/${season}/${in_league}`)).filter((link) => link.metric === metric) : [];

/** A team that a player has met twice, in two leagues or seasons, is named once. */
const teamsOf = (clubs) => (clubs.length > 1 ? [...groups(clubs, "team_id").values()].map(([first]) => first) : clubs);
const teamNames = (clubs) =>
  clubs.length > 1
    ? teamsOf(clubs)
        .map((club) => club.team)
        .join(" / ")
    : clubs[0].team;

/** A ranking's `players`, each with their lines, the fullest first. */
const loadBoard = (season) =>
  loadAs(`board/${season}`, (given) => {
    const { player_id, role_no, age, league, matches, minutes } = columnsOf(given.lines);
    const clubs = given.clubs.map(([league, team_id, team]) => ({ league, team_id, team }));
    const alone = clubs.map((club) => [club]);
    const held = given.leagues.map((each) => heldOf(each, season));
    const rolesPlayed = given.roles.map((each) => each[2]?.split(",") ?? []);
    const lines = given.played_for.map((own, line) => ({
      line,
      player_id: player_id[line],
      player: given.player[line],
      role: given.roles[role_no[line]][0],
      role_side: given.roles[role_no[line]][1],
      roles_played: rolesPlayed[role_no[line]],
      age: age[line],
      held: held[league[line]],
      clubs: Array.isArray(own) ? own.map((club) => clubs[club]) : alone[own],
      matches: matches[line],
      minutes: minutes[line],
    }));
    return { ...given, players: groups(lines, "player_id"), usual: columnsOf(given.usual) };
  });

/** A line as a table's row, which its figures are then added to. */
function rowOf({ line, player_id, player, role, role_side, age, held, clubs, matches, minutes }) {
  const { league, season, ranking } = held;
  return {
    rank: 0,
    key: NaN,
    line,
    player_id,
    player,
    team: teamNames(clubs),
    clubs,
    league,
    season,
    ranking,
    role,
    role_side,
    age,
    matches,
    minutes,
  };
}

/** For each kind of list of whole seasons: a line's own figures, or nothing if it is left out, and those beside them. */
const VIEWS = {
  async observed(board, { season }, _metric, others) {
    const columns = await Promise.all(
      others.map(async (each) => board.usual[each] ?? (await loadColumns(`rating/${season}/${each}`)).value),
    );
    return { by: "value", own: (row) => row, beside: columns.map((column) => (line) => column?.[line]) };
  },
  async estimate(board, { season, in_league }, metric, others) {
    const [main, ...rest] = await Promise.all(
      [metric, ...others].map(async (each) =>
        estimator(board, await loadOutlook(season, each), await loadLinks(season, each, in_league), in_league),
      ),
    );
    return {
      by: "estimate",
      own(row) {
        const figures = main(row.line);
        return figures && Object.assign(row, figures);
      },
      beside: rest.map((each) => (line) => each(line)?.estimate),
    };
  },
  async change(board, { season, minutes }, metric, others) {
    const [main, ...rest] = await Promise.all([metric, ...others].map((each) => loadOutlook(season, each)));
    return {
      by: "over_expected",
      own(row) {
        const then = figuresAt(main.change, row.line);
        const words = {
          previous_season: board.earlier[then.previous_season],
          exceeds_noise: Boolean(then.exceeds_noise),
        };
        return then.previous_minutes > (minutes ?? 0) && Object.assign(row, then, words);
      },
      beside: rest.map((each) => (line) => each.change.change?.[line]),
    };
  },
};

async function seasonList(asked, metric, others) {
  const board = await loadBoard(asked.season);
  const [{ value = [], low, high, estimate }, view] = await Promise.all([
    loadColumns(`rating/${asked.season}/${metric}`),
    (VIEWS[asked.view] ?? VIEWS.observed)(board, asked, metric, others),
  ]);
  function figures(line) {
    if (!Number.isFinite(value[line.line])) return undefined;
    const row = rowOf(line);
    row[metric] = row.value = value[line.line];
    row.low = low?.[line.line];
    row.high = high?.[line.line];
    row.estimate = estimate?.[line.line];
    for (const [at, each] of others.entries()) row[each] = view.beside[at](line.line);
    return view.own(row);
  }
  const bar = asked.minutes ?? seasonBar(asked.scope);
  // Too few attempts at one club are still added to those at another.
  const given = xt.metrics[metric].min_attempts ? [] : value;
  return {
    ...placed(linesAsked(board, asked, given), asked, bar, figures, view.by),
    usualBar: seasonBar(asked.scope),
    used: asked.scope,
  };
}

async function windowList(asked, metric, others, days) {
  const keyOf = (held) => `form/${held.league}/${held.season}`;
  const overlaps = (held) =>
    days.some(
      (each) =>
        each.league === held.league &&
        each.season === held.season &&
        each.last_day >= asked.from &&
        (!asked.to || each.first_day <= asked.to),
    );
  const loadForm = (held) =>
    loadAs(keyOf(held), (given) => ({
      held,
      league: held.league,
      sides: unpacked(given.sides),
      spells: columnsOf(given.spells),
      usual: mapValues(given.usual, columnsOf),
    }));
  const { forms, sides, bar } = windowOf(await Promise.all(asked.scope.filter(overlaps).map(loadForm)), asked);
  const ratingsOf = async ({ name }) =>
    new Map(
      await Promise.all(
        forms.map(async (form) => [form, form.usual[name] ?? (await loadColumns(`${keyOf(form.held)}/${name}`))]),
      ),
    );
  const seasons = unique(forms.map((form) => form.held.ranking));
  const [boards, main, ...rest] = await Promise.all([
    Promise.all(seasons.map(loadBoard)),
    ...[metric, ...others].map((each) => ratingsOf(xt.metrics[each])),
  ]);

  const lines = [];
  // Two tournaments are never added together.
  for (const pool of forms[0]?.held.is_tournament ? groups(forms, "league").values() : [forms]) {
    const players = new Map();
    for (const form of pool) findSpells(players, form, sides);
    players.forEach((spells, player_id) => {
      const sums = sumsOf(spells, main);
      if (!sums.matches) return;
      const { held, clubs } = played(spells.filter((own) => isRated(own, main)));
      const [whole] = boards[seasons.indexOf(held.ranking)].players.get(player_id);
      lines.push({
        ...whole,
        held,
        clubs,
        matches: sums.matches,
        minutes: round(sums.minutes, 1e9),
        sums,
        spells,
      });
    });
  }
  function figures(line) {
    const row = Object.assign(rowOf(line), figuresOfSums(line.sums, metric));
    row[metric] = row.value;
    for (const [at, each] of others.entries()) row[each] = valueOfSums(sumsOf(line.spells, rest[at]), each);
    return Number.isFinite(row.value) && row;
  }
  const list = placed(lines, asked, asked.minutes ?? bar, figures, "value");
  return { ...list, usualBar: bar, used: forms.map((form) => form.held), sides: [...sides] };
}
