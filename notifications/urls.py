from django.urls import path

from notifications import api, views

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/read/", views.read, name="inbox-read"),
    path("inbox/settings/", views.choices, name="notification-settings"),
    path("inbox/settings/save/", views.save, name="notification-settings-save"),
    path("inbox/unsubscribe/", views.unsubscribe, name="unsubscribe"),
    path("clans/<id:pk>/webhook/save/", views.set_webhook, name="clan-webhook-save"),
    path("clans/<id:pk>/webhook/test/", views.send_test, name="clan-webhook-test"),
    path("clans/<id:pk>/webhook/remove/", views.remove_webhook, name="clan-webhook-remove"),
]

api_urlpatterns = [
    path("notifications/", api.NotificationList.as_view(), name="api-notifications"),
    path("notifications/read/", api.NotificationsRead.as_view(), name="api-notifications-read"),
    path("notifications/settings/", api.NotificationSettings.as_view(), name="api-notification-settings"),
    path("clans/<id:pk>/webhook/", api.ClanWebhook.as_view(), name="api-clan-webhook"),
    path("clans/<id:pk>/webhook/test/", api.ClanWebhookTest.as_view(), name="api-clan-webhook-test"),
]
