"""The site's routes, and a way to the pages that only a fault or Discord leads to."""

import errno
from functools import partial

from django.core.exceptions import BadRequest, PermissionDenied
from django.shortcuts import render
from django.urls import include, path

from accounts.discord.arrival import NameForm
from discord_bot.views import link_page
from tests.pages.scenes import MARKUP

FAULTS = {400: BadRequest, 403: PermissionDenied, 500: RuntimeError, 503: partial(OSError, errno.ENOSPC)}


def fail(request, status):
    raise FAULTS[status](MARKUP)


def too_large(request):
    return render(request, "413.html", {"detail": MARKUP}, status=413)


def discord_name(request):
    return render(request, "accounts/discord_name.html", {"form": NameForm(initial={"username": MARKUP})})


urlpatterns = [
    path("staged/discord-link/", link_page),
    path("staged/fault/<int:status>/", fail),
    path("staged/too-large/", too_large),
    path("staged/discord-name/", discord_name),
    path("", include("planetwars.urls")),
]
