"""Telling who a name stands for. Sources, stages and questions share this, and it imports nothing slow."""
