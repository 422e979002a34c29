-- The one rule for a rating's 90% interval. It makes DuckDB macros, which stay in the database, so that any set of
-- matches gets the interval that a season of those matches would. The file also runs as plain SQL.
-- A stored `if` does not run in DuckDB 1.x, so these use `case`.
-- {% macro create_interval_macros() %}

-- The 5th or 95th percentile of a gamma distribution, after Wilson and Hilferty.
create or replace macro gamma_end(mean, variance, z) as
    case when mean > 0 then greatest(mean * (1 - variance / (9 * mean ** 2) + z * sqrt(variance) / (3 * mean)) ** 3, 0)
    else 0 end;

-- A total that is never negative comes in rare lumps, which a few matches tend to miss. As Jeffreys' interval
-- for a count does, this leans upwards and allows for half a lump that has not been seen.
create or replace macro interval_ends(total, variance, lump, is_signed) as case
    when is_signed then {'low': total - 1.645 * sqrt(variance), 'high': total + 1.645 * sqrt(variance)}
    else {
        'low': least(total, gamma_end(total + lump / 2, variance + lump ** 2 / 2, -1.645)),
        'high': greatest(total, gamma_end(total + lump / 2, variance + lump ** 2 / 2, 1.645))
    }
end;

-- The player's own scatter, blended with six matches of what is usual in the position. A short appearance is
-- only a small part of a match, so `whole_matches` can be far fewer than the appearances.
create or replace macro blended_variance(scatter, whole_matches, usual) as
    greatest((whole_matches * scatter + 6 * usual) / (whole_matches - 1 + 6), 0);

-- An aggregate over rows of `rating_sums`: the `low` and `high` of their total. Null below 3 matches or 90 minutes.
create or replace macro interval_of_sums(
    matches, minutes, total, minutes_squared, total_squared, total_by_minutes, lump, noise
) as case when sum(matches) >= 3 and sum(minutes) >= 90 then interval_ends(
    sum(total),
    blended_variance(
        sum(total_squared) - 2 * sum(total) / sum(minutes) * sum(total_by_minutes)
        + (sum(total) / sum(minutes)) ** 2 * sum(minutes_squared),
        sum(minutes) ** 2 / sum(minutes_squared),
        sum(total) * sum(lump * minutes) / sum(minutes) + sum(noise * minutes)
    ),
    sum(lump * minutes) / sum(minutes),
    max(noise) > 0
) end;

-- The same over single appearances, each with the `lump` and `noise` of its row of `rating_sums`.
create or replace macro interval_of_matches(amount, minutes, lump, noise) as interval_of_sums(
    (minutes > 0)::integer, minutes, amount, minutes ** 2, amount ** 2, amount * minutes, lump, noise
);

-- Wilson's interval for a share. Where matches differ by more than chance, each attempt counts as 1 / `dispersion`.
create or replace macro share_end(share, attempts, z) as
    (share + z ** 2 / (2 * attempts) + z * sqrt(share * (1 - share) / attempts + (z / attempts) ** 2 / 4))
    / (1 + z ** 2 / attempts);

create or replace macro interval_of_share(successes, attempts, dispersion) as {
    'low': share_end(successes / attempts, attempts / dispersion, -1.645),
    'high': share_end(successes / attempts, attempts / dispersion, 1.645)
};

-- {% endmacro %}
