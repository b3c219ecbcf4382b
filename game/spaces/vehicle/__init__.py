"""The board for vehicles."""
