"""The tabs beside the board. Each follows the cursor."""
