"""The kinds of world that can be searched. `space.py` defines one, and `table.py` lists them."""
