from planetwars.ai.schedule import answer_timer, play_timer
from planetwars.notifications.mail import mail_timer
from planetwars.notifications.webhooks.delivery import webhook_timer

__all__ = ["answer_timer", "mail_timer", "play_timer", "webhook_timer"]
