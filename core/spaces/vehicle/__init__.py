"""Vehicles: a grid that is searched by poses, which only curves of a limited radius can join."""
