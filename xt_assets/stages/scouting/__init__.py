"""What scouts and match writers ask about: ages, roles, flanks, game states and passing pairs."""
