"""The app's timed work. Importing a handler declares it."""

from battles.matches.services.deadlines import match_timer

__all__ = ["match_timer"]
