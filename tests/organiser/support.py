import html
import re

from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import reverse

from tests.support.world import make_player, page_client


def superuser(name="root"):
    return make_player(name, is_staff=True, is_superuser=True)


def staff(name, *groups):
    player = make_player(name, is_staff=True)
    player.groups.set(Group.objects.filter(name__in=groups))
    return player


def all_operations():
    return [(owner, operation) for owner in admin.site._registry.values() for operation in owner.operations]


def address(key, subject=None):
    return reverse(f"admin:{key}", args=[] if subject is None else [subject.pk])


def copied(page):
    """The link or secret that a page offers."""
    return html.unescape(re.search("<code>(.*)</code>", page)[1])


class Desk:
    """Somebody at the admin."""

    def __init__(self, player):
        self.player, self.client = player, page_client(player)

    def post(self, key, subject=None, /, **values):
        return self.client.post(address(key, subject), {"reason": "a test", **values})

    def do(self, key, subject=None, /, **values):
        response = self.post(key, subject, **values)
        assert response.status_code == 302, response.context["form"].errors if response.status_code == 200 else response
        return response

    def refused(self, key, subject=None, /, **values):
        """The errors on the form."""
        response = self.post(key, subject, **values)
        assert response.status_code == 200
        return " ".join(message for errors in response.context["form"].errors.values() for message in errors)

    def read(self, path):
        response = self.client.get(path)
        assert response.status_code == 200, path
        return response.text
