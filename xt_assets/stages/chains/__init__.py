"""Possession chains, and the credit for them: xGChain and xGBuildup."""
