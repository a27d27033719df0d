from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SeasonsConfig(AppConfig):
    name = "seasons"
    verbose_name = _("AI clans")

    def ready(self) -> None:
        from core import events
        from seasons.ai.schedule import follow_events

        events.followers.append(follow_events)
