"""Action-based xT: what the attack is worth once a move has been made. A level, never a gain."""
