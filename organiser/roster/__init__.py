"""Rosters: a table of players and their factions, read, previewed and imported."""
