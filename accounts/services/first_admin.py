"""A new site's one-use link, which creates its admin."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.services.naming import claiming
from accounts.services.signup import new_player
from clans.models import Player, SiteSettings
from clans.models.accounts import new_code
from core.actions.refusals import Missing


def first_admin_path() -> str | None:
    """The same on every start and every replica, until there is an admin."""
    if _admin_exists():
        return None
    site, _created = SiteSettings.objects.get_or_create(pk=SiteSettings.ID)
    return f"{reverse('first-admin')}?token={site.setup_secret}"


def require_setup_link(token: str) -> None:
    if _admin_exists() or not constant_time_compare(token, SiteSettings.read().setup_secret):
        raise _spent()


def create_first_admin(*, token: str, username: str, password: str) -> Player:
    require_setup_link(token)
    admin = new_player(username, password)
    admin.is_staff = admin.is_superuser = True
    with claiming(admin.username):
        if not SiteSettings.objects.filter(setup_secret=token).update(setup_secret=new_code()):
            raise _spent()
        admin.save()
    return admin


def _admin_exists() -> bool:
    return Player.objects.filter(is_superuser=True, is_active=True).exists()


def _spent() -> Missing:
    return Missing("setup_link_spent", _("This link is wrong, or the site already has its admin."))
