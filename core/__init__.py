"""The searches and everything made from them. Nothing here draws, prints or reads a clock."""
