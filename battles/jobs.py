"""The app's timed work. Importing a handler declares it."""

from battles.services.fighting import battle_timer, unattended_practice
from battles.services.odds import odds_job

__all__ = ["battle_timer", "odds_job", "unattended_practice"]
