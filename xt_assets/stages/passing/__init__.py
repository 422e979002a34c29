"""Expected passing: the chance that a pass is completed, and who beats it."""
