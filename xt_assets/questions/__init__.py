"""What users ask. Takes plain arguments, returns rows, and prints nothing."""
