from django.urls import path

from clans.views import actions, diplomacy, icons

urlpatterns = [
    path("clans/<id:pk>/icon/<slug:digest>.webp", icons.clan_icon, name="clan-icon"),
    path("clans/<id:pk>/settings/save/", actions.save_settings, name="clan-save"),
    path("clans/<id:pk>/members/<id:member_id>/appoint/", actions.appoint, name="clan-appoint"),
    path("clans/<id:pk>/members/<id:member_id>/dismiss/", actions.dismiss, name="clan-dismiss"),
    path("clans/<id:pk>/members/<id:member_id>/hand-over/", actions.hand_over, name="clan-hand-over"),
    path("clans/<id:pk>/board/write/", actions.write_post, name="clan-write-post"),
    path("clans/<id:pk>/board/<id:post_id>/delete/", actions.delete_post, name="clan-delete-post"),
    path("diplomacy/", diplomacy.diplomacy, name="diplomacy"),
    path("diplomacy/offer/", diplomacy.offer, name="treaty-offer"),
    path("diplomacy/<id:pk>/accept/", diplomacy.accept, name="treaty-accept"),
    path("diplomacy/<id:pk>/end/", diplomacy.end, name="treaty-end"),
]
