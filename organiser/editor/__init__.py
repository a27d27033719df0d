"""The map of a galaxy that has not started: as a preview, and as its editor."""
