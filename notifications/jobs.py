"""The app's timed work. Importing a handler declares it."""

from notifications.mail import mail_timer
from notifications.webhooks.delivery import webhook_timer

__all__ = ["mail_timer", "webhook_timer"]
