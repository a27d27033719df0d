"""The app's timed work. Importing a handler declares it."""

from battles.services.fighting import battle_timer, unattended_practice
from battles.services.odds import odds_job
from battles.services.turns import turn_timer

__all__ = ["battle_timer", "odds_job", "turn_timer", "unattended_practice"]
