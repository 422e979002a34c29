"""Expected Threat: zone counts, the matrices fitted from them, and the value of each action."""
