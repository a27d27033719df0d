from planetwars.models.ai import Strategist
from planetwars.models.guide import GuideProgress
from planetwars.models.notifications import Channel, Delivery, Mailbox, Notification, Topic, TopicChoice, Webhook

__all__ = [
    "Channel",
    "Delivery",
    "GuideProgress",
    "Mailbox",
    "Notification",
    "Strategist",
    "Topic",
    "TopicChoice",
    "Webhook",
]
