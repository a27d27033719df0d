"""The app's timed work. Importing a handler declares it."""

from seasons.ai.schedule import answer_timer, play_timer
from seasons.turns import turn_timer

__all__ = ["answer_timer", "play_timer", "turn_timer"]
