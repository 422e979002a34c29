"""The words of `matches.flag` for what a table of any layout may leave out."""

FROM_A_TABLE = "it is from a table of events"
NO_HOME_SIDE = "it does not say which team was at home"
# What earlier releases stored with a match in its place.
GUESSED_HOME = "which team was at home is a guess"
COUNTED_SCORE = "its score is counted from its goals"
LINEUPS = "its line-ups are worked out from its events"
POSITIONS = "its positions are worked out from where the players acted"
SUBSTITUTIONS = "its substitutions, and so its minutes, are estimated"
NO_LESSON = "so the models do not learn from it"
