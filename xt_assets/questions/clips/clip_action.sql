-- An action in a word or two, such as `Corner` or `Shot, saved`.
case
    when type = 'own_goal' then 'Own goal'
    when type = 'shot' and success then 'Goal'
    when type = 'shot' then if(restart = 'penalty', 'Penalty', 'Shot')
    when restart is not null then upper(restart[1]) || replace(replace(restart[2:], '_kick', ' kick'), '_', '-')
    when is_cross then 'Cross'
    when type = 'take_on' then 'Take-on'
    else upper(type[1]) || replace(type[2:], '_', ' ')
end || case
    when success or type in ('own_goal', 'foul', 'dispossessed') then ''
    when type = 'shot' then coalesce(', ' || replace(shot_result, '_', ' '), '')
    else ', failed'
end
