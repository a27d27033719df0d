from django.urls import path

from planetwars.membership import actions, api, clan_pages, directory

urlpatterns = [
    path("clans/", directory.clan_list, name="clans"),
    path("clans/new/", directory.new_clan, name="clan-new"),
    path("clans/found/", actions.found, name="clan-found"),
    path("clans/<id:pk>/", clan_pages.overview, name="clan"),
    path("clans/<id:pk>/planets/", clan_pages.holdings, {"tab": "planets"}, name="clan-planets"),
    path("clans/<id:pk>/research/", clan_pages.holdings, {"tab": "research"}, name="clan-research"),
    path("clans/<id:pk>/deities/", clan_pages.holdings, {"tab": "deities"}, name="clan-deities"),
    path("clans/<id:pk>/board/", clan_pages.board, name="clan-board"),
    path("clans/<id:pk>/history/", clan_pages.history, name="clan-history"),
    path("clans/<id:pk>/settings/", clan_pages.settings, name="clan-settings"),
    path("clans/<id:pk>/join/", actions.join, name="clan-join"),
    path("clans/<id:pk>/leave/", actions.leave, name="clan-leave"),
    path("clans/<id:pk>/members/<id:member_id>/kick/", actions.kick, name="clan-kick"),
]

api_urlpatterns = [
    path("clans/", api.ClanList.as_view(), name="api-clans"),
    path("clans/<id:pk>/join/", api.ClanJoin.as_view(), name="api-clan-join"),
    path("clans/<id:pk>/leave/", api.ClanLeave.as_view(), name="api-clan-leave"),
    path("clans/<id:pk>/kick/", api.ClanKick.as_view(), name="api-clan-kick"),
]
