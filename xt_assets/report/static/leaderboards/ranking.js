"use strict";
// The part of `xt top` that cannot be worked out beforehand: choosing the rows, adding up a window of matches, and
// moving an estimate to another league. Each function names the rule that it repeats, and `test_players.py` holds the
// two together.

const Z = 1.645;
const inOrder = (a, b) => (a > b) - (a < b);
const highest = (rows, name) => rows.reduce((most, row) => Math.max(most, row[name]), 0);
const hasDates = (asked) => Boolean(asked.from || asked.to);
const isWindow = (asked) => hasDates(asked) || Boolean(asked.last);

/** `resolve`: the season, leagues and team that were meant. With dates and no season, `season` is empty. */
function meant(asked, everyClub) {
  const held = xt.held.filter((each) => each.has_events);
  const isIn = (each, leagues) => !leagues.length || leagues.includes(each.league);
  const named =
    held.find((each) => each.ranking === asked.season) ??
    held.find((each) => each.season === asked.season && isIn(each, asked.leagues));
  const seasons = [...groups(named ? held.filter((each) => each.ranking === named.ranking) : held, "ranking").values()];
  const found = (members) => asked.leagues.filter((league) => members.some((each) => each.league === league));
  const own = everyClub.filter((club) => club.team_id === asked.team).map((club) => heldOf(club.league, club.season));
  const known = found(seasons.flat());
  const its = seasons.flat().find((each) => own.includes(each) && isIn(each, known));
  const usual =
    seasons.find((members) => members.includes(its)) ??
    seasons.reduce((best, members) => (found(members).length > found(best).length ? members : best));
  const season = hasDates(asked) && !named ? "" : usual[0].ranking;
  const all = season ? usual : held;
  const leagues = found(all);
  const within = its && !leagues.length && (its.is_tournament || !hasDates(asked)) ? [its.league] : leagues;
  const scope = all.filter((each) => isIn(each, within) && (!its || own.includes(each)));
  return { ...asked, season, all, leagues, team: its ? asked.team : null, scope };
}

/** `season_bar.sql` */
const seasonBar = (scope, name = "min_minutes") =>
  [...groups(scope, "season").values()].reduce((sum, members) => sum + highest(members, name), 0);

/** `done_as_asked.sql`: each player's fullest line among the clubs asked for. A club counts if it gave a `value`. */
function linesAsked(board, { leagues, team }, value) {
  const isAsked = (club) =>
    (!leagues.length || leagues.includes(club.league)) && (team === null || club.team_id === team);
  const lacks = (own, club) =>
    own.some((each) => each.clubs.length === 1 && each.clubs[0] === club && Number.isNaN(value[each.line]));
  const counts = (own, club) => isAsked(club) && !(leagues.length > 1 && lacks(own, club));
  const fullest = (own) => own.find((each) => each.clubs.every((club) => counts(own, club)));
  return Array.from(board.players.values(), leagues.length || team !== null ? fullest : (own) => own[0]).filter(
    Boolean,
  );
}

/** `top.sql`: those who pass the filters, with their `rank` by one of their figures. */
function placed(lines, { position, min_age, max_age, is_outfield_only, tests, facts }, bar, figures, by) {
  const isThere = (line) =>
    position
      ? position.sought.some((name) => line.roles_played.includes(name))
      : !(is_outfield_only && line.role === "goalkeeper");
  const isOfAge = ({ age }) => (min_age === null || age >= min_age) && (max_age === null || age <= max_age);
  const considered = [];
  let ageless = 0;
  for (const line of lines) {
    const row = line.minutes > bar && isThere(line) && figures(line);
    if (row && isOfAge(line)) considered.push(row);
    else if (row && Number.isNaN(line.age)) ageless += 1;
  }
  const rows = considered.filter((row) => tests.every((test) => test.passes(row)));
  for (const fact of facts) for (const row of rows) row[fact.key] = fact.value(row.player_id);
  for (const row of rows) row.key = Number.isNaN(row[by]) ? -Number.MAX_VALUE : row[by];
  rows.sort((a, b) => b.key - a.key || inOrder(a.player, b.player) || a.player_id - b.player_id);
  for (const [at, row] of rows.entries()) row.rank = at && row.key === rows[at - 1].key ? rows[at - 1].rank : at + 1;
  return { rows, considered, ageless, bar };
}

