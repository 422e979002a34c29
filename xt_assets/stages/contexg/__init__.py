"""contexG: a rating of each performance, weighted by what predicts later results."""
