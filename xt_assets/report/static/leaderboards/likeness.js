"use strict";
// The part of `xt shortlist` that cannot be worked out beforehand, as no file could hold every pair of players or
// every minimum of minutes. Each function names the rule that it repeats, and `test_shortlists.py` holds the two
// together.

const known = (value) => (Number.isFinite(value) ? value : null);

/** A season's columns of one rating, by line: as `observed`, and its `estimate`. */
async function loadBothKinds(season, metric) {
  const [rating, { estimate }] = await Promise.all([
    loadColumns(`rating/${season}/${metric}`),
    loadOutlook(season, metric),
  ]);
  return {
    observed: rating,
    estimate: { value: estimate.estimate, low: estimate.estimate_low, high: estimate.estimate_high },
  };
}

/** `placed.sql`: gives a player's percentile among the whole seasons of their role that are over `bar` minutes. */
function percentiles(board, values, metric, bar) {
  const peers = groups(
    Array.from(board.players.values(), ([whole]) => whole).filter(
      (each) => each.minutes > bar && known(values?.[each.line]) !== null,
    ),
    "role",
  );
  const merit = (line) => (xt.metrics[metric].is_lower_better ? -1 : 1) * values[line.line];
  return (player_id) => {
    const [own] = board.players.get(player_id);
    if (!xt.metrics[metric].is_rate || known(values?.[own.line]) === null) return null;
    const alike = peers.get(own.role);
    const beaten = alike.reduce((sum, each) => sum + (1 + Math.sign(merit(own) - merit(each))) / 2, 0);
    return Math.round((100 * beaten) / alike.length);
  };
}

/** `shortlist.py`: gives a function that adds a rating's figures of both kinds to a row. */
async function ratingAdder(board, { season, observed }, metric, bar) {
  const both = await loadBothKinds(season, metric);
  const placeOf = mapValues(both, (columns) => percentiles(board, columns.value, metric, bar));
  return (row) => {
    const own = mapValues(both, (columns) =>
      figuresAt(
        mapValues(columns, (each) => each ?? []),
        row.line,
      ),
    );
    for (const kind in own) {
      own[kind].percentile = known(own[kind].value) === null ? null : placeOf[kind](row.player_id);
      row[`${metric}_${kind}`] = known(own[kind].value);
      row[`${metric}_${kind}_percentile`] = own[kind].percentile;
    }
    const judged = observed || known(own.estimate.value) === null ? own.observed : own.estimate;
    row[metric] = known(judged.value);
    for (const end of ["low", "high", "percentile"]) row[`${metric}_${end}`] = known(judged[end]);
  };
}

/** `style_level.sql`: gives a player's level on each of the `scales` in a season, or null where they lack the rating. */
async function loadLevels(season, scales, observed) {
  const [board, ...ratings] = await Promise.all([
    loadBoard(season),
    ...scales.map(({ metric }) => loadBothKinds(season, metric)),
  ]);
  return (player_id) => {
    const [{ line }] = board.players.get(player_id);
    return scales.map(({ is_signed }, at) => {
      const played = known(ratings[at].observed.value?.[line]);
      if (played === null) return null;
      const value = observed ? played : (known(ratings[at].estimate.value?.[line]) ?? played);
      return is_signed ? value : Math.sqrt(Math.abs(value));
    });
  };
}

/** `likeness.sql`: gives a row's `distance` from the player sought, and how they are `alike` and `unlike`, or nothing. */
async function likenessTo(sought, { season, observed }) {
  const every = await load(`scales/${sought.ranking}/${observed ? "observed" : "estimate"}`);
  const scales = every.filter((each) => each.sought_role === sought.role);
  const [ofSought, ofOthers] = await Promise.all(
    [sought.ranking, season].map((each) => loadLevels(each, scales, observed)),
  );
  const own = ofSought(sought.player_id);
  const first = (gaps, size, words) =>
    gaps
      .sort((a, b) => size(b) - size(a) || inOrder(a.metric, b.metric))
      .slice(0, 3)
      .map(words)
      .join(", ");
  return ({ player_id, role }) => {
    if (player_id === sought.player_id || (role === "goalkeeper") !== (sought.role === "goalkeeper")) return undefined;
    const gaps = ofOthers(player_id).flatMap((level, at) => {
      if (level === null || own[at] === null) return [];
      const { metric, mean, deviation } = scales[at];
      const { label, is_lower_better } = xt.metrics[metric];
      const strength = round(((is_lower_better ? -1 : 1) * (own[at] - mean)) / deviation, 1e9);
      return { metric, label, strength, gap: (level - own[at]) / deviation };
    });
    const size = (each) => round(Math.abs(each.gap), 1e9);
    return (
      gaps.length > 0 && {
        distance: round(Math.hypot(...gaps.map((each) => each.gap)) / Math.sqrt(gaps.length), 1e9),
        alike: first(
          gaps.filter((each) => size(each) < 0.5),
          (each) => each.strength,
          (each) => each.label,
        ),
        unlike: first(
          gaps.filter((each) => size(each) > 1),
          size,
          (each) => `${each.label} ${each.gap > 0 ? "higher" : "lower"}`,
        ),
      }
    );
  };
}
