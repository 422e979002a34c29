"""Wyscout's open data: the top five leagues of 2017-18, Euro 2016 and the 2018 World Cup."""
