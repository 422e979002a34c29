"""Pressure on the ball, and what a pass does to the shape of the defence."""
