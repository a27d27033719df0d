"""A clan's name, look and password."""

import hashlib
from typing import Any

from django.utils.translation import gettext as _

from clans import events, texts
from clans.models import Clan, ClanIcon, Player
from clans.rights import require_founder
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Malformed, Refusal
from core.events import record, rename_in_events
from core.text.names import name_key
from core.web.limits import Limit

# A new name is written into the clan's whole history while the gate is held.
RENAMES = Limit("clan-renames", most=5, seconds=3600)


def set_details(
    clan: Clan,
    *,
    name: str | None = None,
    tag: str | None = None,
    description: str | None = None,
    colour: str | None = None,
    emblem: int | None = None,
    password_hash: str | None = None,
    icon: bytes | None = None,
    takes_applications: bool | None = None,
) -> None:
    """Check and save what is not None, on a new or an existing clan. An empty password hash or icon removes it."""
    if name is not None:
        clan.name = texts.clean_name(name)
    if tag is not None:
        clan.tag = texts.clean_tag(tag)
    if description is not None:
        clan.description = texts.clean_description(description)
    if colour is not None:
        clan.colour = texts.clean_colour(colour)
    if emblem is not None:
        clan.emblem = texts.clean_emblem(emblem)
    _set_way_in(clan, password_hash, takes_applications)
    if icon is not None:
        clan.icon_digest = hashlib.blake2b(icon, digest_size=8).hexdigest() if icon else ""
    clan.name_key, clan.tag_key = name_key(clan.name), name_key(clan.tag)
    _require_unique(clan)
    clan.save()
    if icon:
        ClanIcon.objects.update_or_create(clan=clan, defaults={"webp": icon})
    elif icon is not None:
        ClanIcon.objects.filter(clan=clan).delete()


@action(when=ALWAYS)
def edit_clan(*, player: Player, **details: Any) -> Clan:
    """The founder changes any of the details that `set_details` takes."""
    clan = Clan.objects.get(pk=require_founder(player))
    if details.get("name") is not None and texts.clean_name(details["name"]) != clan.name:
        RENAMES.use(clan.pk)
    return _change(clan, details)


@action(when=ALWAYS)
def rename_clan(*, clan: Clan, name: str, tag: str | None = None) -> Clan:
    """For the organiser. The old name also goes from past events."""
    return _change(clan, {"name": name, "tag": tag})


@action(when=ALWAYS)
def recolour_clan(*, clan: Clan, colour: str) -> Clan:
    """For the organiser, whose factions should look like their names."""
    return _change(clan, {"colour": colour})


@action(when=ALWAYS)
def clear_clan_profile(*, clan: Clan) -> Clan:
    """For the organiser: remove the description and the icon."""
    return _change(clan, {"description": "", "icon": b""})


def _set_way_in(clan: Clan, password_hash: str | None, takes_applications: bool | None) -> None:
    """A clan is open, has a password, or takes applications. Choosing one of the last two ends the other."""
    if password_hash and takes_applications:
        raise Malformed("password_and_applications", _("A clan has a password or takes applications, not both."))
    if password_hash or takes_applications:
        clan.password, clan.takes_applications = password_hash or "", bool(takes_applications)
    if password_hash == "":
        clan.password = ""
    if takes_applications is False:
        clan.takes_applications = False


def _change(clan: Clan, details: dict[str, Any]) -> Clan:
    former_name = clan.name
    set_details(clan, **details)
    if clan.name != former_name:
        rename_in_events(clan)
    record(events.CLAN_EDITED if clan.name == former_name else events.CLAN_RENAMED, clan=clan)
    return clan


def _require_unique(clan: Clan) -> None:
    """Dissolved clans count too, so that a name in the history means one clan."""
    others = Clan.objects.exclude(pk=clan.pk)
    if others.filter(name_key=clan.name_key).exists():
        raise Refusal("name_taken", _("A clan called %(name)s exists or once existed. Pick another name."), name=clan)
    if others.filter(tag_key=clan.tag_key).exists():
        raise Refusal("tag_taken", _("The tag %(tag)s is taken. Pick another."), tag=clan.tag)
