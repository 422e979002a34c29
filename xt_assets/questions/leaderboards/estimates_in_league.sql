-- `player_estimates` as they would be in another league. The doubt about its strength adds to the estimate's own.
with moved as (
    select
        estimates.*,
        factor,
        estimate * factor + shift as translated,
        (estimate * factor_error) ** 2 + shift_error ** 2 as variance,
        low >= 0 and shift_error = 0 as is_never_negative
    from xt.main.player_estimates as estimates
    inner join league_translations as translations
        on (estimates.league, estimates.season, estimates.metric, role = 'goalkeeper')
            = (translations.league, translations.season, translations.metric, is_keepers)
    where in_league = getvariable('in_league')
)

select * exclude (factor, translated, variance, is_never_negative) replace (
    translated as estimate,
    greatest(
        translated - sqrt((factor * (estimate - low)) ** 2 + 1.645 ** 2 * variance), if(is_never_negative, 0, null)
    ) as low,
    translated + sqrt((factor * (high - estimate)) ** 2 + 1.645 ** 2 * variance) as high,
    sqrt((factor * standard_error) ** 2 + variance) as standard_error
)
from moved
