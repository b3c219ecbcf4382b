"""Reading and writing graphs. `table.py` lists the formats."""
