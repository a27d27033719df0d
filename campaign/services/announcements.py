"""What the organiser tells everybody: house rules and announcements, in Markdown."""

from django.utils.translation import gettext as _

from campaign import events
from campaign.models import Announcement, HouseRules
from clans.texts import clean_text
from core import clock
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Malformed, Refusal
from core.events import record
from core.models import Season

LONGEST_HOUSE_RULES = 20_000
LONGEST_ANNOUNCEMENT = 4000
LONGEST_TITLE = 100


@action(when=ALWAYS)
def set_house_rules(*, season: Season, text: str) -> None:
    """An empty text removes them."""
    text, stored = clean_text(LONGEST_HOUSE_RULES, text), HouseRules.objects.filter(season=season)
    if text == (stored.values_list("text", flat=True).first() or ""):
        raise Refusal("house_rules_unchanged", _("The house rules already read like that."))
    if text:
        HouseRules.objects.update_or_create(season=season, defaults={"text": text, "changed_at": clock.now()})
    else:
        stored.delete()
    record(events.HOUSE_RULES_CHANGED, markdown=text)


@action(when=ALWAYS)
def announce(*, season: Season, title: str, text: str = "") -> Announcement:
    title, text = " ".join(clean_text(LONGEST_TITLE, title).split()), clean_text(LONGEST_ANNOUNCEMENT, text)
    if not title:
        raise Malformed("empty_title", _("Write something first."))
    record(events.ANNOUNCED, title=title, markdown=text)
    return Announcement.objects.create(season=season, title=title, text=text)


@action(when=ALWAYS)
def remove_announcement(*, announcement: Announcement) -> None:
    announcement.delete()
    record(events.ANNOUNCEMENT_REMOVED)
