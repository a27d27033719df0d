"""The app's timed work. Importing a handler declares it."""

from campaign.services.research import research_timer

__all__ = ["research_timer"]
