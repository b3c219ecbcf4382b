"""The state of what the user is doing: a search, a race, a turn or a lesson. Nothing here draws."""
