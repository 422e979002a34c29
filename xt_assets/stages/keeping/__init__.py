"""Goalkeepers: post-shot xG, who was in goal, and the ratings that follow."""
