"""Tests a person's own A* on many small layouts. `examination.py` tells the whole story."""
