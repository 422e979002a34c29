if(minute < 90, (minute + 1)::varchar, '90+' || (minute - 89))
