"""The board of a Python problem."""
