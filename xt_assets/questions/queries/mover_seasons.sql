with spells as ({{ mover_spells() }})

select * exclude (pool), pool.scope from ({{ played() }})
