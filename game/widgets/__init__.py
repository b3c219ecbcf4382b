"""Immediate-mode controls: each frame draws them, and registers what they do when used."""
