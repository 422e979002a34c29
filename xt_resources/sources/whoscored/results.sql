select * from results
