"""People: signing up and in, tokens, recovery, preferences and commanders."""