/** `estimates_in_league.sql`: gives a line's estimate, in a league's terms if one is named. */
function estimator(board, outlook, toLeague, in_league) {
  const links = groups(toLeague, "league");
  return (line) => {
    const { estimate, estimate_low: low, estimate_high: high, league, is_keepers } = figuresAt(outlook.estimate, line);
    if (!in_league) return { estimate: estimate ?? NaN, estimate_low: low, estimate_high: high };
    const link = links.get(board.leagues[league])?.find((each) => each.is_keepers === Boolean(is_keepers));
    if (!link || link.factor === null) return undefined;
    const moved = estimate * link.factor + link.shift;
    const reach = (end) =>
      Math.hypot(link.factor * (end - estimate), Z * estimate * link.factor_error, Z * link.shift_error);
    const floor = low >= 0 && link.shift_error === 0 ? 0 : -Infinity;
    return { estimate: moved, estimate_low: Math.max(moved - reach(low), floor), estimate_high: moved + reach(high) };
  };
}

/** `window.sql` and `window_bar.sql`. Each of `forms` has a league-season's `held` and its `sides`. */
function windowOf(forms, { team, from, to, last }) {
  const isTeams = (side) => team === null || side.team_id === team;
  const isBetween = ({ kickoff }) => kickoff && kickoff.slice(0, 10) >= from && (!to || kickoff.slice(0, 10) <= to);
  const touched = forms.filter((form) => form.sides.some((side) => isTeams(side) && isBetween(side)));
  const drawn = touched.filter((form) => !form.held.is_tournament || touched.every((each) => each.held.is_tournament));
  const held = drawn.flatMap((form) => form.sides).filter(isTeams);
  const sides = held
    .filter((side) => side.is_rated && isBetween(side))
    .sort((a, b) => inOrder(b.kickoff, a.kickoff) || b.round - a.round || a.match_id - b.match_id);
  const [ago, followed] = [new Map(), new Map()];
  for (const own of groups(sides, "team_id").values()) {
    for (const [at, side] of own.entries()) ago.set(side, at + 1);
  }
  for (const side of sides) if (side.is_followed) followed.set(side.match_id, ago.get(side));
  const matchesAgo = (side) => (side.is_followed ? ago.get(side) : (followed.get(side.match_id) ?? ago.get(side)));
  const chosen = sides.filter((side) => !last || matchesAgo(side) <= last);
  const most = chosen.reduce((most, side) => Math.max(most, matchesAgo(side)), 0);
  const part = chosen.length && chosen.length < held.length ? 45 * most : Infinity;
  return { forms: drawn, sides: new Set(chosen), bar: Math.min(seasonBar(drawn.map((form) => form.held)), 900, part) };
}

/** Adds to each of `players` their spells in one league-season's part of the window, each with its appearances there. */
function findSpells(players, form, sides) {
  const { player_id, matches, side, minutes } = form.spells;
  const isIn = form.sides.map((each) => sides.has(each));
  for (let spell = 0, first = 0; spell < matches.length; first += matches[spell++]) {
    let own;
    for (let at = first; at < first + matches[spell]; at++) {
      if (!isIn[side[at]]) continue;
      own ??= { form, spell, first, held: form.held, side: form.sides[side[at]], minutes: 0, appearances: [] };
      own.appearances.push(at);
      own.minutes += minutes[at];
    }
    if (own) players.get(player_id[spell])?.push(own) ?? players.set(player_id[spell], [own]);
  }
}

