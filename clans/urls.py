from django.urls import path

from clans.views import actions, clan_pages, diplomacy, directory, icons, join_requests
from core.web.switches import needing

urlpatterns = [
    path("clans/", directory.clan_list, name="clans"),
    path("clans/new/", directory.new_clan, name="clan-new"),
    path("clans/<id:pk>/", clan_pages.overview, name="clan"),
    path("clans/<id:pk>/planets/", clan_pages.holdings, {"tab": "planets"}, name="clan-planets"),
    *needing(
        "research",
        path("clans/<id:pk>/research/", clan_pages.holdings, {"tab": "research"}, name="clan-research"),
    ),
    *needing(
        "structures",
        path("clans/<id:pk>/deities/", clan_pages.holdings, {"tab": "deities"}, name="clan-deities"),
    ),
    path("clans/<id:pk>/board/", clan_pages.board, name="clan-board"),
    path("clans/<id:pk>/history/", clan_pages.history, name="clan-history"),
    path("clans/<id:pk>/settings/", clan_pages.settings, name="clan-settings"),
    path("clans/<id:pk>/icon/<slug:digest>.webp", icons.clan_icon, name="clan-icon"),
    path("clans/<id:pk>/settings/save/", actions.save_settings, name="clan-save"),
    path("clans/<id:pk>/members/<id:member_id>/appoint/", actions.appoint, name="clan-appoint"),
    path("clans/<id:pk>/members/<id:member_id>/dismiss/", actions.dismiss, name="clan-dismiss"),
    path("clans/<id:pk>/members/<id:member_id>/hand-over/", actions.hand_over, name="clan-hand-over"),
    path("clans/<id:pk>/board/write/", actions.write_post, name="clan-write-post"),
    path("clans/<id:pk>/board/<id:post_id>/delete/", actions.delete_post, name="clan-delete-post"),
    path("clans/<id:pk>/board/<id:post_id>/pin/", actions.pin_post, {"pinned": True}, name="clan-pin-post"),
    path("clans/<id:pk>/board/<id:post_id>/unpin/", actions.pin_post, {"pinned": False}, name="clan-unpin-post"),
    path("clans/<id:pk>/apply/", join_requests.apply, name="clan-apply"),
    path("clans/<id:pk>/invite/", join_requests.invite, name="clan-invite"),
    path("join-requests/<id:pk>/drop/", join_requests.drop, name="join-request-drop"),
    *needing(
        "treaties",
        path("diplomacy/", diplomacy.diplomacy, name="diplomacy"),
    ),
]
