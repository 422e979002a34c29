"""From a source's reading to the neutral tables: minutes, checks, and what the models train on."""