/** `window_sums.sql`, for one player. `ratings` has one rating's columns for each league-season that has it. */
function sumsOf(spells, ratings) {
  let matches = 0,
    minutes = 0,
    total = 0,
    mm = 0,
    tt = 0,
    tm = 0,
    lump = 0,
    noise = 0,
    attempts = 0,
    ours = 0,
    all = 0;
  for (const own of spells) {
    if (!isRated(own, ratings)) continue;
    const rating = ratings.get(own.form);
    const shift = rating.first[own.spell] - own.first;
    for (let each = 0; each < own.appearances.length; each++) {
      const at = own.appearances[each];
      const length = own.form.spells.minutes[at];
      const amount = rating.amount[at + shift];
      if (Number.isNaN(amount)) continue; // This match does not record the rating.
      matches++;
      minutes += length;
      lump += rating.lump[own.spell] * length;
      noise += rating.noise[own.spell] * length;
      total += amount;
      mm += length * length;
      tt += amount * amount;
      tm += amount * length;
      if (rating.attempts) attempts += rating.attempts[at + shift];
      ours += rating.team_touches ? rating.team_touches[at + shift] || 0 : 1;
      all += rating.all_touches ? rating.all_touches[at + shift] || 0 : 1;
    }
  }
  return { matches, minutes, total, mm, tt, tm, lump, noise, attempts, ours, all };
}
const isRated = (own, ratings) => ratings.get(own.form).lump?.[own.spell] >= 0;

/** `intervals.sql`: the ends of a total's 90% interval. */
function intervalOf({ matches, minutes, total, mm, tt, tm, lump: lumps, noise }) {
  if (matches < 3 || minutes < 90) return [NaN, NaN];
  const rate = total / minutes,
    lump = lumps / minutes,
    wholeMatches = minutes ** 2 / mm;
  const scatter = tt - 2 * rate * tm + rate ** 2 * mm;
  const variance = Math.max((wholeMatches * scatter + 6 * (total * lump + noise)) / (wholeMatches - 1 + 6), 0);
  if (noise > 0) return [total - Z * Math.sqrt(variance), total + Z * Math.sqrt(variance)];
  const mean = total + lump / 2,
    spread = variance + lump ** 2 / 2;
  const end = (z) =>
    mean > 0 ? Math.max(mean * (1 - spread / (9 * mean ** 2) + (z * Math.sqrt(spread)) / (3 * mean)) ** 3, 0) : 0;
  return [Math.min(total, end(-Z)), Math.max(total, end(Z))];
}

/** `intervals.sql`: the ends of a share's 90% interval. */
function intervalOfShare({ minutes, total, attempts, lump }) {
  const share = total / attempts,
    n = (attempts * minutes) / lump;
  return [-Z, Z].map(
    (z) => (share + z ** 2 / (2 * n) + z * Math.sqrt((share * (1 - share)) / n + (z / n) ** 2 / 4)) / (1 + z ** 2 / n),
  );
}

/** `combined.sql` */
function scaleOf(sums, metric) {
  const { is_rate, min_attempts } = xt.metrics[metric];
  if (min_attempts) return sums.attempts >= min_attempts ? 1 / sums.attempts : NaN;
  return is_rate ? (90 / sums.minutes) * (sums.ours ? sums.all / sums.ours : NaN) : 1;
}
const valueOfSums = (sums, metric) => (sums.matches ? round(sums.total * scaleOf(sums, metric), 1e11) : NaN);
function figuresOfSums(sums, metric) {
  const { is_rate, is_count, min_attempts } = xt.metrics[metric];
  if (min_attempts) {
    const [low, high] = intervalOfShare(sums);
    return { value: valueOfSums(sums, metric), low, high };
  }
  const [low, high] = is_rate || !is_count ? intervalOf(sums) : [NaN, NaN];
  return { value: valueOfSums(sums, metric), low: low * scaleOf(sums, metric), high: high * scaleOf(sums, metric) };
}

/** `played.sql`: the league-season that a player is listed under, and their teams, the busiest first. */
function played(spells) {
  if (spells.length === 1) return { held: spells[0].held, clubs: [spells[0].side] };
  const minutes = (isAlike) => total(spells.filter(isAlike), "minutes");
  const inLeague = (spell) => minutes((each) => each.held === spell.held);
  const forTeam = (spell) => minutes((each) => each.side.team_id === spell.side.team_id);
  const later = (a, b) => inOrder(b.held.season, a.held.season);
  const byLeague = (a, b) => inOrder(a.held.league, b.held.league);
  const [{ held }] = spells.toSorted((a, b) => later(a, b) || inLeague(b) - inLeague(a) || byLeague(a, b));
  const teams = spells.toSorted(
    (a, b) => forTeam(b) - forTeam(a) || a.side.team_id - b.side.team_id || later(a, b) || byLeague(a, b),
  );
  return { held, clubs: teams.map((spell) => spell.side) };
}
