"""A permission for each operation, and the ready-made groups."""

from collections.abc import Collection, Iterator
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db import DEFAULT_DB_ALIAS, connection
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from clans.models import Player
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Forbidden, Refusal
from core.admin import RecordAdmin

ORGANISERS, MODERATORS, REFEREES = "Organisers", "Moderators", "Referees"
DESCRIPTIONS = {
    ORGANISERS: _("Organiser: everything but staff rights and backups"),
    MODERATORS: _("Moderator: invitations, names, bans, posts and chat"),
    REFEREES: _("Referee: reporting, ruling on and calling off battles"),
}
# Whoever had one of these could make themselves a superuser, so no permission grants them.
SUPERUSERS_ONLY = frozenset({"set_rights", "download_backup"})
_CODENAMES = {
    MODERATORS: {
        *("view_player", "view_clan", "view_invitation", "view_post", "view_chatmessage", "view_knownaddress"),
        *("invite_players", "withdraw_invitation", "approve_player", "rename_player", "ban_player", "unban_player"),
        *("rename_clan", "clear_clan_profile", "remove_post", "remove_chat_message"),
        *("view_messagereport", "remove_message", "dismiss_report"),
        *("view_report", "remove_evidence"),
    },
    REFEREES: {
        "view_battle",
        "view_seat",
        "view_planet",
        "view_link",
        "view_structure",
        "report_battle",
        "call_off_battle",
        "name_external_map",
    },
}


def after_migrating(*, using: str = DEFAULT_DB_ALIAS, **signal: Any) -> None:
    if using == DEFAULT_DB_ALIAS and Group._meta.db_table in connection.introspection.table_names():
        create_roles()


def create_roles() -> None:
    """Safe to repeat. A ready-made group gets exactly its permissions."""
    ContentType.objects.clear_cache()
    types = ContentType.objects.get_for_models(*admin.site._registry)
    with translation.override(None):
        wanted = {(types[model].pk, codename): name for model, codename, name in _permissions()}
    Permission.objects.bulk_create(
        [Permission(content_type_id=type_id, codename=code, name=name) for (type_id, code), name in wanted.items()],
        ignore_conflicts=True,
    )
    stored = Permission.objects.values_list("pk", "content_type_id", "codename")
    ours = {pk: codename for pk, type_id, codename in stored if (type_id, codename) in wanted}
    for name in DESCRIPTIONS:
        group = Group.objects.get_or_create(name=name)[0]
        group.permissions.set(pk for pk, code in ours.items() if name == ORGANISERS or code in _CODENAMES[name])


def permission_labels() -> dict[str, str]:
    """By codename, in the reader's language. The stored names are English."""
    return {codename: label for _model, codename, label in _permissions()}


def _permissions() -> Iterator[tuple[Any, str, str]]:
    for model, registered in admin.site._registry.items():
        noun = str(model._meta.verbose_name)
        yield model, f"view_{model._meta.model_name}", _("Can view %(record)s") % {"record": noun}
        for chosen in registered.operations if isinstance(registered, RecordAdmin) else ():
            if chosen.key not in SUPERUSERS_ONLY:
                yield model, chosen.key, f"{capfirst(noun)}: {chosen.label}"


@action(when=ALWAYS)
def set_rights(
    *, by: Player, player: Player, superuser: bool, groups: Collection[Group], permissions: Collection[Permission]
) -> None:
    """Under the gate, so that two superusers cannot demote each other at once and leave none."""
    if not (by.is_active and by.is_superuser):
        raise Forbidden("not_superuser", _("Only a superuser can change rights."))
    if player == by:
        raise Refusal("own_rights", _("Your own rights can be changed only by another superuser."))
    if player.is_ai or player.is_guest:
        raise Refusal("cannot_be_staff", _("Guests and AI players cannot be staff."))
    player.groups.set(groups)
    player.user_permissions.set(permissions)
    player.is_superuser, player.is_staff = superuser, bool(superuser or groups or permissions)
    player.save(update_fields=["is_superuser", "is_staff"])
