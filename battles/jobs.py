"""The app's timed work. Importing a handler declares it."""

from battles.services.fighting import battle_timer, unattended_practice
from battles.services.odds import odds_job
from battles.services.unattended import fight_together

__all__ = ["battle_timer", "fight_together", "odds_job", "unattended_practice"]
