"""The app's timed work. Importing a handler declares it."""

from accounts.services.letters import send_queued_email, send_welcome_email

__all__ = ["send_queued_email", "send_welcome_email"]
