"""Comparisons of searches with each other, and with the true shortest costs."""
