from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.services.preferences import zone_choices
from core.text.numbers import LARGEST_ID
from notifications.choices import Choices, topics_in_play
from notifications.models import Channel, Webhook
from notifications.webhooks.addresses import LONGEST_ADDRESS


class ReadForm(forms.Form):
    up_to = forms.IntegerField(min_value=1, max_value=LARGEST_ID)


class ChoicesForm(forms.Form):
    quiet_from = forms.TimeField(label=_("From"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    quiet_until = forms.TimeField(label=_("Until"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [("", _("As my browser")), *zone_choices()], required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.topics = topics_in_play()
        for topic, label in self.topics.items():
            self.fields[topic.value] = forms.ChoiceField(label=label, choices=Channel.choices, required=False)

    def topic_fields(self) -> list[forms.BoundField]:
        return [self[topic.value] for topic in self.topics]

    def choices(self) -> Choices:
        data = self.cleaned_data
        # A topic that the sender's page did not have stays as it is.
        topics = {topic.value: data[topic] for topic in self.topics if data[topic]}
        return Choices(topics, data["quiet_from"], data["quiet_until"])


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Address"),
        max_length=LONGEST_ADDRESS,
        widget=forms.URLInput({"autocomplete": "off", "placeholder": "https://discord.com/api/webhooks/…"}),
        help_text=_("It is a secret, and is never shown again."),
    )
    format = forms.ChoiceField(label=_("Format"), choices=Webhook.Format.choices)
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
