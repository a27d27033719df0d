from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MatchesConfig(AppConfig):
    name = "battles.matches"
    verbose_name = _("Matches")

    def ready(self) -> None:
        from battles.matches.views.calendar import agreed_times
        from campaign.views.calendar_feed import further_entries

        further_entries.append(agreed_times)
