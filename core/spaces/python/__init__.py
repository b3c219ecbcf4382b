"""Problems that a person writes in Python: a start, a goal and a function for the neighbours."""
