"""Runs a person's Python in a child process. This guards against mistakes, and is no sandbox."""

FLAG = "--as-guest"
"""An executable that is started with this is the child, since it has no other Python to run."""
