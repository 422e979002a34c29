"""The xT matrices."""
