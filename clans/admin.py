"""Posts, treaties, icons and membership. Players and clans are in `organiser`, which can reach their services."""

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

import clans.messaging.admin  # noqa: F401 - it registers the models
from clans.models import ClanIcon, JoinRequest, Kick, Post, SeasonMember, Treaty
from clans.services.board import remove_post
from core.admin import RecordAdmin, SeasonFilter, operation


@admin.register(Post)
class PostAdmin(RecordAdmin):
    list_display = ("id", "created_at", "clan", "author", "beginning")
    list_filter = ("created_at",)
    search_fields = ("text", "author__username", "clan__name")

    @admin.display(description=_("text"))
    def beginning(self, post: Post) -> str:
        return post.text[:120]

    @operation(_("Remove"), _("The post is deleted for good."), destructive=True)
    def remove_post(self, request: HttpRequest, post: Post) -> None:
        remove_post(post=post)


@admin.register(Treaty)
class TreatyAdmin(RecordAdmin):
    list_display = ("kind", "proposer", "recipient", "season", "status", "outcome")
    list_filter = (SeasonFilter, "kind", "status")
    search_fields = ("proposer__name", "recipient__name")


@admin.register(ClanIcon)
class ClanIconAdmin(RecordAdmin):
    list_display = ("clan",)
    search_fields = ("clan__name",)


@admin.register(JoinRequest)
class JoinRequestAdmin(RecordAdmin):
    list_display = ("player", "clan", "kind", "created_at")
    list_filter = ("kind",)
    search_fields = ("player__username", "clan__name")


@admin.register(Kick)
class KickAdmin(RecordAdmin):
    list_display = ("player", "clan", "created_at")
    list_filter = ("created_at",)
    search_fields = ("player__username", "clan__name")


@admin.register(SeasonMember)
class SeasonMemberAdmin(RecordAdmin):
    list_display = ("player", "clan", "role", "season")
    list_filter = (SeasonFilter, "role")
    search_fields = ("player__username", "clan__name")
