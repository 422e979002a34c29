"""Expected goals: the model, every shot's value, and the ratings that follow."""
