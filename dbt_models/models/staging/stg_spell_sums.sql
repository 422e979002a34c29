-- What a player's season at one team adds to each rating, under the matrix that ranks.
-- depends_on: {{ ref('rating_intervals') }}, which makes the macros for intervals
select sums.*, ranked_with
from {{ source('lake', 'rating_sums') }} as sums
inner join {{ ref('coverage') }} using (league, season)
where is_ranked
